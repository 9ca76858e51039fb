"""Telephone numbers as people say them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from commute.apps.calls.wording import CARRIER
from lm.spoken.numbers import cardinal

MIN_DIGITS, MAX_DIGITS = 3, 20

_UNITS = [cardinal(number)[0] for number in range(1, 10)]
_TENS = [cardinal(number)[0] for number in range(20, 100, 10)]
_VALUES = (
    {cardinal(number)[0]: str(number) for number in (*range(20), *range(20, 100, 10))}
    | dict.fromkeys(("oh", "o", "nought", "naught"), "0")
    | {"plus": "+", "star": "*", "hash": "#", "pound": "#", "niner": "9"}
)
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_ZEROS = {"hundred": 2, "thousand": 3}
_HOMOPHONES = {"to": "two", "too": "two", "for": "four", "won": "one", "ate": "eight", "owe": "oh"}
_PAUSES = {"dash", "hyphen", "area", "code", "then", "um", "uh", "er", "and"}
_TOKEN = re.compile(r"[0-9]+|[+*#]|[^\W\d_]+(?:'[a-z]+)?")


@dataclass(frozen=True)
class Dictated:
    before: tuple[str, ...]
    digits: str
    after: tuple[str, ...]

    @property
    def strangers(self) -> list[str]:
        """The words that are no part of asking for a call."""
        return [w for w in self.before + self.after if w not in CARRIER and w not in _PAUSES]


def dictated(text: str) -> Dictated | None:
    """The one run of digits in a text, in figures or in words. None if it is broken or short."""
    tokens = _TOKEN.findall(re.sub(r"(?<=\d) ?\(0\)", " ", text.lower()))  # +44 (0)20
    if tokens[:1] == ["oh"] and set(tokens[1:2]) <= CARRIER - {*_VALUES, *_HOMOPHONES}:
        del tokens[0]  # "oh, call..."
    numeric = [place for place, token in enumerate(tokens) if _is_numeric(token)]
    if not numeric:
        return None
    start, stop = numeric[0], numeric[-1] + 1
    if start and tokens[start - 1] in ("too", "won", "ate", "owe"):
        start -= 1
    if stop == len(tokens) - 1 and tokens[stop] in _HOMOPHONES:
        stop += 1
    run = [_HOMOPHONES.get(token, token) for token in tokens[start:stop]]
    if not all(_is_numeric(token) or token in _PAUSES for token in run):
        return None
    digits = "".join(_read(run))
    if not re.fullmatch(rf"\+?[\d*#]{{{MIN_DIGITS},{MAX_DIGITS}}}", digits):
        return None
    return Dictated(tuple(tokens[:start]), digits, tuple(tokens[stop:]))


def _is_numeric(token: str) -> bool:
    return token[0] in "0123456789+*#" or token in _VALUES or token in _REPEATS or token in _ZEROS


def _read(run: list[str]) -> Iterator[str]:
    """Only "and" fills a hundred's zeros: "eight hundred five five" starts with 800."""
    times = 1
    for before, token, after, later in zip(
        ["", *run], run, [*run[1:], ""], [*run[2:], "", ""], strict=False
    ):
        if token in _REPEATS:
            times = _REPEATS[token]
        elif token in _ZEROS:
            joined = _width(later) if after == "and" else 0
            yield ("" if _is_numeric(before or "-") else "1") + "0" * (_ZEROS[token] - joined)
        elif token in _TENS and after in _UNITS and later not in _ZEROS:
            yield _VALUES[token][0]
        elif token not in _PAUSES:
            value = _VALUES.get(token, token)
            yield value[0] * times + value[1:]
            times = 1
    if times > 1:
        yield "?"  # "double" what?


def _width(token: str) -> int:
    return min(len(_VALUES.get(token, token)), 2)
