"""Writes the things of an extract into a map's folder, as they are read."""

import json
import math
import sqlite3
from collections import Counter, defaultdict
from dataclasses import asdict, astuple
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from commute.apps.places.atlas.atlas import SCENERY_UNIT, SCHEMA, Summary
from commute.apps.places.atlas.network import MODES
from commute.apps.places.atlas.plane import XY, Points
from commute.apps.places.atlas.records import DEMAND, Layer, Place, name_key
from commute.apps.places.osm import features, roads
from commute.apps.places.osm.junctions import Junctions, Road
from commute.apps.places.osm.relations import Relations
from commute.apps.places.osm.roads import Tags
from lm.spoken import SpokenForms

_CEILING = 1e7
_SMALLEST_DRAWN = 150  # an area is drawn in views up to this many times its own width


class Writer:
    def __init__(self, link: sqlite3.Connection, relations: Relations) -> None:
        self._link, self._relations = link, relations
        link.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
        self._labels = cache(self._labels_of)
        self._spoken = SpokenForms()
        self._places: list[Place] = []
        self._streets: dict[str, list[tuple[int, Tags, Geometry]]] = defaultdict(list)
        self._roads: list[Road] = []
        self._barriers: set[int] = set()
        self._tolls: dict[str, list[str]] = {}

    @property
    def has_roads(self) -> bool:
        return bool(self._roads)

    def node(self, number: int, tags: Tags, point: XY) -> None:
        if roads.stops_cars(tags):
            self._barriers.add(number)
        self._address(tags, point)
        if features.sort_of(tags):
            self._place(f"n{number}", tags, shapely.Point(point))

    def way(self, number: int, tags: Tags, nodes: NDArray[np.int64], points: Points) -> None:
        if (layer := features.line_layer(tags)) and tags.get("area") != "yes":
            self._scenery(*layer, points)
        motorway = roads.is_motorway(tags)
        if (lines := self._relations.lines_on.get(number)) and not motorway:  # no bus stops there
            shape = shapely.LineString(points).wkb
            self._insert("stretches", None, *_extent(points), json.dumps(sorted(lines)), shape)
        if not roads.is_way(tags):
            return
        self._roads.append(Road(number, nodes, points, roads.speeds(tags), motorway))
        name = tags.get("name") or tags.get("ref", "")
        if name and roads.is_street(tags):
            self._streets[name].append((number, tags, shapely.LineString(points)))
        if tags.get("toll:motorcar", tags.get("toll", "no")) != "no":
            self._tolls[str(number)] = [name, tags.get("charge", "")]

    def wants_area(self, tags: Tags) -> bool:
        return bool(features.area_layer(tags) or "addr:street" in tags or features.sort_of(tags))

    def area(self, key: str, tags: Tags, shape: Geometry) -> None:
        if layer := features.area_layer(tags):
            span_m = min(layer[1], _SMALLEST_DRAWN * math.sqrt(shape.area))
            for part in getattr(shape, "geoms", [shape]):
                for ring in part.exterior, *part.interiors:  # holes wind the other way
                    self._scenery(layer[0], span_m, shapely.get_coordinates(ring))
        if "addr:street" in tags:
            self._address(tags, shape.centroid.coords[0])
        self._place(key, tags, shape)

    def finish(self, folder: Path, source: str) -> None:
        streets = [s for named in self._streets.items() for s in features.streets(*named)]
        places = list(features.without_doubles(self._places))
        self._write_places([*places, *streets])
        self._write_network(folder)
        used = set().union(*map(json.loads, self._column("SELECT DISTINCT lines FROM stretches")))
        lines = {number: self._relations.lines[number] for number in used}
        for number, line in lines.items():
            self._insert("lines", number, *astuple(line))
        points = [place.point for place in places] or self._roads[0].points
        x, y = np.median(points, axis=0).tolist()
        buses = sum(line.service == "bus" for line in lines.values())
        (addresses,) = self._column("SELECT count(*) FROM addresses")
        counts = len(places), len(streets), addresses, buses, len(lines) - buses
        self._insert("summary", json.dumps(asdict(Summary(source, (x, y), *counts, self._tolls))))
        self._link.commit()

    def _write_places(self, places: list[Place]) -> None:
        demand: dict[str, float] = defaultdict(float)
        spellings: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        brands = {place.tags.get("brand") for place in places}  # Tesco Express is a Tesco
        for number, place in enumerate(places):
            self._insert(
                *("places", number, place.key, place.name, place.sort, *place.point),
                *(place.shape.wkb, place.category, json.dumps(place.kinds), json.dumps(place.tags)),
            )
            span_m, extent = features.label_span_m(place), shapely.get_coordinates(place.shape)
            self._insert("extents", number, *_extent(extent), span_m, _CEILING)
            names = [
                name
                for key in ("name", *features.OTHER_NAMES)
                for name in place.tags.get(key, "").split(";")
            ]
            if (
                place.sort == "venue"
                and place.category not in place.kinds
                and " " in place.category
            ):
                # A kind that is not listed, such as "carpet shop", is found as a name.
                names.append(place.category)
            starts = accumulate(place.name.split()[:-1], "{} {}".format)
            names += [start for start in starts if start in brands and "shop" in place.kinds]
            labels = {label: name for name in reversed(names) for label in self._labels(name)}
            for label in (*labels, *(f"={kind}" for kind in place.kinds)):
                self._insert("labels", label, number, *place.point)
            for label, name in labels.items():
                is_main = label == self._labels(name)[0]
                demand[label] += DEMAND[place.sort] * is_main
                spellings[label][name, place.category] += 1
        for label, counts in spellings.items():
            self._insert("names", label, *counts.most_common(1)[0][0], demand[label])

    def _write_network(self, folder: Path) -> None:
        junctions = Junctions(self._roads, self._barriers)
        segments = junctions.segments
        segments.save(folder / "segments")
        for segment in range(len(segments.ends)):
            self._insert("segments", segment, *_extent(segments.line(2 * segment)))
        for mode in MODES:
            junctions.graph(mode, self._relations.restrictions).save(folder / mode)

    def _labels_of(self, name: str) -> list[str]:
        return list(dict.fromkeys(map(name_key, self._spoken.readings(name)))) if name else []

    def _place(self, key: str, tags: Tags, shape: Geometry) -> None:
        if place := features.place(key, tags, shape):
            self._places.append(place)

    def _address(self, tags: Tags, point: XY) -> None:
        for street in self._labels(tags.get("addr:street", ""))[:1]:
            for number in filter(
                None, tags.get("addr:housenumber", "").replace(",", ";").split(";")
            ):
                self._insert("addresses", street, number.lower().replace(" ", ""), *point)

    def _scenery(self, layer: Layer, span_m: float, points: Points) -> None:
        blob = (points / SCENERY_UNIT).round().astype("<i4").tobytes()
        self._insert("scenery", None, *_extent(points), span_m, _CEILING, layer, blob)

    def _insert(self, table: str, *values: object) -> None:
        self._link.execute(f"REPLACE INTO {table} VALUES (?{', ?' * (len(values) - 1)})", values)

    def _column(self, query: str) -> list[Any]:
        return [value for (value,) in self._link.execute(query)]


def _extent(points: Points) -> tuple[float, float, float, float]:
    across, up = points.T.tolist()
    return min(across), max(across), min(up), max(up)
