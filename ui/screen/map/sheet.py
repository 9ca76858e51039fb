"""A picture of the map that is larger than its box, so that a drag has only to move it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from commute.apps.places.atlas.atlas import Atlas, Bounds
from commute.apps.places.atlas.plane import XY, Points, project, stretch
from commute.apps.places.atlas.records import Place
from commute.model.context import Position
from ui.screen.map.drawing import Drawing
from ui.screen.map.style import AREAS, EDGED, LINES, STYLES
from ui.screen.map.viewport import Viewport

MARGIN = 0.4  # of the box, on each side
SLACK = 0.15  # how far the view may stray, as a share of the box, before a new sheet is drawn
MAX_PIXELS = 4096  # a texture's side
MOST_LABELS = 400
_USUAL_DP = 330  # across which a span shows the usual amount of detail
_ROUTE_DP, _DOT_DP, _NAME_DP, _AIR_DP, _REPEAT_DP = 7, 7, 130, 9, 320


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


def draw(atlas: Atlas, sheet: Sheet) -> NDArray[np.uint8]:
    """Rows of BGRA, from the top."""
    style, scale = STYLES[sheet.night], sheet.scale
    metres_per_dp = sheet.units_per_dp / stretch(sheet.centre[1])
    span_m = float(_USUAL_DP * metres_per_dp)
    layers = {
        layer: (sheet.pixels(points), counts)
        for layer, (points, counts) in atlas.scenery(sheet.bounds, span_m).items()
    }
    widths = {
        layer: scale * min(max(metres / metres_per_dp, least), most)
        for layer, (metres, least, most) in LINES.items()
        if layer in layers
    }
    with Drawing(*sheet.size, style.land) as drawing:
        for layer in filter(layers.__contains__, AREAS):
            drawing.fill(*layers[layer], style.layers[layer])
        for layer in filter(layers.__contains__, EDGED if style.edge != style.land else ()):
            drawing.stroke(*layers[layer], style.edge, widths[layer] + 1.5 * scale)
        for layer, width in widths.items():
            drawing.stroke(*layers[layer], style.layers[layer], width)
        if len(sheet.route) > 1:
            route = sheet.pixels(project(sheet.route)), [len(sheet.route)]
            drawing.stroke(*route, style.theme.surface, (_ROUTE_DP + 4) * scale)
            drawing.stroke(*route, style.theme.accent, _ROUTE_DP * scale)
        names = _Names(drawing, sheet)
        # A driver is shown fewer names, and larger.
        for place in atlas.prominent(sheet.bounds, span_m * (1 + sheet.moving), MOST_LABELS):
            names.add(place)
    pixels = drawing.pixels
    # What is dragged in from beyond the sheet repeats its edge.
    pixels[[0, -1], :, :3] = pixels[:, [0, -1], :3] = style.land[::-1]
    return pixels


class _Names:
    """Each is written only where it leaves room round those before it."""

    def __init__(self, drawing: Drawing, sheet: Sheet) -> None:
        self._drawing, self._sheet, self._style = drawing, sheet, STYLES[sheet.night]
        self._size = (20 if sheet.moving else 15) * sheet.scale
        self._taken: list[shapely.Geometry] = []

    def add(self, place: Place) -> None:
        style, scale = self._style, self._sheet.scale
        x, y = point = self._sheet.pixels(place.point)
        if place.sort == "street":
            width, height = self._drawing.set_words(place.name, self._size - scale, False, 1e4)
            for x, y, angle in self._straights(place, width):
                self._write(x, y, angle, width, height, style.theme.muted)
        elif place.sort == "district":
            size = self._drawing.set_words(place.name, 1.1 * self._size, True, 2 * _NAME_DP * scale)
            self._write(x, y, 0, *size, style.theme.muted)
        else:
            width, height = self._drawing.set_words(place.name, self._size, False, _NAME_DP * scale)
            dot = np.array([point, point]), [2]
            is_clear = not shapely.dwithin(shapely.Point(point), self._taken, 4 * scale).any()
            if is_clear and self._write(
                x, y + height / 2 + 5 * scale, 0, width, height, style.theme.text
            ):
                self._drawing.stroke(*dot, style.land, (_DOT_DP + 3) * scale)
                self._drawing.stroke(*dot, style.venue, _DOT_DP * scale)
                self._taken.append(shapely.Point(point))

    def _write(
        self, x: float, y: float, angle: float, width: float, height: float, colour: tuple[int, ...]
    ) -> bool:
        corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
        corners = (corners.real * width + 1j * corners.imag * height) * np.exp(1j * angle)
        outline = shapely.Polygon(np.column_stack([x + corners.real, y + corners.imag]))
        if shapely.dwithin(outline, self._taken, _AIR_DP * self._sheet.scale).any():
            return False
        self._taken.append(outline)
        self._drawing.write(x, y, angle, colour, self._style.land)
        return True

    def _straights(self, street: Place, width: float) -> Iterator[tuple[float, float, float]]:
        """The middles and slopes of its straight stretches that the name fits, well apart."""
        sheet = self._sheet
        shown = shapely.clip_by_rect(street.shape, *sheet.bounds).simplify(4 * sheet.units_per_dp)
        stretches = [
            (complex(*a), complex(*b))
            for part in shapely.get_parts(shown)
            for a, b in pairwise(sheet.pixels(shapely.get_coordinates(part)))
        ]
        middles: list[complex] = []
        for start, end in sorted(stretches, key=lambda ends: -abs(ends[1] - ends[0])):
            middle, step = (start + end) / 2, end - start
            is_apart = all(abs(middle - other) > _REPEAT_DP * sheet.scale for other in middles)
            if abs(step) > 0.8 * width and is_apart:
                middles.append(middle)
                yield middle.real, middle.imag, math.atan(step.imag / (step.real or 1e-9))
