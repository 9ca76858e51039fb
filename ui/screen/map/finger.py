"""Turns a touch on the map into a tap, a stroke or a drag. Nothing here needs a window."""

import math
import time
from dataclasses import dataclass, field, replace

from commute.model.context import Position
from commute.model.map import Drawn, Looked, MapInput, MapView
from ui.screen.map.viewport import Viewport

TAP_DP = 12  # a finger that strays less has not moved
MOST_POINTS = 400


@dataclass
class Finger:
    viewport: Viewport  # as it was when the finger came down
    drawing: bool
    touched: Position | None = None  # the place whose name or marker it came down on
    _trail: list[tuple[float, float, float]] = field(default_factory=list)
    _has_moved: bool = False

    def move(self, x: float, y: float) -> None:
        if len(self._trail) >= MOST_POINTS:
            del self._trail[1::2]
        self._trail.append((x, y, time.monotonic()))
        self._has_moved |= math.dist(self._trail[0][:2], (x, y)) > TAP_DP

    def event(self, moving: bool) -> MapInput | None:
        """What it would be if the finger lifted now. A drag while the car moves is nothing."""
        (x, y, down), (last_x, last_y, _) = self._trail[0], self._trail[-1]
        if not self._has_moved:
            return Drawn(((*(self.touched or self.viewport.position(x, y)), down),))
        if moving:
            return None
        if self.drawing:
            return Drawn(tuple((*self.viewport.position(x, y), at) for x, y, at in self._trail))
        return Looked(self.viewport.dragged(last_x - x, last_y - y))

    def under_way(self, view: MapView, moving: bool) -> MapView:
        """The view as it is to be shown meanwhile. The map holds still under a finger."""
        view, event = replace(view, camera=self.viewport.camera), self.event(moving)
        return view.after(event, moving) if event and self._has_moved else view
