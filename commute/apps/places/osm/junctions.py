"""Cuts roads at their junctions, and works out every turn that may be made."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from commute.apps.places.atlas.network import MODES, Graph, Mode, Segments
from commute.apps.places.atlas.plane import Points, steps_m
from commute.apps.places.osm.beacons import beacon_times

JUNCTION_S = {"car": 2.0, "bicycle": 1.0, "foot": 0.5}
U_TURN_S = {"car": 45.0, "bicycle": 5.0, "foot": 0.5}
ISLAND = 100  # states
MAX_VIA = 40  # arcs of one restriction

Arcs = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Road:
    number: int
    nodes: NDArray[np.int64]
    points: Points
    speeds: Sequence[tuple[float, float]]
    motorway: bool


@dataclass(frozen=True)
class Restriction:
    only: bool  # this is the one way on, and not the one that is forbidden
    start: int
    via_node: int | None
    via_roads: frozenset[int]
    end: int


class Junctions:
    def __init__(self, roads: Sequence[Road], barriers: Collection[int]) -> None:
        nodes = np.concatenate([road.nodes for road in roads])
        points = np.concatenate([road.points for road in roads])
        owners = np.repeat(np.arange(len(roads)), [len(road.nodes) for road in roads])
        _, numbers, uses = np.unique(nodes, return_inverse=True, return_counts=True)
        is_end = (np.diff(owners, prepend=-1) != 0) | (np.diff(owners, append=-1) != 0)
        cuts = np.flatnonzero(is_end | (uses[numbers] > 1) | np.isin(nodes, list(barriers)))
        ends = np.column_stack([cuts[:-1], cuts[1:]])[np.diff(owners[cuts]) == 0]
        owners = owners[ends[:, 0]]

        self.segments = Segments(
            points,
            ends,
            np.array([road.number for road in roads])[owners],
            np.array([road.motorway for road in roads])[owners],
        )
        along = np.concatenate([[0], steps_m(points).cumsum()])
        self._metres = np.repeat(np.diff(along[ends]).clip(min=0.01), 2)
        self._speeds = np.array([road.speeds for road in roads], np.float32)[owners]
        self._nodes, self._tails = np.unique(nodes[ends].ravel(), return_inverse=True)
        self._heads = self._tails.reshape(-1, 2)[:, ::-1].ravel()
        self._barred = np.isin(self._nodes, list(barriers))

    def graph(self, mode: Mode, restrictions: Sequence[Restriction]) -> Graph:
        with np.errstate(divide="ignore"):
            seconds = self._metres / self._speeds[:, MODES.index(mode)].ravel()
        turns, extra = self._turns(mode, seconds), list[int]()
        if mode == "car":
            turns, extra = _restricted(turns, list(self._rules(restrictions, turns)))
        _, parts = connected_components(turns, connection="strong")
        sizes = np.bincount(parts)
        large = (sizes[parts] >= min(ISLAND, sizes.max()))[: len(seconds)] & np.isfinite(seconds)
        heads = np.append(self._heads, self._heads[extra])
        return Graph(
            seconds=seconds,
            connected=large.reshape(-1, 2).any(axis=1),
            extra=np.array(extra, int),
            heads=heads.astype(np.int32),
            costs=turns.data,
            columns=turns.indices.astype(np.int32),
            rows=turns.indptr.astype(np.int32),
            beacons=beacon_times(turns, heads),
        )

    def _turns(self, mode: Mode, seconds: NDArray[Any]) -> sparse.csr_array:
        arcs, shape = np.flatnonzero(np.isfinite(seconds)), (len(seconds), len(self._nodes))
        arriving, leaving = (
            sparse.csr_array((np.ones(len(arcs)), (arcs, nodes[arcs])), shape)
            for nodes in (self._heads, self._tails)
        )
        before, after = (arriving @ leaving.T).nonzero()
        back, node = after == before ^ 1, self._heads[before]
        roads_there = np.bincount(self._tails[np.unique([arcs, arcs ^ 1])], minlength=shape[1])
        slowed = (roads_there[node] > 2) & ~self.segments.motorway[after // 2]
        costs = seconds[after] + np.where(back, U_TURN_S[mode], slowed * JUNCTION_S[mode])
        kept = back | ~self._barred[node] | (mode != "car")
        return sparse.csr_array((costs[kept], (before[kept], after[kept])), (shape[0],) * 2)

    def _rules(
        self, restrictions: Sequence[Restriction], turns: sparse.csr_array
    ) -> Iterator[tuple[bool, Arcs]]:
        """Each restriction as the arcs that it runs along."""
        roads = self.segments.roads
        by_road: dict[int, list[int]] = defaultdict(list)
        for segment in np.flatnonzero(np.isin(roads, [r.start for r in restrictions])).tolist():
            by_road[roads[segment]] += [2 * segment, 2 * segment + 1]
        for rule in restrictions:
            paths: list[Arcs] = [
                (arc,)
                for arc in by_road[rule.start]
                if rule.via_node in (None, self._nodes[self._heads[arc]])
            ]
            for path in paths:  # which grows as they are followed
                is_through = {roads[arc // 2] for arc in path[1:]} == rule.via_roads
                for arc in _row(turns, path[-1]):
                    is_back = arc == path[-1] ^ 1
                    if is_through and roads[arc // 2] == rule.end:
                        if rule.only or rule.start != rule.end or is_back:
                            yield rule.only, (*path, arc)
                    elif roads[arc // 2] in rule.via_roads and not is_back and len(paths) < MAX_VIA:
                        paths.append((*path, arc))


def _restricted(
    turns: sparse.csr_array, rules: Sequence[tuple[bool, Arcs]]
) -> tuple[sparse.csr_array, list[int]]:
    """With a state for each start of a rule, which remembers how its last arc was reached."""
    forbidden = {path for only, path in rules if not only}
    required: dict[Arcs, set[int]] = defaultdict(set)
    starts: set[Arcs] = set()
    for only, path in rules:
        for length in range(1, len(path)):
            starts.add(path[:length])
            if only:
                required[path[:length]].add(path[length])
    longer = sorted(start for start in starts if len(start) > 1)
    states = {start: turns.shape[0] + number for number, start in enumerate(longer)}

    old = turns.tocoo()
    kept = ~np.isin(old.row, [start[0] for start in starts])
    new = []
    for start in starts:
        histories = [start[at:] for at in range(len(start))]
        for arc, cost in _row(turns, start[-1]).items():
            if not any(
                (*h, arc) in forbidden or arc not in required.get(h, [arc]) for h in histories
            ):
                state = next((states[(*h, arc)] for h in histories if (*h, arc) in states), arc)
                new.append((states.get(start, start[0]), state, cost))
    edges = np.vstack(
        [np.column_stack([old.row, old.col, old.data])[kept], np.reshape(new, (-1, 3))]
    )
    size = turns.shape[0] + len(longer)
    matrix = sparse.csr_array((edges[:, 2], edges[:, :2].T.astype(int)), (size, size))
    return matrix, [start[-1] for start in longer]


def _row(turns: sparse.csr_array, arc: int) -> dict[int, float]:
    row = slice(*turns.indptr[arc : arc + 2])
    return dict(zip(turns.indices[row].tolist(), turns.data[row].tolist(), strict=True))
