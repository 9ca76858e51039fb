"""Text and icons as pixels: shaped in any script, in whichever installed font has the letters.

Styles are given to Pango as ranges, never as markup, so a name is always drawn as it is written.
"""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distribution
from typing import Any

import numpy as np
from fonticon_mdi7 import MDI7
from numpy.typing import NDArray

from ui.screen import pango
from ui.screen.scene import Cut, Icon, Text
from ui.screen.theme import Colour

TEXT_FONT = b"Roboto, Noto Sans, sans-serif"
ICON_FONT = b"Material Design Icons"
HALF_CAPITAL = 0.355  # of Roboto's size
MAX_CHARACTERS = 240  # more than any box shows; a tag can hold megabytes
MAX_PROSE = 1000
MIN_USED_WIDTH = 0.7


@dataclass(frozen=True)
class Sprite:
    pixels: NDArray[np.uint8]  # (rows from the top, columns, RGBA)
    x: float  # from the left of the shape's box, in pixels
    y: float  # from its top
    missing_letters: int  # those that no installed font has


class Lettering:
    """Use it from one thread."""

    def __init__(self) -> None:
        self._c = c = pango.load()
        fonts = distribution("kivy").locate_file("kivy/data/fonts")
        for file in fonts / "Roboto-Regular.ttf", fonts / "Roboto-Bold.ttf", MDI7.__font_file__:
            c.FcConfigAppFontAddFile(None, str(file).encode())
        self._context = c.pango_font_map_create_context(c.pango_cairo_font_map_get_default())
        options = c.cairo_font_options_create()
        c.cairo_font_options_set_antialias(options, pango.ANTIALIAS_GRAY)
        c.cairo_font_options_set_hint_style(options, pango.HINT_STYLE_SLIGHT)
        c.pango_cairo_context_set_font_options(self._context, options)

    def text(self, text: Text, scale: float) -> Sprite:
        c, size, room = self._c, text.size * scale, text.box.width * scale
        if text.prose:
            paragraphs = filter(None, map(_plain, text.words[:MAX_PROSE].splitlines()))
            with self._paragraph(text, "\n".join(paragraphs), scale) as layout:
                return self._paint(layout, text.colour, 0, 0)
        with self._paragraph(text, self.fitted(text, scale), scale) as layout:
            extent = self._extents(layout)[1]
            # Fallback fonts differ in height, so the first baseline is placed and not the top.
            later_lines = extent.height * (1 - 1 / c.pango_layout_get_line_count(layout))
            baseline = (text.box.height * scale - later_lines) / 2 + HALF_CAPITAL * size
            left = (room - extent.width) * pango.ALIGN[text.align] / 2 - extent.x
            top = baseline - c.pango_layout_get_baseline(layout) / pango.SCALE
            return self._paint(layout, text.colour, left, top)

    def icon(self, icon: Icon, scale: float) -> Sprite:
        letter = getattr(MDI7, icon.name).removeprefix("mdi7.").encode()
        with self._layout(letter, ICON_FONT, icon.size * scale, []) as layout:
            extent = self._extents(layout)[1]
            left = (icon.box.width * scale - extent.width) / 2
            top = (icon.box.height * scale - extent.height) / 2
            return self._paint(layout, icon.colour, left, top)

    def fitted(self, text: Text, scale: float) -> str:
        """The words to draw. They are cut between words unless that would waste much of the box,
        in which case they are left whole for Pango to cut between letters."""
        whole = _one_line(text.words)
        for words in whole, *_shortenings(whole, text.cut):
            with self._paragraph(text, words, scale) as layout:
                if not self._c.pango_layout_is_ellipsized(layout):
                    used = self._extents(layout)[1].width / (text.box.width * scale)
                    return words if used >= MIN_USED_WIDTH else whole
        return whole

    @contextmanager
    def _paragraph(self, text: Text, words: str, scale: float) -> Iterator[int]:
        c, encoded = self._c, words.encode(errors="replace")
        styles = self._styles(text, encoded)
        with self._layout(encoded, TEXT_FONT, text.size * scale, styles) as layout:
            c.pango_layout_set_width(layout, int(text.box.width * scale * pango.SCALE))
            height = int(text.box.height * scale * pango.SCALE) if text.prose else -text.lines
            c.pango_layout_set_height(layout, height)  # negative: a number of lines
            c.pango_layout_set_wrap(layout, pango.WRAP_WORD_CHAR)
            c.pango_layout_set_ellipsize(layout, pango.ELLIPSIZE[text.cut])
            c.pango_layout_set_alignment(layout, pango.ALIGN[text.align])
            yield layout

    def _styles(self, text: Text, words: bytes) -> list[Any]:
        c = self._c
        styles = [c.pango_attr_weight_new(pango.BOLD)] if text.bold else []
        for word in re.finditer(rb"[^ ]+", words):
            if word[0].decode().strip("…") in text.matched:
                colour = c.pango_attr_foreground_new(*(257 * n for n in text.matched_colour))
                for style in colour, c.pango_attr_weight_new(pango.BOLD):
                    style.contents.start, style.contents.end = word.span()
                    styles.append(style)
        return styles

    @contextmanager
    def _layout(self, words: bytes, font: bytes, size: float, styles: list[Any]) -> Iterator[int]:
        c = self._c
        layout, attributes = c.pango_layout_new(self._context), c.pango_attr_list_new()
        face = (
            c.pango_attr_family_new(font),
            c.pango_attr_size_new_absolute(int(size * pango.SCALE)),
        )
        for style in *face, *styles:
            c.pango_attr_list_insert(attributes, style)  # which now owns the style
        c.pango_layout_set_attributes(layout, attributes)
        c.pango_attr_list_unref(attributes)
        c.pango_layout_set_text(layout, words, len(words))
        try:
            yield layout
        finally:
            c.g_object_unref(layout)

    def _extents(self, layout: int) -> tuple[pango.Rectangle, pango.Rectangle]:
        """What the ink covers, and what the lines take up."""
        ink, logical = pango.Rectangle(), pango.Rectangle()
        self._c.pango_layout_get_pixel_extents(layout, ink, logical)
        return ink, logical

    def _paint(self, layout: int, colour: Colour, left: float, top: float) -> Sprite:
        c, ink = self._c, self._extents(layout)[0]
        width, height = ink.width + 2, ink.height + 2  # smoothing can spill over by a pixel
        painted = np.zeros((height, width, 4), np.uint8)
        surface = c.cairo_image_surface_create_for_data(
            painted.ctypes.data, pango.FORMAT_ARGB32, width, height, 4 * width
        )
        cairo = c.cairo_create(surface)
        c.cairo_set_source_rgb(cairo, *(n / 255 for n in colour))
        c.cairo_move_to(cairo, 1 - ink.x, 1 - ink.y)
        c.pango_cairo_show_layout(cairo, layout)
        c.cairo_destroy(cairo)
        c.cairo_surface_destroy(surface)
        missing = c.pango_layout_get_unknown_glyphs_count(layout)
        return Sprite(_straight_rgba(painted), left + ink.x - 1, top + ink.y - 1, missing)


def _one_line(words: str) -> str:
    if len(words) > MAX_CHARACTERS:
        words = words[: MAX_CHARACTERS // 2] + words[-MAX_CHARACTERS // 2 :]
    return _plain(words)


def _plain(words: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", words).strip()


def _shortenings(text: str, cut: Cut) -> Iterator[str]:
    """The text with one word fewer each time: "a b c d", then "a b c…", "a b…" and "a…"."""
    words = text.split(" ")
    for kept in range(len(words) - 1, 0, -1):
        from_end = {"start": kept, "middle": math.ceil(kept * 2 / 3), "end": 0}[cut]
        head, tail = " ".join(words[: kept - from_end]), words[len(words) - from_end :]
        yield " ".join([head.rstrip(" .,;:·-–&") + "…", *tail])


def _straight_rgba(painted: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Cairo paints BGRA, with the colours multiplied by the alpha."""
    alpha = painted[..., 3:]
    colours = painted[..., 2::-1] * np.uint16(255) // np.maximum(alpha, 1)
    return np.dstack([colours.astype(np.uint8), alpha])
