"""The quickest way between two points, by A*."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, product
from operator import sub
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.ops import substring

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.network import NEVER_S, Mode
from commute.apps.places.atlas.plane import XY, Points, metres, steps_m

SNAPS_M = (60, 250, 1000)  # how far to look for a road
HASTE = (
    1.02  # a route may take this many times as long as the quickest, which spares most searching
)

DETOUR = 20  # a road that is to be avoided counts as so many times slower

Avoidable = Literal["motorways", "tolls"]

_START = -1  # in place of the state before the first


@dataclass(frozen=True)
class Route:
    seconds: float
    line: Points
    roads: tuple[int, ...]
    unavoided: tuple[Avoidable, ...] = ()

    @property
    def metres(self) -> float:
        return float(steps_m(self.line).sum())


@dataclass(frozen=True)
class _Stand:
    """Somewhere along an arc."""

    arc: int
    share: float  # of the arc that is behind


class Router:
    def __init__(self, atlas: Atlas, mode: Mode, avoiding: Sequence[Avoidable] = ()) -> None:
        self._atlas, self._segments, self._graph = atlas, atlas.segments, atlas.graphs[mode]
        self._avoided = {what: self._having(what) for what in avoiding}  # by segment

    def through(self, points: Sequence[XY]) -> Route | None:
        """None if the map has no way, or no road near one of the points."""
        legs = []
        for number, (start, end) in enumerate(pairwise(points)):
            if not (leg := self._leg(start, end, may_be_on_motorway=not number)):
                return None
            legs.append(leg)
        return Route(
            sum(leg.seconds for leg in legs),
            np.concatenate([leg.line for leg in legs]),
            tuple(road for leg in legs for road in leg.roads),
            tuple(dict.fromkeys(what for leg in legs for what in leg.unavoided)),
        )

    def _leg(self, start: XY, end: XY, may_be_on_motorway: bool) -> Route | None:
        starts, ends = self._stands(start, may_be_on_motorway), self._stands(end, False)
        if not (starts and ends):
            return None
        for first, last in product(starts, ends):
            if first.arc == last.arc and first.share <= last.share:
                seconds = self._ahead_s(first) - self._ahead_s(last)
                return self._route(seconds, first, last, [first.arc])
        return self._search(starts, ends)

    def _search(self, starts: Sequence[_Stand], ends: Sequence[_Stand]) -> Route | None:
        graph, least_s = self._graph, self._estimator(ends)
        # A view gives plain numbers, several times as fast as its array does.
        heads, costs, columns, rows = (
            graph.heads.data,
            graph.costs.data,
            graph.columns.data,
            graph.rows.data,
        )
        goals = {state: last for last in ends for state in graph.states(last.arc)}
        surcharges = self._surcharges()
        previous: dict[int, int] = {}
        # The estimate, the seconds so far, a state, the one before, and whether the way ends there.
        frontier = [(0.0, self._ahead_s(first), first.arc, _START, False) for first in starts]
        while frontier:
            _, so_far, state, before, has_arrived = heappop(frontier)
            if has_arrived:
                last = goals[state]
                arcs = [last.arc, *map(graph.arc, _trail(previous, before))][::-1]
                first = next(first for first in starts if first.arc == arcs[0])
                seconds = so_far - sum(surcharges.get(s, 0) for s in _trail(previous, before))
                return self._route(seconds, first, last, arcs)
            if state in previous:
                continue
            previous[state] = before
            so_far += surcharges.get(state, 0)
            for turn in range(rows[state], rows[state + 1]):
                after, seconds = columns[turn], so_far + costs[turn]
                if after in goals:
                    arrival = seconds - self._ahead_s(goals[after])
                    heappush(frontier, (arrival, arrival, after, state, True))
                if after not in previous and (left := least_s(heads[after])) < NEVER_S / 2:
                    heappush(frontier, (seconds + left, seconds, after, state, False))
        return None

    def _estimator(self, ends: Sequence[_Stand]) -> Callable[[int], float]:
        """Of the seconds from a junction to the nearer of the ends."""
        graph = self._graph
        entries = [
            graph.beacons[graph.heads[last.arc ^ 1]] - last.share * graph.seconds[last.arc]
            for last in ends
        ]
        goal, beacons = np.max(entries, axis=0).tolist(), graph.beacons.ravel().data
        width = len(goal)
        return cache(lambda at: HASTE * max(map(sub, beacons[at * width : (at + 1) * width], goal)))

    def _having(self, what: Avoidable) -> NDArray[np.bool_]:
        if what == "motorways":
            return self._segments.motorway
        return np.isin(self._segments.roads, list(map(int, self._atlas.summary.tolls)))

    def _surcharges(self) -> dict[int, float]:
        """In seconds, by state."""
        if not self._avoided:
            return {}
        arcs = np.append(np.arange(len(self._graph.seconds)), self._graph.extra)
        states = np.flatnonzero(np.any(list(self._avoided.values()), axis=0)[arcs // 2])
        seconds = (DETOUR - 1) * self._graph.seconds[arcs[states]]
        return dict(zip(states.tolist(), seconds.tolist(), strict=True))

    def _ahead_s(self, stand: _Stand) -> float:
        return float((1 - stand.share) * self._graph.seconds[stand.arc])

    def _route(self, seconds: float, first: _Stand, last: _Stand, arcs: list[int]) -> Route:
        lines = [self._segments.line(arc) for arc in arcs]
        if len(lines) == 1:
            lines = [_part(lines[0], first.share, last.share)]
        else:
            lines[0], lines[-1] = _part(lines[0], first.share, 1), _part(lines[-1], 0, last.share)
        used = np.array(arcs) // 2
        unavoided = tuple(what for what, having in self._avoided.items() if having[used].any())
        roads = tuple(self._segments.roads[used].tolist())
        return Route(seconds, np.concatenate(lines), roads, unavoided)

    def _stands(self, point: XY, on_motorway: bool) -> tuple[_Stand, ...]:
        """On the nearest road, facing each way that it may be travelled."""
        spot, graph = shapely.Point(point), self._graph
        for within_m in SNAPS_M:
            lines = {
                segment: shapely.LineString(self._segments.line(2 * segment))
                for segment in self._atlas.segments_near(point, within_m)
                if graph.connected[segment]
                and (on_motorway or not self._segments.motorway[segment])
            }
            if not lines:
                continue
            segment, line = min(lines.items(), key=lambda pair: pair[1].distance(spot))
            if metres(point, shapely.shortest_line(line, spot).coords[0]) <= within_m:
                share = line.project(spot, normalized=True) if line.length else 0
                stands = _Stand(2 * segment, share), _Stand(2 * segment + 1, 1 - share)
                return tuple(stand for stand in stands if np.isfinite(graph.seconds[stand.arc]))
        return ()


def _trail(previous: dict[int, int], state: int) -> Iterator[int]:
    while state != _START:
        yield state
        state = previous[state]


def _part(line: Points, start: float, end: float) -> Points:
    return np.array(substring(shapely.LineString(line), start, end, normalized=True).coords)
