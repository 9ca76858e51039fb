"""Gestures on the demo's map, in its own metres."""

from datetime import datetime
from itertools import pairwise

import numpy as np

from commute.apps.places import demo
from commute.apps.places.demo.sketch import position
from commute.model.context import Context

TUESDAY = datetime(2024, 3, 5, 17, 20)

KETTLE, BEAN, LUIGI, MARKET = (-60, 22), (-130, -22), (120, 22), (-300, -176)
MUSEUM, HOTEL, CINEMA, HOSPITAL = (300, 172), (422, -230), (-222, 80), (930, 200)
LIBRARY, CENTRAL, HALT, PHARMACY = (22, -230), (0, 505), (900, 505), (60, -22)


def stroke(points):
    return tuple((*position(*point), n / 50) for n, point in enumerate(points))


def tap(at):
    return stroke([(at[0] + 3, at[1] - 2)])


def circle(at, radius):
    angles = np.linspace(0, 6, 40)
    return stroke(at + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def line(*corners):
    return stroke([point for a, b in pairwise(corners) for point in np.linspace(a, b, 15)])


def context(*strokes, **more):
    return Context(strokes=strokes, **{"position": demo.CAR, "time": TUESDAY} | more)
