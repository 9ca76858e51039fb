"""How one token, the ASCII text between two spaces, is read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from lm.spoken import numbers
from lm.spoken.numbers import NUMERALS, Reading

MAX_READINGS = 6

# fmt: off
_SHORT_FORMS = {
    "mr": "mister", "mrs": "missus", "ms": "miss|miz", "dr": "doctor|drive", "jr": "junior",
    "sr": "senior", "st": "saint|street", "mt": "mount", "pt": "part", "pts": "parts",
    "vol": "volume|vol", "vs": "versus|v s", "feat": "feat|featuring", "ft": "featuring|feet",
    "sgt": "sergeant", "lt": "lieutenant", "capt": "captain", "prof": "professor|prof",
    "bros": "brothers|bros", "blvd": "boulevard", "rd": "road", "op": "opus|op",
    "ltd": "limited|l t d", "etc": "et cetera", "ok": "okay|o k", "n": "n|and", "lil": "lil|little",
    "xmas": "christmas|x mas", "rmx": "remix", "pres": "presents|pres",
    "&": "and|n", "+": "and|plus|", "@": "at", "%": "percent", "=": "equals|", "#": "|hashtag",
}
# fmt: on
_LOOKALIKES = str.maketrans("013456789", "oieasbtbg")

_PIECE = re.compile(
    r"""(?P<initials>(?<![a-z])[a-z](?:\.[a-z](?![a-z]))+(?:\.?'s\b)?)
      | (?P<money>\$\d+(?:,\d{3})*(?![\da-z]))
      | (?P<ordinal>\d+)(?:st|nd|rd|th)(?![a-z])
      | (?P<plural>\d+)'?s(?![a-z])
      | (?P<clock>(?:[1-9]|[01]\d|2[0-3])[:.][0-5]\d(?!\d))
      | (?P<minus>^-(?=\d))
      | (?P<decimal>\d+\.\d+)
      | (?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d+)
      | (?P<word>[a-z]+(?:'[a-z]+)*(?:(?<=in)')?)
      | (?P<symbol>[&+@%=\#])""",
    re.IGNORECASE | re.VERBOSE,
)
_DOLLAR_AS_S = re.compile(r"(?<=[a-z])\$+|\$(?=\$?[a-z])", re.IGNORECASE)
_BANG_AS_I = re.compile(r"(?<=[a-z])!(?=[a-z])", re.IGNORECASE)
_DIGIT_AS_LETTER = re.compile(r"[a-z]{3,}\d[a-z]*|[a-z]*\d[a-z]{3,}|[a-z]+\d[a-z]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_HUM = re.compile(r"h*m{2,}h*|hm|sh+|ps+t|[bg]rr+|z{3,}|tsk|nth")
_ONSET = r"(?:[^aeiou]|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[cknmptw]|tw|kn|wr|[st][cht]r)"
_CODA = r"(?:[^aeiou]|[lmnr][^aeiou]|[cs]k|[cgst]h|[cfpsx]t|ff|ss|zz|ght|tch|w[kln])s?"
_SAYABLE = re.compile(rf"{_ONSET}?[aeiouy]+(?:[^aeiou]{{1,3}}[aeiouy]+)*(?:{_CODA})?")


@lru_cache(maxsize=1 << 16)
def read_token(token: str, shouted: bool) -> tuple[Reading, ...]:
    """In `shouted` text every word is in capitals, so they do not mark initials."""
    letter = str.upper if token.isupper() else str.lower
    token = _BANG_AS_I.sub(letter("i"), _DOLLAR_AS_S.sub(letter("s"), token))
    pieces = list(_PIECE.finditer(token))
    readings = list(combine([_read_piece(piece, shouted, len(pieces) > 1) for piece in pieces]))
    lower = token.lower().strip(".,!?:;\"'()[]")
    if _DIGIT_AS_LETTER.fullmatch(lower) and "2" not in lower:  # deadmau5
        readings.insert(1, (lower.translate(_LOOKALIKES),))
    elif re.fullmatch("[a-z]{1,4}[-/*][a-z]{1,4}", lower):  # a-ha, AC/DC
        readings.append((re.sub("[-/*]", "", lower),))
    return distinct(readings)


def combine(options: Sequence[Sequence[Reading]]) -> Iterator[Reading]:
    """Readings of a sequence: the likeliest of each part, then departures from that.

    Parts depart one at a time and then all together, so the count grows only linearly.
    """
    best = [readings[0] for readings in options]
    yield tuple(chain.from_iterable(best))
    for rank in range(1, max(map(len, options), default=0)):
        varied = [at for at, readings in enumerate(options) if rank < len(readings)]
        for at in varied[:MAX_READINGS]:
            yield tuple(chain(*best[:at], options[at][rank], *best[at + 1 :]))
        if len(varied) > 1:
            yield tuple(chain.from_iterable(r[min(rank, len(r) - 1)] for r in options))


def distinct(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    return tuple(islice(dict.fromkeys(readings), MAX_READINGS))


def spell(letters: str) -> Reading:
    """The letter A is "ay", to tell it from the article."""
    return tuple("ay" if letter == "a" else letter for letter in letters.lower())


def _read_piece(piece: re.Match[str], shouted: bool, joined: bool) -> list[Reading]:
    text = piece[piece.lastgroup or 0]
    match piece.lastgroup:
        case "initials":
            letters, apostrophe, ending = text.lower().replace(".", "").partition("'")
            *start, last = spell(letters)
            spelled = (*start, last + apostrophe + ending)
            as_word = len(letters) > 2 and not ending and _SAYABLE.fullmatch(letters)
            return [spelled, (letters,)] if as_word else [spelled]
        case "money":
            amount = numbers.whole(text[1:])[0]
            return [(*amount, "dollar" if text == "$1" else "dollars"), amount]
        case "ordinal":
            return numbers.ordinal(text)
        case "plural":
            return numbers.plural(text)
        case "clock":
            return numbers.clock(text)
        case "minus":
            return [("minus",), ()]
        case "decimal":
            return numbers.decimal(text)
        case "whole":
            return numbers.whole(text)
        case "symbol" if text == "#" and piece.string[piece.end() :][:1].isdigit():
            return [("number",), ()]
        case "word" if text == "A" and joined and re.search(r"[\d&/-]", piece.string):
            return [("ay",), ("a",)]
    return _read_word(text, shouted)


def _read_word(word: str, shouted: bool) -> list[Reading]:
    lower = word.lower()
    if lower in _SHORT_FORMS:
        return [tuple(reading.split()) for reading in _SHORT_FORMS[lower].split("|")]
    if lower.endswith("'"):
        return [(lower[:-1],), (lower[:-1] + "g",)]
    if "'" in lower or lower in ("a", "i"):
        return [(lower,)]
    if word.upper() in NUMERALS and (word.isupper() or lower in ("ii", "iii", "iv", "vii", "viii")):
        return _read_numeral(word.upper())
    if len(humps := _HUMP.split(word)) > 1:  # OneRepublic
        return [(lower,), tuple(chain.from_iterable(_read_word(h, shouted)[0] for h in humps))]
    if len(word) > 5 or _HUM.fullmatch(lower):
        return [(lower,)]
    if not re.search("[aeiouy]", lower):
        return [spell(word), (lower,)]
    if not word.isupper() or shouted:
        return [(lower,)]
    if len(word) == 2 or not _SAYABLE.fullmatch(lower):
        return [spell(word), (lower,)]
    return [(lower,), spell(word)] if len(word) < 5 else [(lower,)]


def _read_numeral(numeral: str) -> list[Reading]:
    number = numbers.cardinal(NUMERALS[numeral])
    if numeral in ("V", "X", "XX", "XXX"):
        return [spell(numeral), number]
    return [number, ("the", *numbers.cardinal(NUMERALS[numeral], "ordinal"))]
