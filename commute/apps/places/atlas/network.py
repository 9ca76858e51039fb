"""The ways that can be travelled, as memory-mapped arrays.

A segment runs between two junctions. Arc `2 * segment` follows it, and the next arc goes back.
A state is an arc just travelled, so a graph's edges are turns, and a forbidden turn is no edge.
Past the arcs come extra states, for arcs reached partway through a restriction over several roads.
The last state is the source, whose turns are filled in for each search.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from commute.apps.places.atlas.plane import Points

Mode = Literal["car", "bicycle", "foot"]
MODES: tuple[Mode, ...] = ("car", "bicycle", "foot")
_FIRST_TURNS = 32


@dataclass(frozen=True)
class Arrays:
    def save(self, stem: Path) -> None:
        for field in fields(self):
            np.save(f"{stem}.{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, stem: Path) -> Self:
        return cls(*(np.asarray(np.load(f"{stem}.{f.name}.npy", "c")) for f in fields(cls)))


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
    costs: NDArray[np.float64]  # these three are the turns, in compressed sparse rows
    columns: NDArray[np.int32]
    rows: NDArray[np.int32]

    @classmethod
    def of(
        cls, seconds: NDArray[Any], connected: NDArray[Any], extra: list[int], turns: csr_array
    ) -> Self:
        return cls(
            *(seconds, connected, np.array(extra, int)),
            np.append(turns.data, np.zeros(_FIRST_TURNS)),
            np.append(turns.indices, np.zeros(_FIRST_TURNS)).astype(np.int32),
            np.append(turns.indptr, turns.nnz + _FIRST_TURNS).astype(np.int32),
        )

    @property
    def source(self) -> int:
        return len(self.rows) - 2

    def starting(self, costs: dict[int, float]) -> csr_array:
        """All the turns, with these from the source. Only this copy of the file is changed."""
        turns = [*costs.items(), *[(self.source, 1.0)] * _FIRST_TURNS][:_FIRST_TURNS]
        self.columns[-_FIRST_TURNS:], self.costs[-_FIRST_TURNS:] = zip(*turns, strict=True)
        return csr_array((self.costs, self.columns, self.rows), (self.source + 1,) * 2)

    def turns_from(self, state: int) -> dict[int, float]:
        row = slice(*self.rows[state : state + 2])
        return dict(zip(self.columns[row].tolist(), self.costs[row].tolist(), strict=True))

    def states(self, arc: int) -> list[int]:
        return [arc, *(len(self.seconds) + np.flatnonzero(self.extra == arc)).tolist()]

    def arc(self, state: int) -> int:
        return state if state < len(self.seconds) else int(self.extra[state - len(self.seconds)])
