"""What a map holds."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

import shapely
from shapely import Geometry

from commute.apps.places.atlas.plane import XY, position_of, stretch
from commute.apps.places.categories import STATION
from commute.model.context import Position

# A venue is somewhere that people go, such as a shop or a park. A landmark merely has a name, or is
# useful without one. A spot is not on the map: an address, a crossing, or where a finger fell.
Sort = Literal["venue", "landmark", "stop", "street", "district", "spot"]
Layer = Literal[
    "green", "water", "building", "river", "path", "rail", "lane", "street", "main", "motorway",
]  # fmt: skip
Service = Literal["bus", "train", "railway"]

# How much each sort is asked for by name. Stops are mostly named after something else.
DEMAND = {"venue": 1.0, "district": 1.5, "street": 0.6, "landmark": 0.3, "stop": 0.1, "spot": 1.0}

_NOT_SAID = re.compile(r"^the |[ ']")


@dataclass(frozen=True)
class Place:
    key: str  # OpenStreetMap's, such as "n123", and so the same in a newer extract
    name: str
    sort: Sort
    point: XY
    shape: Geometry = field(compare=False)
    category: str = ""  # in words
    kinds: tuple[str, ...] = ()  # of `categories`
    tags: Mapping[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def spot(cls, name: str, point: XY, category: str = "") -> Self:
        key = "@{},{}".format(*position_of(point))
        return cls(key, name, "spot", point, shapely.Point(point), category)

    @property
    def position(self) -> Position:
        return position_of(self.point)

    @property
    def called(self) -> str:
        """A station has the name of its town, which alone would mislead."""
        is_bare = self.category == STATION and STATION not in self.name.lower()
        return f"{self.name} {STATION}" if is_bare else self.name

    @property
    def address(self) -> str:
        return " ".join(filter(None, map(self.tags.get, ("addr:housenumber", "addr:street"))))

    @property
    def number(self) -> str:
        """The first telephone number."""
        listed = self.tags.get("phone") or self.tags.get("contact:phone", "")
        return re.split("[;,]", listed)[0].strip()

    def metres_from(self, shape: Geometry) -> float:
        """To its nearest edge."""
        return float(self.shape.distance(shape) / stretch(self.point[1]))


@dataclass(frozen=True)
class Line:
    """A bus or train service, or a railway itself. Both directions have the same name."""

    service: Service
    name: str
    ends: str = ""  # "Cardiff to London"
    fare: str = ""


def name_key(words: Iterable[str]) -> str:
    """The same for "The Co-op" and "coop", once each has been put in spoken words."""
    return _NOT_SAID.sub("", " ".join(words))
