"""A message's words, apart from how they happen to be written."""

import re
from functools import lru_cache
from itertools import groupby

from lm.lattice import Words
from lm.phones import Phones, pronounce
from lm.spoken import SpokenForms
from lm.spoken.numbers import cardinal

MINUS = r"(?<!\S)-(?=\d)"
# A slot, or a word or number with the signs that belong to it.
TOKEN = re.compile(
    rf"\{{\w+\}}|(?:[$£€]|{MINUS})?[^\W_]+(?:(?:['’]|(?<=\d)[:.,/-](?=\d))[^\W_]+)*[%°]?"
)
NUMBER = "{number}"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NUMERALS = word_set("zero hundred thousand million dozen") | {cardinal(n)[0] for n in range(100)}

_RULES = SpokenForms()
_ENDINGS = {"n't": "not", "'m": "am", "'ll": "will", "'ve": "have", "'re": "are", "'d": "would"}
_IS = re.compile(r"(it|that|what|there|here|he|she|where|who|how|when)'s")
_WRITTEN_OUT = {
    "can't": "can not", "cannot": "can not", "cant": "can not", "won't": "will not",
    "wont": "will not", "shan't": "shall not", "ain't": "is not", "dont": "do not",
    "let's": "let us", "im": "i am", "thats": "that is", "gonna": "going to", "wanna": "want to",
    "alright": "all right", "till": "until", "til": "until", "pm": "pm",
}  # fmt: skip
_SYNONYMS = {
    "yeah": "yes", "yep": "yes", "yup": "yes", "nope": "no", "nah": "no", "hi": "hello",
    "hey": "hello", "somebody": "someone", "anybody": "anyone", "everybody": "everyone",
    "mom": "mum", "could": "can", "mins": "minutes", "nearly": "almost", "bye": "goodbye",
}  # fmt: skip
_PADDING = word_set("a an the and please just um uh er erm")
# "I've missed the exits" says what "missed the exit" does, near enough not to need a row.
_NEEDLESS = re.compile(
    r"^(?:so )?(?:(?:i )?am |i (?=\w+ \w))?|\bhave (?=\w+ed\b)|(?<=\w\w[^s ])s\b"
)


def tokens(text: str) -> Words:
    """As written, without punctuation."""
    return tuple(TOKEN.findall(text))


def plain(text: str) -> Words:
    """The same for "I'm 5 mins away" as for "i am five mins away"."""
    return tuple(word for token in tokens(text) for word in written_out(token))


@lru_cache(maxsize=1 << 14)
def written_out(token: str) -> Words:
    token = token.lower().replace("’", "'")
    if token.startswith("{"):
        return (token,)
    if token in _WRITTEN_OUT:
        return tuple(_WRITTEN_OUT[token].split())
    if subject := _IS.fullmatch(token):
        return subject[1], "is"
    if clock := re.fullmatch(r"(\d+(?:[:.]\d\d)?)([ap]m)", token):
        return *written_out(clock[1]), clock[2]
    for ending, word in _ENDINGS.items():
        if token.endswith(ending):
            return token.removesuffix(ending), word
    return _RULES.words(token.removesuffix(":00"))


def numberless(words: Words) -> Words:
    """For the n-gram model, which must not prefer one number to another."""
    runs = groupby(words, lambda word: word in NUMERALS or word in (NUMBER, "{time}"))
    return tuple(word for is_number, run in runs for word in ([NUMBER] if is_number else run))


def gist(text: str) -> Phones:
    """Equal for texts that differ only in spelling, or in words that add nothing."""
    words = (_SYNONYMS.get(word, word) for word in plain(text) if word not in _PADDING)
    return sound(tuple(_NEEDLESS.sub("", " ".join(words).replace("thank you", "thanks")).split()))


def sound(words: Words) -> Phones:
    return b"".join(map(_pronounced, words))


@lru_cache(maxsize=1 << 14)
def _pronounced(word: str) -> Phones:
    return pronounce([word])[0]
