"""Kinds of place: which of them a place is by its tags, and what people call each."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("categories.toml")
STATION, TRAM_STOP, BUS_STOP, BUS_STATION = "station", "tram stop", "bus stop", "bus station"
CAR_PARK, CHARGER = "car park", "charging point"
EATING, TOWN_CENTRE = "place to eat", "town centre"


@dataclass(frozen=True)
class Categories:
    by_tag: Mapping[str, list[str]]
    singular: Mapping[str, str]  # from what one is called, in lower case
    plural: Mapping[str, str]
    unnamed: frozenset[str]
    order: Mapping[str, int]

    def of(self, tags: Mapping[str, str]) -> list[str]:
        """The most particular first."""
        found = {
            kind
            for key, values in tags.items()
            for value in (*values.split(";"), "*")
            for kind in self.by_tag.get(f"{key}={value.strip()}", ())
        }
        return sorted(found, key=self.order.__getitem__)


@cache
def categories() -> Categories:
    file = tomllib.loads(FILE.read_text("utf-8"))
    by_tag: dict[str, list[str]] = {}
    singular: dict[str, str] = {}
    for kind, line in file["kinds"].items():
        tags, _, names = line.partition(": ")
        for tag in tags.split():
            by_tag.setdefault(tag, []).append(kind)
        singular |= dict.fromkeys(filter(None, [kind.lower(), *names.split(", ")]), kind)
    plural = {plural_of(name): kind for name, kind in singular.items()}
    order = {kind: rank for rank, kind in enumerate(file["kinds"])}
    return Categories(by_tag, singular, plural, frozenset(file["unnamed"]), order)


def plural_of(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1] == "y" and noun[-2] not in "aeiou " else f"{noun}s"
