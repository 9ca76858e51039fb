"""The few calls of Pango, cairo and fontconfig that lettering needs.

Kivy's own labels use one font with no fallback and no bidirectional layout, so they cannot draw
a library's names. Pango's Python bindings would have to be compiled against GObject.
"""

from ctypes import CDLL, POINTER, Structure, c_char_p, c_double, c_int, c_uint, c_void_p
from typing import Any

from commute.model.errors import CommuteError

SCALE = 1024  # Pango's units in a pixel
ALIGN = {"left": 0, "centre": 1, "right": 2}
ELLIPSIZE = {"start": 1, "middle": 2, "end": 3}
WRAP_WORD_CHAR = 2
BOLD = 700
FORMAT_ARGB32 = 0
ANTIALIAS_GRAY = 2
HINT_STYLE_SLIGHT = 2


class Rectangle(Structure):
    _fields_ = (("x", c_int), ("y", c_int), ("width", c_int), ("height", c_int))


class Attribute(Structure):
    """A style for the bytes from `start` to `end` of a layout's text."""

    _fields_ = (("kind", c_void_p), ("start", c_uint), ("end", c_uint))


_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "FcConfigAppFontAddFile": (c_int, c_void_p, c_char_p),
    "cairo_create": (c_void_p, c_void_p),
    "cairo_destroy": (None, c_void_p),
    "cairo_font_options_create": (c_void_p,),
    "cairo_font_options_set_antialias": (None, c_void_p, c_int),
    "cairo_font_options_set_hint_style": (None, c_void_p, c_int),
    "cairo_image_surface_create_for_data": (c_void_p, c_void_p, c_int, c_int, c_int, c_int),
    "cairo_move_to": (None, c_void_p, c_double, c_double),
    "cairo_set_source_rgb": (None, c_void_p, c_double, c_double, c_double),
    "cairo_surface_destroy": (None, c_void_p),
    "g_object_unref": (None, c_void_p),
    "pango_attr_family_new": (POINTER(Attribute), c_char_p),
    "pango_attr_foreground_new": (POINTER(Attribute), c_uint, c_uint, c_uint),
    "pango_attr_list_insert": (None, c_void_p, POINTER(Attribute)),
    "pango_attr_list_new": (c_void_p,),
    "pango_attr_list_unref": (None, c_void_p),
    "pango_attr_size_new_absolute": (POINTER(Attribute), c_int),
    "pango_attr_weight_new": (POINTER(Attribute), c_int),
    "pango_cairo_context_set_font_options": (None, c_void_p, c_void_p),
    "pango_cairo_font_map_get_default": (c_void_p,),
    "pango_cairo_show_layout": (None, c_void_p, c_void_p),
    "pango_font_map_create_context": (c_void_p, c_void_p),
    "pango_layout_get_baseline": (c_int, c_void_p),
    "pango_layout_get_line_count": (c_int, c_void_p),
    "pango_layout_get_pixel_extents": (None, c_void_p, POINTER(Rectangle), POINTER(Rectangle)),
    "pango_layout_get_unknown_glyphs_count": (c_int, c_void_p),
    "pango_layout_is_ellipsized": (c_int, c_void_p),
    "pango_layout_new": (c_void_p, c_void_p),
    "pango_layout_set_alignment": (None, c_void_p, c_int),
    "pango_layout_set_attributes": (None, c_void_p, c_void_p),
    "pango_layout_set_ellipsize": (None, c_void_p, c_int),
    "pango_layout_set_height": (None, c_void_p, c_int),
    "pango_layout_set_text": (None, c_void_p, c_char_p, c_int),
    "pango_layout_set_width": (None, c_void_p, c_int),
    "pango_layout_set_wrap": (None, c_void_p, c_int),
}


def load() -> CDLL:
    """One handle serves for all: a library's symbols include those of its dependencies."""
    try:
        library = CDLL("libpangocairo-1.0.so.0")
    except OSError as error:
        raise CommuteError(
            "The screen needs Pango. Install it with: sudo apt install libpangocairo-1.0-0"
        ) from error
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
