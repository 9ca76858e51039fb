"""The names on a sheet. Each is written only where it leaves room round those before it."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from shapely import Geometry

from commute.apps.places.atlas.plane import project
from commute.apps.places.atlas.records import Place
from commute.model.context import Position
from ui.screen.map.drawing import Drawing
from ui.screen.map.sheet import Sheet
from ui.screen.map.style import STYLES

# In dp.
SIZE, MOVING_SIZE = 20, 24
WIDTH, AIR, DOT, MARKER = 170, 10, 8, 10
REPEAT = 380  # between two labels of one street


class Labels:
    def __init__(self, drawing: Drawing, sheet: Sheet) -> None:
        self.venues: list[tuple[Geometry, Position]] = []  # each one's name and dot, in pixels
        self._drawing, self._sheet, self._style = drawing, sheet, STYLES[sheet.night]
        self._size = (MOVING_SIZE if sheet.moving else SIZE) * sheet.scale
        self._taken = [
            shapely.Point(sheet.pixels(project(marker))).buffer(MARKER * sheet.scale)
            for marker in sheet.markers
        ]
        if len(sheet.route) > 1:
            self._taken.append(shapely.LineString(sheet.pixels(project(sheet.route))))

    def add(self, place: Place) -> None:
        scale, (x, y) = self._sheet.scale, self._sheet.pixels(place.point)
        if place.sort == "street":
            size = self._drawing.set_words(place.name, self._size - scale, False, 1e4)
            for middle, angle in self._straights(place, size[0]):
                self._write(middle, angle, *size)
        elif place.sort == "district":
            size = self._drawing.set_words(place.name, 1.1 * self._size, True, 2 * WIDTH * scale)
            self._write(complex(x, y), 0, *size)
        elif self._is_clear(dot := shapely.Point(x, y), DOT):
            width, height = self._drawing.set_words(place.name, self._size, False, WIDTH * scale)
            offset = height / 2 + 5 * scale
            if any(self._write(complex(x, y + by), 0, width, height) for by in (offset, -offset)):
                for colour, wider in (self._style.land, 3), (self._style.venue, 0):
                    self._drawing.stroke(np.array([(x, y)] * 2), [2], colour, (DOT + wider) * scale)
                self._taken[-1] = self._taken[-1].union(dot)
                self.venues.append((self._taken[-1], place.position))

    def _write(self, middle: complex, angle: float, width: float, height: float) -> bool:
        corners = np.array([-1, 1, 1, -1]) * width + 1j * np.array([-1, -1, 1, 1]) * height
        corners = middle + corners / 2 * np.exp(1j * angle)
        if not self._is_clear(outline := shapely.Polygon(np.c_[corners.real, corners.imag]), AIR):
            return False
        self._taken.append(outline)
        self._drawing.write(
            middle.real, middle.imag, angle, self._style.theme.muted, self._style.land
        )
        return True

    def _is_clear(self, shape: Geometry, air: float) -> bool:
        return not shapely.dwithin(shape, self._taken, air * self._sheet.scale).any()

    def _straights(self, street: Place, width: float) -> Iterator[tuple[complex, float]]:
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
            is_apart = all(abs(middle - other) > REPEAT * sheet.scale for other in middles)
            if abs(step) > 0.8 * width and is_apart:
                middles.append(middle)
                yield middle, math.atan(step.imag / (step.real or 1e-9))
