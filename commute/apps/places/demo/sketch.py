"""Writes a small made-up map. It lies in the open sea, where no real one reaches."""

import math
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

from commute.model.context import Position
from commute.model.map import METRES_PER_DEGREE

Metres = tuple[float, float]  # east and north of the middle

MIDDLE = 47.0, -20.0


def position(east: float, north: float) -> Position:
    """A grid is bent a little, as real ones are."""
    east, north = east + 0.1 * north + 25 * math.sin(north / 300), north + 30 * math.sin(east / 400)
    latitude, longitude = MIDDLE
    across = METRES_PER_DEGREE * math.cos(math.radians(latitude))
    return round(latitude + north / METRES_PER_DEGREE, 7), round(longitude + east / across, 7)


class Sketch:
    """A map in OpenStreetMap's XML. Ways that share a point meet there. Tags are "a=b|c=d"."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._root = ElementTree.Element("osm", version="0.6")
        self._nodes: dict[Metres, int] = {}

    def node(self, at: Metres, tags: str = "") -> int:
        if at not in self._nodes:
            latitude, longitude = map(str, position(*at))
            self._nodes[at] = self._add("node", tags, [], lat=latitude, lon=longitude)
        return self._nodes[at]

    def way(self, points: Sequence[Metres], tags: str) -> int:
        return self._add("way", tags, [("nd", {"ref": str(self.node(at))}) for at in points])

    def area(self, corners: Sequence[Metres], tags: str) -> int:
        return self.way([*corners, corners[0]], tags)

    def relation(self, members: Sequence[tuple[str, int, str]], tags: str) -> int:
        """A member is its type, its number and its role."""
        listed = [("member", {"type": t, "ref": str(n), "role": role}) for t, n, role in members]
        return self._add("relation", tags, listed)

    def write(self, path: Path) -> None:
        self._root[:] = sorted(self._root, key=lambda thing: "nwr".index(thing.tag[0]))
        ElementTree.ElementTree(self._root).write(path, "utf-8", xml_declaration=True)

    def _add(
        self, kind: str, tags: str, parts: Sequence[tuple[str, Mapping[str, str]]], **where: str
    ) -> int:
        number = next(self._numbers)
        thing = ElementTree.SubElement(self._root, kind, {"id": str(number), **where})
        for name, attributes in parts:
            ElementTree.SubElement(thing, name, dict(attributes))
        for key, value in dict(tag.split("=", 1) for tag in tags.split("|") if tag).items():
            ElementTree.SubElement(thing, "tag", k=key, v=value)
        return number
