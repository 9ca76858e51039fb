"""The quickest way between two points, by Dijkstra's method."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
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
_FIRST_PACE = {"car": 0.15, "bicycle": 0.4, "foot": 1.2}  # seconds for a straight metre
_LONGEST_S = 1e6


@dataclass(frozen=True)
class Route:
    seconds: float
    line: Points
    roads: tuple[int, ...]

    @property
    def metres(self) -> float:
        return float(steps_m(self.line).sum())


@dataclass(frozen=True)
class _Stand:
    """Somewhere along an arc."""

    arc: int
    share: float  # of the arc that is behind


@dataclass(frozen=True)
class _Search:
    limit_s: float
    seconds: NDArray[Any]  # by state, from the end of the first arc to the end of that one
    previous: NDArray[Any]


class Router:
    """For one request. It keeps its searches, so more routes from one place cost little."""

    def __init__(self, atlas: Atlas, mode: Mode) -> None:
        self._atlas, self._mode = atlas, mode
        self._segments = Segments.load(atlas.folder / "segments")
        self._graph = Graph.load(atlas.folder / mode)
        self._searches: dict[int, _Search] = {}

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
        # A search ends at the end of an arc, which may be well past the destination.
        slack_s = max(self._graph.seconds[stand.arc] for stand in ends)
        limit_s = 120 + _FIRST_PACE[self._mode] * metres(start, end)
        while limit_s < _LONGEST_S:
            ways = [self._way(a, b, limit_s + slack_s) for a in starts for b in ends]
            seconds, first, last, state = min(ways, key=lambda way: way[0])
            if seconds <= limit_s:
                return self._trace(seconds, first, last, state)
            limit_s *= 4
        return None

    def _way(
        self, first: _Stand, last: _Stand, limit_s: float
    ) -> tuple[float, _Stand, _Stand, int]:
        """Its seconds, its two ends, and the state from which its last arc is entered."""
        graph = self._graph
        if first.arc == last.arc and first.share <= last.share:
            return float((last.share - first.share) * graph.seconds[first.arc]), first, last, -1
        search = self._search(first.arc, limit_s)
        if first.arc == last.arc:  # just behind, so round the block
            turns = graph.turns[:, [last.arc]].tocoo()
            entries = zip(search.seconds[turns.row] + turns.data, turns.row, strict=True)
        else:
            states = graph.states(last.arc)
            entries = zip(search.seconds[states], search.previous[states], strict=True)
        seconds, state = min(entries, default=(math.inf, -1))
        seconds += (1 - first.share) * graph.seconds[first.arc]
        return float(seconds - (1 - last.share) * graph.seconds[last.arc]), first, last, int(state)

    def _search(self, arc: int, limit_s: float) -> _Search:
        if arc not in self._searches or self._searches[arc].limit_s < limit_s:
            limit_s *= 1.5  # the next destination may be a little further
            found = dijkstra(self._graph.turns, True, arc, True, limit=limit_s)
            self._searches[arc] = _Search(limit_s, *found)
        return self._searches[arc]

    def _trace(self, seconds: float, first: _Stand, last: _Stand, state: int) -> Route:
        arcs = [last.arc]
        while state >= 0:
            arcs.append(self._graph.arc(state))
            state = int(self._searches[first.arc].previous[state])
        arcs.reverse()
        lines = [self._segments.line(arc) for arc in arcs]
        if len(lines) == 1:
            lines = [_part(lines[0], first.share, last.share)]
        else:
            lines[0], lines[-1] = _part(lines[0], first.share, 1), _part(lines[-1], 0, last.share)
        roads = self._segments.roads[np.array(arcs) // 2]
        return Route(seconds, np.concatenate(lines), tuple(roads.tolist()))

    def _stands(self, point: XY, on_motorway: bool) -> list[_Stand]:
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
                return [stand for stand in stands if np.isfinite(graph.seconds[stand.arc])]
        return []


def _part(line: Points, start: float, end: float) -> Points:
    return np.array(substring(shapely.LineString(line), start, end, normalized=True).coords)
