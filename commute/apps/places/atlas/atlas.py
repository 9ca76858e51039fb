"""Looks things up in a stored map, by name, by kind and by where they are."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import Geometry

from commute.apps.places.atlas.folder import DATABASE
from commute.apps.places.atlas.network import MODES, Graph, Segments
from commute.apps.places.atlas.plane import XY, Bounds, Points, stretch
from commute.apps.places.atlas.records import Layer, Line, Place, Service, Sort
from commute.model.errors import CommuteError

SCHEMA = """
CREATE TABLE summary (json);
CREATE TABLE places (id INTEGER PRIMARY KEY, key, name, sort, x, y, shape, category, kinds, tags);
CREATE INDEX places_by_key ON places (key);
-- A label is a name's key, or "=" and a kind.
CREATE TABLE labels (label, place, x, y, PRIMARY KEY (label, place)) WITHOUT ROWID;
CREATE TABLE names (label PRIMARY KEY, name, category, demand) WITHOUT ROWID;
CREATE TABLE addresses (street, number, x, y, PRIMARY KEY (street, number, x, y)) WITHOUT ROWID;
CREATE TABLE lines (id INTEGER PRIMARY KEY, service, name, ends, fare);
-- `span` is the widest view, in metres, that still shows the thing. The third dimension runs from
-- there to one high ceiling, because an R-tree of boxes with no volume cannot be split well.
CREATE VIRTUAL TABLE extents USING rtree (id, west, east, south, north, span, ceiling);
CREATE VIRTUAL TABLE scenery USING rtree (id, west, east, south, north, span, ceiling,
    +layer, +points);
CREATE VIRTUAL TABLE stretches USING rtree (id, west, east, south, north, +lines, +shape);
CREATE VIRTUAL TABLE segments USING rtree (id, west, east, south, north);
"""
SCENERY_UNIT = 0.1  # its points are 32-bit whole numbers of these

_PLACE = "key, name, sort, places.x, places.y, shape, category, kinds, tags"
_OVERLAPS = "east >= ? AND north >= ? AND west <= ? AND south <= ?"
_LISTED = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Summary:
    source: str  # the file's name
    centre: XY
    places: int
    streets: int
    addresses: int
    bus_lines: int
    rail_lines: int
    tolls: dict[str, list[str]]  # the name and the charge, by road


class Atlas:
    """Usable from any thread, and even after a newer map has replaced its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._turn = threading.Lock()
        address = f"{(folder / DATABASE).as_uri()}?immutable=1"
        self._link = sqlite3.connect(address, uri=True, check_same_thread=False)
        weakref.finalize(self, self._link.close)
        self.summary = Summary(**json.loads(self._rows("SELECT json FROM summary")[0][0]))
        self.segments = Segments.load(folder / "segments")
        self.graphs = {mode: Graph.load(folder / mode) for mode in MODES}

    def place(self, key: str) -> Place | None:
        return next(iter(self._places("places WHERE key = ?", key)), None)

    def known(self, labels: Iterable[str]) -> set[str]:
        query = f"SELECT label FROM names WHERE label IN {_LISTED}"
        return {label for (label,) in self._rows(query, json.dumps(list(labels)))}

    def names(self) -> list[tuple[str, str, str, float]]:
        """Each name once: its label, its spelling, a category, and how much it is asked for."""
        return self._rows("SELECT * FROM names WHERE demand")

    def labelled(self, label: str, near: XY, count: int) -> list[Place]:
        """Nearest first."""
        nearest = """(SELECT place, (x - ?) * (x - ?) + (y - ?) * (y - ?) AS far FROM labels
            WHERE label = ? ORDER BY far LIMIT ?) JOIN places ON id = place ORDER BY far"""
        x, y = near
        return self._places(nearest, x, x, y, y, label, count)

    def of_kind(self, kind: str, near: XY, count: int) -> list[Place]:
        return self.labelled(f"={kind}", near, count)

    def around(
        self, shape: Geometry, within_m: float, *sorts: Sort, most: int = 500
    ) -> list[Place]:
        """The places of some sorts that touch a shape or come close, the most central first."""
        x, y = shape.centroid.coords[0]
        nearby = f"""extents CROSS JOIN places USING (id) WHERE {_OVERLAPS} AND sort IN {_LISTED}
            ORDER BY (x - ?) * (x - ?) + (y - ?) * (y - ?) LIMIT ?"""
        found = self._places(nearby, *_grown(shape, within_m), json.dumps(sorts), x, x, y, y, most)
        return [place for place in found if place.metres_from(shape) <= within_m]

    def street_at(self, point: XY, within_m: float) -> Place | None:
        spot = shapely.Point(point)
        streets = self.around(spot, within_m, "street")
        return min(streets, key=lambda street: street.metres_from(spot), default=None)

    def houses(self, street: str, number: str) -> list[XY]:
        query = "SELECT x, y FROM addresses WHERE street = ? AND number = ?"
        return self._rows(query, street, number)

    def lines(self, shape: Geometry, within_m: float, *services: Service) -> dict[Line, float]:
        """The lines that come so close to a shape, with the metres that each runs there."""
        query = f"SELECT lines, shape FROM stretches WHERE {_OVERLAPS}"
        scale = stretch(shape.centroid.y)
        zone = shape.buffer(within_m * scale, quad_segs=4)
        lengths: dict[int, float] = {}
        for lines, way in self._rows(query, *_grown(shape, within_m)):
            if length := shapely.from_wkb(way).intersection(zone).length / scale:
                lengths |= {line: lengths.get(line, 0) + length for line in json.loads(lines)}
        rows = self._rows(f"SELECT * FROM lines WHERE id IN {_LISTED}", json.dumps(list(lengths)))
        return {Line(*line): lengths[number] for number, *line in rows if line[0] in services}

    def all_lines(self, service: Service) -> list[Line]:
        rows = self._rows("SELECT * FROM lines WHERE service = ?", service)
        return [Line(*line) for _, *line in rows]

    def segments_near(self, point: XY, within_m: float) -> list[int]:
        bounds = _grown(shapely.Point(point), within_m)
        return [n for (n,) in self._rows(f"SELECT id FROM segments WHERE {_OVERLAPS}", *bounds)]

    def scenery(self, bounds: Bounds, span_m: float) -> dict[Layer, tuple[Points, list[int]]]:
        """By layer: the points of all its outlines in a row, and how many each outline has."""
        query = f"SELECT layer, points FROM scenery WHERE {_OVERLAPS} AND span >= ?"
        blobs: dict[Layer, list[bytes]] = {}
        for layer, points in self._rows(query, *bounds, span_m):
            blobs.setdefault(layer, []).append(points)
        return {
            layer: (
                np.frombuffer(b"".join(some), "<i4").reshape(-1, 2) * SCENERY_UNIT,
                [len(blob) // 8 for blob in some],
            )
            for layer, some in blobs.items()
        }

    def prominent(self, bounds: Bounds, span_m: float, most: int) -> list[Place]:
        """The places worth naming in a view so wide, the most prominent first."""
        shown = f"""extents CROSS JOIN places USING (id) WHERE {_OVERLAPS} AND span >= ?
            ORDER BY span DESC, id LIMIT ?"""
        return self._places(shown, *bounds, span_m, most)

    def _places(self, source: str, *values: object) -> list[Place]:
        return [
            Place(
                *(key, name, sort, (x, y), shapely.from_wkb(shape), category),
                *(tuple(json.loads(kinds)), json.loads(tags)),
            )
            for key, name, sort, x, y, shape, category, kinds, tags in self._rows(
                f"SELECT {_PLACE} FROM {source}", *values
            )
        ]

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._turn:
                return self._link.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise CommuteError(f"The map is damaged ({error}). Add it again.") from error


def _grown(shape: Geometry, by_m: float) -> Sequence[float]:
    west, south, east, north = shape.bounds
    by = float(by_m * stretch(north))
    return west - by, south - by, east + by, north + by
