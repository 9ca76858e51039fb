"""The words that a search goes by, and a driver's words in the manual's own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from anyascii import anyascii

from lm.lattice import Words

THESAURUS = Path(__file__).with_name("thesaurus.txt")
MAX_PHRASE = 5  # words, in the thesaurus

_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
_ASKING = re.compile(
    r"\b(?:(?:what does|what do|does|check|search|ask|open|in|from|according to) )?"
    r"(?:the |my )?(?:car's |car |owner's |owners |user )?(?:manual|handbook)"
    r"(?: (?:say|says|have)(?: anything)?)? (?:about|on|for)\b"
    r"|\b(?:in|from|according to) (?:the|my) (?:owner's |owners |user )?(?:manual|handbook)\b"
    r"|^(?:please )?(?:look up|tell me(?: more)? about|explain|read me|show me|help with)\b"
)
_EMPTY = frozenset(
    _WORD.findall("""
    a about all am an and any anything are as at be been being but by can can't car could did do
    does doesn't don't for from get gets go goes going got had has have how i i'd i'll i'm i've if
    in into is isn't it it's its just keep keeps know me mean means more much my need needs not of
    on one or our please read really say says should so some supposed tell than that that's the
    their them then there there's these they thing this to us use vehicle want was way we were what
    what's when where where's which while who why will with won't work would you your
    """)
)


def words(text: str) -> list[str]:
    return _WORD.findall(anyascii(text).lower())


def topic(question: str) -> list[str]:
    """Its words, without those that only say to look in the manual."""
    return _ASKING.sub("", " ".join(words(question))).split()


def terms(said: Iterable[str]) -> Words:
    """The stems of the words that say what something is about."""
    return tuple(_stem(word) for word in said if word not in _EMPTY)


def usage(texts: Iterable[str]) -> Counter[str]:
    """How often the texts use each of the thesaurus's names."""
    return Counter(
        name for text in texts for _, _, names in _mentions(words(text)) for name in names[:1]
    )


def reworded(said: list[str], used: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """With the manual's name for each thing that it never calls as the driver did; and all of its
    other names for the things that were mentioned."""
    result, others, done = [], [], 0
    for start, end, (name, *synonyms) in _mentions(said):
        known = sorted((other for other in synonyms if other in used), key=lambda o: -used[o])
        if known and name not in used and start >= done:
            result += [*said[done:start], *known[0].split()]
            done = end
        others += known
    return [*result, *said[done:]], list(dict.fromkeys(others))


def lacking(said: list[str], used: Mapping[str, int]) -> int:
    """How many of the words name things that the manual has under none of their names."""
    had, missing = set[int](), set[int]()
    for start, end, names in _mentions(said):
        (missing if used.keys().isdisjoint(names) else had).update(range(start, end))
    return len(terms(said[at] for at in missing - had))  # "wing", but not in "wing mirror"


def _mentions(said: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Where each name is, longer ones first, with it and then its synonyms."""
    stems, thesaurus = tuple(map(_stem, said)), _thesaurus()
    for start in range(len(stems)):
        for end in range(min(start + MAX_PHRASE, len(stems)), start, -1):
            if names := thesaurus.get(" ".join(said[start:end])) or thesaurus.get(stems[start:end]):
                yield start, end, names


@cache
def _thesaurus() -> dict[str | Words, list[str]]:
    """By spelling as well as by stems, which take "emergency braking" for "emergency brake"."""
    found: defaultdict[str | Words, list[str]] = defaultdict(list)
    for line in THESAURUS.read_text("utf-8").splitlines():
        names = line.split(", ") if line and line[0] != "#" else []
        for name in names:
            for key in name, tuple(map(_stem, name.split())):
                found[key] += [name, *names]
    return {key: list(dict.fromkeys(names)) for key, names in found.items()}


@lru_cache(20_000)
def _stem(word: str) -> str:
    from snowballstemmer import stemmer  # imports every language's

    return str(stemmer("english").stemWord(word))  # one has state, so threads cannot share it
