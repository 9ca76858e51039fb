"""A part of the map to be drawn. It is larger than its box, so a drag has only to move it."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from commute.apps.places.atlas.plane import XY, Bounds, Points
from commute.model.context import Position
from ui.screen.map.viewport import Viewport

MARGIN = 0.4  # of the box, on each side
SLACK = 0.15  # how far the view may stray, as a share of the box, before a new sheet is drawn
MAX_PIXELS = 4096  # a texture's side


@dataclass(frozen=True)
class Sheet:
    """Everything that the picture depends on."""

    centre: XY
    size: tuple[int, int]  # in pixels
    units_per_dp: float
    scale: float  # pixels to a dp
    night: bool
    moving: bool
    route: tuple[Position, ...]
    markers: tuple[Position, ...]
    revision: str

    @classmethod
    def size_for(cls, viewport: Viewport, scale: float) -> tuple[int, int]:
        box, grown = viewport.box, scale * (1 + 2 * MARGIN)
        width, height = (min(2 * round(n * grown / 2), MAX_PIXELS) for n in (box.width, box.height))
        return width, height

    @property
    def units_per_pixel(self) -> float:
        return self.units_per_dp / self.scale

    @property
    def bounds(self) -> Bounds:
        (x, y), (across, up) = self.centre, (n / 2 * self.units_per_pixel for n in self.size)
        return x - across, y - up, x + across, y + up

    def pixels(self, points: ArrayLike) -> Points:
        offsets = (np.asarray(points) - self.centre) * (1, -1) / self.units_per_pixel
        return np.asarray(offsets + np.divide(self.size, 2))

    def serves_for(self, wanted: Self) -> bool:
        strayed = np.abs(self.pixels(wanted.centre) / self.size - 0.5).max() * (1 + 2 * MARGIN)
        return bool(
            strayed < SLACK
            and math.isclose(self.units_per_dp, wanted.units_per_dp, rel_tol=1e-3)
            and self == replace(wanted, centre=self.centre, units_per_dp=self.units_per_dp)
        )
