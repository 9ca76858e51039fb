"""Tells a point, a circle and a stroke apart, and finds a stroke's ends and turns."""

import math
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import shapely
from shapely import Geometry

from commute.apps.places.atlas.plane import XY, Points, project, stretch
from commute.model.context import Stroke

Kind = Literal["point", "circle", "stroke"]

STILL_M = 12  # a finger that moves less has only pointed
FLICK_M, FLICK_S = 40, 0.15  # as has one that slips this far in so short a time
# How far a circle goes about its middle, and how round it must then be. A square's roundness is
# 0.79, so a closed box counts, and a route along three sides of one does not.
LOOPS = (285, 0.87), (345, 0.75)
MOST_WOBBLE = 0.23  # of its radius, once an ellipse has been made round
LEAST_TURN = math.radians(22)
_SAMPLES = 64


@dataclass(frozen=True)
class Gesture:
    kind: Kind
    shape: Geometry  # a point, a polygon or a line

    @classmethod
    def of(cls, stroke: Stroke) -> Self:
        samples = np.array(stroke)
        points = project(samples[:, :2])
        size_m = math.hypot(*np.ptp(points, axis=0)) / stretch(points[0, 1])
        is_flick = 0 < np.ptp(samples[:, 2]) < FLICK_S and size_m < FLICK_M
        if size_m < STILL_M or is_flick:
            return cls("point", shapely.Point(np.median(points, axis=0)))
        line = shapely.LineString(_steadied(points))
        return cls("circle", line.convex_hull) if _is_loop(line) else cls("stroke", line)

    def corners(self, bluntness: float) -> list[XY]:
        """A stroke's ends and turns, ignoring those smaller than that share of its length."""
        corners = list(
            self.shape.simplify(bluntness * self.shape.length, preserve_topology=False).coords
        )
        while len(corners) > 2:
            steps = np.diff([complex(*corner) for corner in corners])
            turns = np.abs(np.angle(steps[1:] * steps[:-1].conj()))
            if turns.min() >= LEAST_TURN:
                break
            del corners[1 + int(turns.argmin())]
        return corners


def _steadied(points: Points) -> Points:
    """Without the tremor of a hand, where the points are close enough together to show it."""
    if len(points) < 16:
        return points
    return np.vstack([points[0], (points[:-2] + 2 * points[1:-1] + points[2:]) / 4, points[-1]])


def _is_loop(line: shapely.LineString) -> bool:
    """It goes most of the way round its middle, at much the same distance."""
    hull = line.convex_hull
    if hull.area < 0.01 * hull.length**2:
        return False

    def evenly(path: Geometry) -> Points:
        along = shapely.line_interpolate_point(path, np.linspace(0, 1, _SAMPLES), normalized=True)
        return np.asarray(shapely.get_coordinates(along) - hull.centroid.coords[0])

    spreads, axes = np.linalg.eigh(np.cov(evenly(hull.exterior).T))
    outline, path = (evenly(p) @ axes / np.sqrt(spreads) @ [1, 1j] for p in (hull.exterior, line))
    area = abs((outline[:-1].conj() * outline[1:]).imag.sum()) / 2
    roundness = 4 * math.pi * area / np.abs(np.diff(outline)).sum() ** 2
    sweep, radii = np.ptp(np.unwrap(np.angle(path))), np.abs(path)
    is_round = any(sweep >= math.radians(angle) and roundness >= least for angle, least in LOOPS)
    return bool(is_round and radii.std() <= MOST_WOBBLE * radii.mean())
