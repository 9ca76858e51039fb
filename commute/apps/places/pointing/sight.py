"""Ranks the places that a gesture may mean."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, metres, stretch
from commute.apps.places.atlas.records import Place
from commute.apps.places.pointing.gestures import Gesture

Ranked = list[tuple[Place, float]]  # likeliest first, with probabilities

TAP_M, TURN_M, TYPED_M = 70, 110, 200  # how far each may be from what it means
WIDE_M = 50
ALONG_M = 30  # a stroke follows a street if it keeps this close, on average
_HANDICAPS_M = {"venue": 0, "landmark": 12, "stop": 12}
_OTHER_KIND_M = 90
_SHARPNESS = 6


@dataclass(frozen=True)
class Mark:
    """What one reference can be aligned with: a tap, a circle, or one corner of a stroke."""

    gesture: Gesture
    shape: Geometry
    corner: int = 0
    corners: int = 1  # of its stroke

    @property
    def point(self) -> XY:
        x, y = self.shape.centroid.coords[0]
        return x, y

    @property
    def is_circle(self) -> bool:
        return self.gesture.kind == "circle"

    @property
    def is_wide(self) -> bool:
        """A circle that is round an area, more than round a place."""
        return bool(self.shape.area > math.pi * (WIDE_M * stretch(self.point[1])) ** 2)

    @property
    def reach_m(self) -> float:
        return {"point": TAP_M, "stroke": TURN_M, "circle": 0}[self.gesture.kind]


def marks_of(gestures: Sequence[Gesture], bluntness: float) -> list[Mark]:
    marks = []
    for gesture in gestures:
        if gesture.kind == "stroke":
            corners = gesture.corners(bluntness)
            marks += [
                Mark(gesture, shapely.Point(c), n, len(corners)) for n, c in enumerate(corners)
            ]
        else:
            marks.append(Mark(gesture, gesture.shape))
    return marks


def ranked(weights: Iterable[tuple[Place, float]]) -> Ranked:
    pairs = sorted(weights, key=lambda pair: -pair[1])
    total = sum(weight for _, weight in pairs)
    return [(place, weight / total) for place, weight in pairs]


class Sight:
    """For one request. It keeps what it has looked up."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._nearby: dict[Geometry, list[Place]] = {}
        self._along: dict[Geometry, Place | None] = {}

    def one(self, mark: Mark, kind: str = "") -> Ranked:
        """Never empty: where there is no place, the spot itself is meant."""
        if mark.is_circle:
            found = [(p, metres(p.point, mark.point)) for p in self.inside(mark, kind)]
        else:
            found = [
                (place, away_m + _OTHER_KIND_M * bool(kind and kind not in place.kinds))
                for place in self._near(mark)
                for away_m in [_away_m(place, mark) + _HANDICAPS_M[place.sort]]
                if away_m < (TYPED_M if kind in place.kinds else mark.reach_m)
            ]
        weights = ((place, (away_m + 1) ** -_SHARPNESS) for place, away_m in found)
        return ranked(weights) or [(self.spot(mark.point), 1.0)]

    def inside(self, mark: Mark, kind: str = "", least: int = 1) -> list[Place]:
        """What a circle holds, the most central first.

        It is of the kind that was said, or else venues, if there are enough. A circle that seems to
        hold too few is taken to have been drawn a little small.
        """
        radius = math.sqrt(mark.shape.area / math.pi)
        nearby = [(p, mark.shape.distance(shapely.Point(p.point))) for p in self._near(mark)]
        for outside in 0, 0.3 * radius:
            held = [place for place, away in nearby if away <= outside]
            typed = [place for place in held if kind in place.kinds]
            for some in typed, [place for place in held if place.sort == "venue"], held:
                if len(some) >= least:
                    return some
        return held

    def street(self, shape: Geometry) -> Place | None:
        """The one that a stroke follows, or else that is under a tap or a circle."""
        if not isinstance(shape, shapely.LineString):
            return self._atlas.street_at(shape.centroid.coords[0], TYPED_M)
        if shape not in self._along:
            points = shapely.line_interpolate_point(shape, np.linspace(0, 1, 16), normalized=True)
            scale = stretch(shape.bounds[1])
            limit_m = max(ALONG_M, 0.06 * shape.length / scale)
            streets = self._atlas.around(shape, limit_m, "street")
            away_m = {s: shapely.distance(points, s.shape).mean() / scale for s in streets}
            close = (street for street in streets if away_m[street] < limit_m)
            self._along[shape] = min(close, key=away_m.__getitem__, default=None)
        return self._along[shape]

    def spot(self, point: XY) -> Place:
        street = self._atlas.street_at(point, TAP_M)
        return (
            Place.spot(street.name, point, "street") if street else Place.spot("That spot", point)
        )

    def _near(self, mark: Mark) -> list[Place]:
        if mark.shape not in self._nearby:
            self._nearby[mark.shape] = self._atlas.around(
                mark.shape, 30 if mark.is_circle else TYPED_M, "venue", "landmark", "stop"
            )
        return self._nearby[mark.shape]


def _away_m(place: Place, mark: Mark) -> float:
    """A finger anywhere on a park means it, but less surely than one on a café in the park."""
    to_middle = metres(place.point, mark.point)
    if not place.shape.area:
        return to_middle
    size_m = math.sqrt(place.shape.area) / stretch(place.point[1])
    return min(to_middle, place.metres_from(mark.shape) + min(10 + float(size_m) / 5, 45))
