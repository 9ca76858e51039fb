"""Parses a description of some music into small graphs of concepts (Zukerman et al., Scusi?).

"The first song on the album that this is from" is a first track, of an album, of what is salient.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from commute.model.result import Kind
from lm.lattice import Words
from lm.spoken import numbers

MAX_DEPTH = 3


@dataclass(frozen=True)
class Concept:
    """Something named, something related to another concept, or else something pointed at."""

    kind: Kind | None = None
    name: str = ""
    of: "Concept | None" = None
    place: int | None = None  # among those related: 0 is the first, and -1 the last
    year: int | None = None

    def __str__(self) -> str:
        marks = [f"#{self.place + (self.place >= 0)}"] if self.place is not None else []
        words = " ".join([self.kind or "thing", *marks, *([str(self.year)] if self.year else [])])
        return f"{words} of ({self.of})" if self.of else f"{words} {self.name or 'this'!r}"


_KINDS: dict[str, Kind] = {
    "song": "track", "track": "track", "tune": "track", "album": "album", "record": "album",
    "artist": "artist", "band": "artist", "singer": "artist", "group": "artist",
}  # fmt: skip
_PLACES = {" ".join(numbers.cardinal(n, "ordinal")): n - 1 for n in range(1, 21)} | {
    "opening": 0, "debut": 0, "earliest": 0, "oldest": 0,
    "last": -1, "final": -1, "closing": -1, "latest": -1, "newest": -1, "new": -1,
    "most recent": -1,
}  # fmt: skip
_NUMBERS = {" ".join(numbers.cardinal(n)): n - 1 for n in range(1, 21)}

_PARTS = {
    "KIND": f"(?P<kind>{'|'.join(_KINDS)})",
    "PLACE": f"(?P<place>{'|'.join(_PLACES)})",
    "NUMBER": f"(?P<number>{'|'.join(_NUMBERS)})",
    "YEAR": r"(?P<year>\d{4})",
    "OF": "(?P<of>.+)",
    "ON": "(?:on|of|from|off|off of|by|in)",
    "THEIR": "(?P<of>their|his|her|its)",
}
_FORMS = [
    re.compile("(?:the )?" + re.sub("[A-Z]+", lambda part: _PARTS[part[0]], form))
    for form in (
        "PLACE KIND ON OF",
        "KIND (?:number )?NUMBER ON OF",
        "THEIR PLACE KIND",
        "OF's? PLACE KIND",
        "PLACE OF KIND",
        "YEAR KIND ON OF",
        "KIND (?:from|of|in) YEAR by OF",
        "KIND (?:that )?(?:by )?OF (?:made |released |put out )?(?:from|in) YEAR",
        "OF KIND (?:from|of|in) YEAR",
        "THEIR YEAR KIND",
        "OF's? YEAR KIND",
        "YEAR OF KIND",
        "KIND (?:that |which )?OF (?:is|was|comes|came|appears) (?:from|on|off)",
        "KIND (?:with|that has|containing) OF(?: on it)?",
        "KIND (?:who|that) (?:sings|sang|did|made|plays|recorded) OF",
    )
]
_POINTED = re.compile(
    f"(?:this|that|it|them|their|his|her|its|the same|the current)(?: one| {_PARTS['KIND']})?"
)
_CARRIER = re.compile(
    r".*?\b(?:play(?: me)?|put on|hear|listen to|give me) | (?:please|for me|now)$"
)


def parse(words: Words) -> list[Concept]:
    """Every way to read the request as a description. One that only names something has none."""
    text = " ".join(words)
    if "nineteen" in text or "twenty" in text or "thousand" in text:
        years = _years()
        text = re.sub("|".join(sorted(years, key=len, reverse=True)), lambda m: years[m[0]], text)
    return list(dict.fromkeys(_related(_CARRIER.sub("", _CARRIER.sub("", text, 1)), MAX_DEPTH)))


def _related(text: str, depth: int) -> Iterator[Concept]:
    for found in filter(None, (form.fullmatch(text) for form in _FORMS)):
        parts = found.groupdict()
        place = _PLACES.get(parts.get("place", ""), _NUMBERS.get(parts.get("number", "")))
        year = int(parts["year"]) if "year" in parts else None
        for other in _concepts(parts["of"], depth - 1):
            yield Concept(_KINDS[parts["kind"]], of=other, place=place, year=year)


def _concepts(text: str, depth: int) -> Iterator[Concept]:
    if pointed := _POINTED.fullmatch(text):
        kind = _KINDS.get(pointed["kind"])
        yield Concept(kind, of=Concept()) if kind else Concept()
        return
    if depth:
        yield from _related(text, depth)
    yield Concept(name=text)


@cache
def _years() -> dict[str, str]:
    return {" ".join(said): str(y) for y in range(1920, 2050) for said in numbers.whole(str(y))}
