"""The quickest way between two points, by Dijkstra's method."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra
from shapely.ops import substring

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.network import Graph, Mode, Segments
from commute.apps.places.atlas.plane import XY, Points, metres, steps_m

SNAPS_M = (60, 250, 1000)  # how far to look for a road
_FIRST_PACE = {"car": 0.14, "bicycle": 0.4, "foot": 1.2}  # seconds for a straight metre
_LONGEST_S = 1e6


@dataclass(frozen=True)
class Route:
    seconds: float
    line: Points
    roads: tuple[int, ...]

    @property
    def metres(self) -> float:
        return float(steps_m(self.line).sum())


@dataclass(frozen=True, order=True)
class _Stand:
    """Somewhere along an arc."""

    arc: int
    share: float  # of the arc that is behind


@dataclass(frozen=True)
class _Search:
    limit_s: float
    entered_from: dict[int, _Stand]  # by each state that the first turn leads to
    seconds: NDArray[Any]  # by state, to the end of its arc
    previous: NDArray[Any]


class Router:
    """For one request. It keeps its searches, so more routes from one place cost little."""

    def __init__(self, atlas: Atlas, mode: Mode) -> None:
        self._atlas, self._mode = atlas, mode
        self._segments = Segments.load(atlas.folder / "segments")
        self._graph = Graph.load(atlas.folder / mode)
        self._searches: dict[tuple[_Stand, ...], _Search] = {}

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
        )

    def _leg(self, start: XY, end: XY, may_be_on_motorway: bool) -> Route | None:
        starts, ends = self._stands(start, may_be_on_motorway), self._stands(end, False)
        if not (starts and ends):
            return None
        arc_s = self._graph.seconds
        for first, last in product(starts, ends):
            if first.arc == last.arc and first.share <= last.share:
                seconds = (last.share - first.share) * arc_s[first.arc]
                return self._route(float(seconds), first, last, [first.arc])
        # A search reaches the end of an arc, which may be well past the destination.
        slack_s = max(arc_s[last.arc] for last in ends)
        limit_s = 60 + _FIRST_PACE[self._mode] * metres(start, end)
        while limit_s < _LONGEST_S:
            search = self._search(starts, limit_s + slack_s)
            seconds, state, last = min(
                (search.seconds[state] - (1 - last.share) * arc_s[last.arc], state, last)
                for last in ends
                for state in self._graph.states(last.arc)
            )
            if seconds <= limit_s:
                states = [state]
                while (previous := int(search.previous[states[-1]])) != self._graph.source:
                    states.append(previous)
                first = search.entered_from[states[-1]]
                arcs = [first.arc, *map(self._graph.arc, reversed(states))]
                return self._route(float(seconds), first, last, arcs)
            limit_s *= 2.5
        return None

    def _search(self, starts: tuple[_Stand, ...], limit_s: float) -> _Search:
        if starts not in self._searches or self._searches[starts].limit_s < limit_s:
            graph = self._graph
            turns = sorted(
                (cost + (1 - first.share) * graph.seconds[first.arc], state, first)
                for first in starts
                for state, cost in graph.turns_from(first.arc).items()
            )[::-1]  # so that the cheaper of two ways into a state is kept
            limit_s *= 1.2  # the next destination may be a little further
            matrix = graph.starting({state: cost for cost, state, _ in turns})
            found = dijkstra(matrix, indices=graph.source, return_predecessors=True, limit=limit_s)
            entered_from = {state: first for _, state, first in turns}
            self._searches[starts] = _Search(limit_s, entered_from, *found)
        return self._searches[starts]

    def _route(self, seconds: float, first: _Stand, last: _Stand, arcs: list[int]) -> Route:
        lines = [self._segments.line(arc) for arc in arcs]
        if len(lines) == 1:
            lines = [_part(lines[0], first.share, last.share)]
        else:
            lines[0], lines[-1] = _part(lines[0], first.share, 1), _part(lines[-1], 0, last.share)
        roads = self._segments.roads[np.array(arcs) // 2]
        return Route(seconds, np.concatenate(lines), tuple(roads.tolist()))

    def _stands(self, point: XY, on_motorway: bool) -> tuple[_Stand, ...]:
        """On the nearest road, facing each way that it may be travelled."""
        spot, graph = shapely.Point(point), self._graph
        for within_m in SNAPS_M:
            lines = {
                segment: shapely.LineString(self._segments.line(2 * segment))
                for segment in self._atlas.segments(point, within_m)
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


def _part(line: Points, start: float, end: float) -> Points:
    return np.array(substring(shapely.LineString(line), start, end, normalized=True).coords)
