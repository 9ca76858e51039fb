"""What stands beside the road or on it, and where each thing is on the screen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from simulator.drive import Sight
from simulator.protocol import Driving
from simulator.worlds import Pose
from ui.road.sprites import SIZES_M

EYE_M = 1.4
FIELD_OF_VIEW = math.radians(62)
HORIZON = 0.55  # of the window's height, from the bottom
FARTHEST_M, NEAREST_M = 380.0, 1.0
BONNET_M = 2.0  # from the eye to the front bumper

_FADE_M = 140.0
_PLOT_M = 25  # each has a post on either side, and perhaps trees


@dataclass(frozen=True)
class Camera:
    width: float
    height: float

    @property
    def focal(self) -> float:
        return self.width / 2 / math.tan(FIELD_OF_VIEW / 2)

    @property
    def vanishing(self) -> tuple[float, float]:
        return self.width / 2, self.height * HORIZON


class Thing(NamedTuple):
    sprite: str
    across_m: float
    along_m: float
    scale: float = 1.0


class Billboard(NamedTuple):
    depth_m: float
    sprite: str
    corner: tuple[float, float]  # bottom left, in pixels
    size: tuple[float, float]
    opacity: float


def billboards(sight: Sight, pose: Pose, driving: Driving, camera: Camera) -> list[Billboard]:
    """From far to near."""
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    (middle, horizon), focal = camera.vanishing, camera.focal
    found = []
    for thing in _things(sight, pose, driving):
        across, along = thing.across_m - pose.lateral_m, thing.along_m - pose.distance_m
        depth = along * cos + across * sin
        if NEAREST_M < depth < FARTHEST_M:
            pixels = focal / depth
            width, height = (metres * thing.scale * pixels for metres in SIZES_M[thing.sprite])
            left = middle + (across * cos - along * sin) * pixels - width / 2
            opacity = min(1.0, (FARTHEST_M - depth) / _FADE_M)
            corner = left, horizon - EYE_M * pixels
            found.append(Billboard(depth, thing.sprite, corner, (width, height), opacity))
    return sorted(found, reverse=True)


def _things(sight: Sight, pose: Pose, driving: Driving) -> Iterator[Thing]:
    edge_m, first = 1.5 * driving.lane_width_m, int(pose.distance_m // _PLOT_M)
    for number in range(first, first + int(FARTHEST_M / _PLOT_M) + 2):
        yield from _plot(number, edge_m)
    for sign in sight.signs:
        readable = sign.distance_m - pose.distance_m <= driving.readable_m
        for side in -1, 1:
            sprite = f"sign {sign.lane}" if readable else "sign"
            yield Thing(sprite, side * (edge_m + 3.6), sign.distance_m)
    if pose.headway_m is not None:
        sprite = "braking car" if pose.lead_braking else "car"
        yield Thing(sprite, 0.0, pose.distance_m + pose.headway_m + BONNET_M)


@lru_cache(maxsize=64)
def _plot(number: int, edge_m: float) -> list[Thing]:
    """Trees stand well back, so that none hides a sign."""
    chance, things = Random(number), []
    for side in -1, 1:
        things.append(Thing("post", side * (edge_m + 1.2), number * _PLOT_M))
        for _ in range(chance.choice((0, 1, 2, 2))):
            across = side * (edge_m + 12 + chance.expovariate(1 / 18))
            along = (number + chance.random()) * _PLOT_M
            kind = chance.choice(("oak", "oak", "fir"))
            things.append(Thing(kind, across, along, chance.uniform(0.7, 1.25)))
    return things
