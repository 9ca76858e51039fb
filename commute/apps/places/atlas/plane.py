"""Mercator's plane, in which all geometry is kept. Its unit is a metre at the equator."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from commute.model.context import Position
from commute.model.map import MAX_LATITUDE

XY = tuple[float, float]  # east, north
Bounds = tuple[float, float, float, float]  # west, south, east, north
Points = NDArray[np.float64]  # [point, (east, north)]

RADIUS = 6_378_137.0


def project(positions: ArrayLike) -> Points:
    """From latitudes and longitudes, in the last axis."""
    angles = np.asarray(positions, float)
    latitude = np.radians(angles[..., 0].clip(-MAX_LATITUDE, MAX_LATITUDE))
    east, north = np.radians(angles[..., 1]), np.arcsinh(np.tan(latitude))
    return np.stack([RADIUS * east, RADIUS * north], axis=-1)


def point_at(position: Position) -> XY:
    x, y = project(position).tolist()
    return x, y


def position_of(point: XY) -> Position:
    """To a tenth of a metre."""
    x, y = point
    latitude = math.atan(math.sinh(y / RADIUS))
    return round(math.degrees(latitude), 6), round(math.degrees(x / RADIUS), 6)


def stretch(north: Any) -> Any:
    """The plane's units in one metre, that far north."""
    return np.cosh(north / RADIUS)


def metres(start: XY, end: XY) -> float:
    return float(math.dist(start, end) / stretch((start[1] + end[1]) / 2))


def steps_m(line: Points) -> NDArray[np.float64]:
    """The distance from each point of a line to the next."""
    return np.asarray(np.hypot(*np.diff(line, axis=0).T) / stretch(line[1:, 1]))
