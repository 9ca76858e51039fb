"""The ways that can be travelled, as memory-mapped arrays.

A segment runs between two junctions. Arc `2 * segment` follows it, and the next arc goes back.
A state is an arc just travelled, so a graph's edges are turns, and a forbidden turn is no edge.
Past the arcs come extra states, for arcs reached partway through a restriction over several roads.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from commute.apps.places.atlas.plane import Points

Mode = Literal["car", "bicycle", "foot"]
MODES: tuple[Mode, ...] = ("car", "bicycle", "foot")
NEVER_S = 1e7  # stands for infinity, so that times can be subtracted


@dataclass(frozen=True)
class Arrays:
    def save(self, stem: Path) -> None:
        for field in fields(self):
            np.save(f"{stem}.{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, stem: Path) -> Self:
        return cls(*(np.asarray(np.load(f"{stem}.{f.name}.npy", "r")) for f in fields(cls)))


@dataclass(frozen=True)
class Segments(Arrays):
    points: Points
    ends: NDArray[Any]  # [segment, (its first point, its last)]
    roads: NDArray[Any]  # OpenStreetMap's number for the way that each is part of
    motorway: NDArray[np.bool_]  # nobody can stop there

    def line(self, arc: int) -> Points:
        first, last = self.ends[arc // 2]
        return self.points[first : last + 1][:: -1 if arc % 2 else 1]


@dataclass(frozen=True)
class Graph(Arrays):
    """For one mode of travel."""

    seconds: NDArray[Any]  # by arc; infinite where it cannot be travelled
    connected: NDArray[np.bool_]  # by segment: it is not on some island of a few roads
    extra: NDArray[Any]  # the arc of each extra state
    heads: NDArray[np.int32]  # by state: the junction that it leads to
    costs: NDArray[np.float64]  # these three are the turns, in compressed sparse rows
    columns: NDArray[np.int32]
    rows: NDArray[np.int32]
    # By junction: the seconds from each beacon, negated, and those to it. No way between two
    # junctions is quicker than the greatest difference between their rows.
    beacons: NDArray[np.float32]

    def states(self, arc: int) -> list[int]:
        return [arc, *(len(self.seconds) + np.flatnonzero(self.extra == arc)).tolist()]

    def arc(self, state: int) -> int:
        return state if state < len(self.seconds) else int(self.extra[state - len(self.seconds)])
