"""Generates inquiries: a phrasing, places on a real map, and strokes by an unsteady hand.

A phrasing's gaps are spoken references, such as {this}, {these} or {name}, or gestures that no word
stands for: {tap}, {taps}, {circle}, {ring} round an area, {stroke} through places, {along} a
street. One that ends in ^ names its destination before its start.
"""

import re
import tomllib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.ops import substring

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import position_of, stretch
from commute.apps.places.atlas.records import Place
from commute.apps.places.categories import categories, plural_of
from commute.model.context import Stroke

PHRASINGS = Path(__file__).with_name("phrasings.toml")

# In metres on the map, for a view some hundreds across.
MISS_M = 5  # the standard deviation of a tap, and of a stroke's turn, in each direction
TREMOR_M = 1.5
APART_M = (
    30  # a place that is pointed at has no other this near, or nobody could say which is meant
)
_NUMBERS = {2: "two", 3: "three", 4: "four"}


@dataclass(frozen=True)
class Inquiry:
    goal: str
    text: str
    strokes: tuple[Stroke, ...]
    stops: list[str]
    is_ordered: bool  # a circle does not say in which order its places are meant

    def has_stops(self, stops: list[str] | None) -> bool:
        order = list if self.is_ordered else sorted
        return stops is not None and order(stops) == order(self.stops)


def inquiries(atlas: Atlas, part: str, count: int) -> list[Inquiry]:
    phrasings = tomllib.loads(PHRASINGS.read_text("utf-8"))[part]
    every = [(goal, phrasing) for goal, some in phrasings.items() for phrasing in some]
    town = Town(atlas, np.random.default_rng(list(part.encode())))
    return [town.inquiry(*every[number % len(every)]) for number in range(count)]


def everything(atlas: Atlas, *sorts) -> list[Place]:
    return atlas.around(shapely.Point(atlas.summary.centre), 1e5, *sorts, most=10**6)


def is_sayable(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9&' -]{4,}", name)) and len(name.split()) <= 4


class Town:
    def __init__(self, atlas: Atlas, random: np.random.Generator) -> None:
        self.random, self.metre = random, stretch(atlas.summary.centre[1])
        self.places = everything(atlas, "venue", "landmark", "stop")
        self.tree = KDTree([place.point for place in self.places])
        venues = [place for place in self.places if place.sort == "venue"]
        self.alone = [place for place in venues if len(self._near(place.point, APART_M)) == 1]
        self.named = [place for place in venues if is_sayable(place.name)]
        self.streets = [
            street
            for street in everything(atlas, "street")
            if street.shape.geom_type == "LineString" and street.shape.length > 300 * self.metre
        ]
        self.groups = [group for place in venues if (group := self._group(place))]

    def inquiry(self, goal: str, phrasing: str) -> Inquiry:
        self.paths, self.stops, self.is_ordered = [], [], True
        gaps = re.findall(r"{(\w+)}", phrasing)
        if gaps == ["here", "here"] and self.random.random() < 0.5:  # two references, one stroke
            self._stroke(2)
            text = phrasing.format(here="here")
        else:
            text = re.sub(r"{(\w+)}", lambda gap: self._fill(gap[1], goal), phrasing)
        strokes = tuple(
            tuple((*position_of(point), 1.5 * number + n / 60) for n, point in enumerate(path))
            for number, path in enumerate(self.paths)
        )
        stops = self.stops[:: -1 if text.endswith("^") else 1]
        return Inquiry(goal, text.strip(" ^"), strokes, stops, self.is_ordered)

    def _fill(self, gap: str, goal: str) -> str:
        """Draws what goes with the gap, and gives its words."""
        match gap:
            case "name" | "road":
                place = self._pick(self.named if gap == "name" else self.streets)
                self.stops.append(place.name)
                return place.name
            case "this":
                place = self._point(circled=self.random.random() < 0.25)
                typed = [f"this {place.kinds[0]}"] * 2 if place.kinds else []
                return self._pick(["this", "this place", "that one", "this one", *typed])
            case "here" | "tap":
                self._point(circled=False)
                return "here" * (gap == "here")
            case "these" | "taps" | "circle":
                ways = ["taps", "circle", *["stroke"] * (goal != "opening_hours")]
                places = self._several(self._pick(ways) if gap == "these" else gap)
                kinds = set.intersection(*(set(place.kinds) for place in places))
                nouns = [plural_of(kind) for kind in sorted(kinds, key=categories().order.get)]
                number = _NUMBERS[len(places)]
                words = ["these", "these places", f"these {number}", f"these {number} places"]
                return self._pick(words + [f"these {number} {n}" for n in nouns]) * (gap == "these")
            case "route" | "stroke":
                self._stroke(self.random.integers(2, 5))
                return "this route" * (gap == "route")
            case "street" | "along":
                street = self._pick(self.streets)
                start = self.random.uniform(0, 0.3)
                part = substring(street.shape, start, start + 0.6, normalized=True)
                self.paths.append(self._shaky(shapely.get_coordinates(part) + self._miss()))
                self.stops.append(street.name)
                return self._pick(["this street", "this road"]) * (gap == "street")
        self._loop(self._pick(self.alone).point, self.random.uniform(150, 500))
        return "this area" * (gap == "area")

    def _point(self, circled: bool) -> Place:
        place = self._pick(self.alone)
        if circled:
            self._loop(place.point + self._miss() / 2, 18)
        else:
            samples = self.random.integers(1, 5)
            self.paths.append(place.point + self._miss() + self._tremor(samples))
        self.stops.append(place.name)
        return place

    def _several(self, way: str) -> list[Place]:
        count = self.random.integers(2, 5)
        if way == "taps":
            return [self._point(circled=False) for _ in range(count)]
        if way == "stroke":
            return self._stroke(count)
        places, centre, radius_m = self._pick(self.groups)
        self._loop(centre, radius_m)
        self.stops += [place.name for place in places]
        self.is_ordered = False
        return places

    def _stroke(self, count: int) -> list[Place]:
        """Through places that are a screen's width apart at most, with a plain turn at each."""
        while True:
            first = self._pick(self.alone)
            near = [p for p in self.alone if p.metres_from(shapely.Point(first.point)) < 700]
            places = [self._pick(near) for _ in range(count)]
            steps = np.diff([complex(*place.point) for place in places])
            turns = np.abs(np.angle(steps[1:] * steps[:-1].conj(), deg=True))
            if np.abs(steps).min() > 200 * self.metre and ((turns > 40) & (turns < 150)).all():
                break
        self.paths.append(self._shaky([place.point + self._miss() for place in places]))
        self.stops += [place.name for place in places]
        return places

    def _group(self, place: Place) -> tuple[list[Place], np.ndarray, float] | None:
        """Two to four venues that one circle can hold with nothing else."""
        for radius_m in 25, 40, 60:
            held = self._near(place.point, radius_m)
            is_apart = len(self._near(place.point, 2.2 * radius_m)) == len(held)
            if is_apart and 2 <= len(held) <= 4 and all(p.sort == "venue" for p in held):
                return held, np.array(place.point), 1.5 * radius_m
        return None

    def _loop(self, centre, radius_m: float) -> None:
        """A lumpy ellipse, left open or overshot, drawn either way round."""
        chance = self.random
        angles = np.linspace(0, 2 * np.pi * chance.uniform(0.88, 1.15), 45) * self._pick([1, -1])
        lumps = 0.12 * np.sin(2 * angles + chance.uniform(0, 7)) + 0.05 * np.sin(3 * angles)
        ring = radius_m * self.metre * (1 + lumps) * np.exp(1j * (angles + chance.uniform(0, 7)))
        self.paths.append(centre + np.column_stack([ring.real, ring.imag]) + self._tremor(45))

    def _shaky(self, corners) -> np.ndarray:
        """Each leg is bowed, and the whole trembles."""
        legs = []
        for start, end in pairwise(np.array(corners)):
            along = np.linspace(0, 1, 2 + int(np.hypot(*end - start) / 20))[:, None]
            bow = (
                self.random.normal(0, 0.03) * np.sin(np.pi * along) * (end - start)[::-1] * (1, -1)
            )
            legs.append(start + along * (end - start) + bow)
        path = np.vstack(legs)
        return path + self._tremor(len(path))

    def _near(self, point, metres: float) -> list[Place]:
        return [
            self.places[n] for n in sorted(self.tree.query_ball_point(point, metres * self.metre))
        ]

    def _miss(self) -> np.ndarray:
        return self.random.normal(0, MISS_M * self.metre, 2)

    def _tremor(self, count: int) -> np.ndarray:
        return self.random.normal(0, TREMOR_M * self.metre, (count, 2))

    def _pick(self, options):
        return options[self.random.integers(len(options))]
