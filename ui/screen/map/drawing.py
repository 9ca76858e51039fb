"""A picture drawn with cairo, from whole arrays of points at a time."""

from collections.abc import Sequence
from ctypes import CDLL, Structure, byref, c_double, c_int, c_void_p
from functools import cache
from typing import Any

import numpy as np

from commute.apps.places.atlas.plane import Points
from ui.screen import pango
from ui.screen.lettering import TEXT_FONT
from ui.screen.theme import Colour

_ROUND = 1  # cairo's number for that cap, and for that join
_MOVE_TO, _LINE_TO = 0, 1
_STEP = np.dtype([("kind", "i4"), ("length", "i4"), ("unused", "f8"), ("point", "f8", 2)])
_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the arguments after the context
    "cairo_append_path": (c_void_p,),
    "cairo_fill": (),
    "cairo_identity_matrix": (),
    "cairo_paint": (),
    "cairo_rotate": (c_double,),
    "cairo_set_line_cap": (c_int,),
    "cairo_set_line_join": (c_int,),
    "cairo_set_line_width": (c_double,),
    "cairo_stroke": (),
    "cairo_stroke_preserve": (),
    "cairo_translate": (c_double, c_double),
    "pango_cairo_layout_path": (c_void_p,),
}


class _Path(Structure):
    _fields_ = (("status", c_int), ("data", c_void_p), ("count", c_int))


class Drawing:
    """A context manager, for one thread. Lengths are in pixels, from the top left corner."""

    def __init__(self, width: int, height: int, background: Colour) -> None:
        self._c = c = _library()
        self.pixels = np.empty((height, width, 4), np.uint8)  # BGRA
        self._surface = c.cairo_image_surface_create_for_data(
            self.pixels.ctypes.data, pango.FORMAT_ARGB32, width, height, 4 * width
        )
        self._cairo = c.cairo_create(self._surface)
        self._context = c.pango_font_map_create_context(c.pango_cairo_font_map_get_default())
        self._layout = c.pango_layout_new(self._context)
        c.cairo_set_line_cap(self._cairo, _ROUND)
        c.cairo_set_line_join(self._cairo, _ROUND)
        self._colour(background)
        c.cairo_paint(self._cairo)

    def __enter__(self) -> "Drawing":
        return self

    def __exit__(self, *_: object) -> None:
        self._c.g_object_unref(self._layout)
        self._c.g_object_unref(self._context)
        self._c.cairo_destroy(self._cairo)
        self._c.cairo_surface_destroy(self._surface)

    def fill(self, points: Points, counts: Sequence[int], colour: Colour) -> None:
        """`counts` are the numbers of points in each outline."""
        self._trace(points, counts)
        self._colour(colour)
        self._c.cairo_fill(self._cairo)

    def stroke(self, points: Points, counts: Sequence[int], colour: Colour, width: float) -> None:
        self._trace(points, counts)
        self._stroke(colour, width)

    def set_words(self, words: str, size: float, bold: bool, room: float) -> tuple[int, int]:
        """Lays them out for `write`, on two lines at most, and gives their width and height."""
        c, layout, encoded = self._c, self._layout, words.encode(errors="replace")
        styles = c.pango_attr_list_new()
        c.pango_attr_list_insert(styles, c.pango_attr_family_new(TEXT_FONT))
        c.pango_attr_list_insert(styles, c.pango_attr_size_new_absolute(int(size * pango.SCALE)))
        if bold:
            c.pango_attr_list_insert(styles, c.pango_attr_weight_new(pango.BOLD))
        c.pango_layout_set_attributes(layout, styles)
        c.pango_attr_list_unref(styles)
        c.pango_layout_set_width(layout, int(room * pango.SCALE))
        c.pango_layout_set_height(layout, -2)
        c.pango_layout_set_ellipsize(layout, pango.ELLIPSIZE["end"])
        c.pango_layout_set_alignment(layout, pango.ALIGN["centre"])
        c.pango_layout_set_text(layout, encoded, len(encoded))
        return self._extent.width, self._extent.height

    def write(self, x: float, y: float, angle: float, colour: Colour, halo: Colour) -> None:
        """Centred there."""
        c, cairo, extent = self._c, self._cairo, self._extent
        corner = -extent.x - extent.width // 2, -extent.height // 2
        c.cairo_translate(cairo, round(x), round(y))
        c.cairo_rotate(cairo, angle)
        c.cairo_move_to(cairo, *corner)
        c.pango_cairo_layout_path(cairo, self._layout)
        self._colour(halo)
        c.cairo_set_line_width(cairo, 3.5)
        c.cairo_stroke_preserve(cairo)
        self._colour(colour)
        c.cairo_fill(cairo)
        c.cairo_identity_matrix(cairo)

    @property
    def _extent(self) -> pango.Rectangle:
        extent = pango.Rectangle()
        self._c.pango_layout_get_pixel_extents(self._layout, None, extent)
        return extent

    def _trace(self, points: Points, counts: Sequence[int]) -> None:
        steps = np.zeros(len(points), _STEP)
        steps["kind"], steps["length"] = _LINE_TO, 2
        steps["point"] = points.clip(-1e6, 1e6)  # cairo's numbers have 24 bits before the point
        steps["kind"][np.cumsum([0, *counts[:-1]])] = _MOVE_TO
        self._c.cairo_append_path(self._cairo, byref(_Path(0, steps.ctypes.data, 2 * len(steps))))

    def _stroke(self, colour: Colour, width: float) -> None:
        self._colour(colour)
        self._c.cairo_set_line_width(self._cairo, width)
        self._c.cairo_stroke(self._cairo)

    def _colour(self, colour: Colour) -> None:
        self._c.cairo_set_source_rgb(self._cairo, *(n / 255 for n in colour))


@cache
def _library() -> CDLL:
    library = pango.load()
    for name, arguments in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = None, (c_void_p, *arguments)
    return library
