"""The signs of the lane change task, and the path that they ask for."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

import numpy as np

from simulator.protocol import Driving
from simulator.tables import Array

_JITTER = 1 / 15  # of the spacing, so that a sign cannot be timed
# From the middle lane and back to it, by each of the six changes once.
_TOURS = [
    tour
    for tour in sorted({(*order, 0) for order in permutations((-1, -1, 0, 1, 1))})
    if len({(a, b) for a, b in pairwise((0, *tour)) if a != b}) == 6
]


class Sign(NamedTuple):
    distance_m: float
    lane: int  # -1 is left, and 1 is right


def lay_signs(driving: Driving, chance: Random) -> tuple[Sign, ...]:
    spacing = driving.sign_spacing_m
    count = int(driving.length_m / spacing) - 2
    lanes = [lane for _ in range(0, count, 6) for lane in chance.choice(_TOURS)]
    return tuple(
        Sign(round(spacing * (1.5 + number + chance.uniform(-_JITTER, _JITTER)), 1), lane)
        for number, lane in enumerate(lanes[:count])
    )


class Line(NamedTuple):
    """Straight along each lane, and straight across from one to the next."""

    start_m: float  # how far before the sign a change begins
    length_m: float
    left_m: float
    middle_m: float
    right_m: float

    def corners(self, signs: Sequence[Sign]) -> tuple[Array, Array]:
        """Distances, and the lateral position at each."""
        centres = {-1: self.left_m, 0: self.middle_m, 1: self.right_m}
        lanes = [centres[lane] for lane in (0, *(sign.lane for sign in signs))]
        starts = np.array([sign.distance_m for sign in signs]) - self.start_m
        distances = np.column_stack([starts, starts + self.length_m]).ravel()
        return distances, np.column_stack([lanes[:-1], lanes[1:]]).ravel()

    def along(self, signs: Sequence[Sign], distances: Array) -> Array:
        return np.interp(distances, *self.corners(signs))


def basic_path(driving: Driving) -> Line:
    width = driving.lane_width_m
    return Line(driving.change_start_m, driving.change_length_m, -width, 0.0, width)
