"""Paints a Scene on a Kivy canvas. Import it only once a window is open."""

from functools import lru_cache

import numpy as np
from kivy.graphics import Canvas, Color, Rectangle, SmoothRoundedRectangle
from kivy.graphics.texture import Texture

from ui.screen.lettering import Lettering, Sprite
from ui.screen.scene import Icon, Panel, Picture, Shape, Text

# Not an InstructionGroup: its reference cycles keep a texture until a full garbage collection.
Stroke = tuple[Color, Rectangle]

_KEPT = 128  # of each kind of shape: a few pages' worth
_PICTURES_KEPT = 2
_LEAST_BAND = 0.4  # of a picture, so that three bands overlap


class Painter:
    """Keeps recent shapes, so that a frame costs only what is new in it.

    `scale` is pixels to a dp, and `height` is the window's, as Kivy counts upward.
    """

    def __init__(self, canvas: Canvas, lettering: Lettering) -> None:
        self._canvas = canvas
        self._lettering = lettering
        self._shown: list[Stroke] = []
        # Apart, or the level meter's many bars would push out the words, which cost far more.
        self._panel = lru_cache(_KEPT)(_panel)
        self._letters = lru_cache(_KEPT)(self._draw)
        self._picture = lru_cache(_PICTURES_KEPT)(self._draw)

    def paint(self, shapes: list[Shape], scale: float, height: int) -> None:
        kept = {Panel: self._panel, Picture: self._picture}
        strokes = [
            kept.get(type(shape), self._letters)(shape, scale, height)
            for shape in dict.fromkeys(shapes)
        ]
        if strokes != self._shown:
            self._shown = strokes
            self._canvas.clear()
            for colour, figure in strokes:
                self._canvas.add(colour)
                self._canvas.add(figure)

    def _draw(self, shape: Text | Icon | Picture, scale: float, height: int) -> Stroke:
        if isinstance(shape, Text):
            sprite = self._lettering.text(shape, scale)
        elif isinstance(shape, Icon):
            sprite = self._lettering.icon(shape, scale)
        else:
            sprite = _fitted(shape, scale)
        rows, columns, _ = sprite.pixels.shape
        texture = Texture.create(size=(columns, rows), colorfmt="rgba")
        texture.blit_buffer(sprite.pixels[::-1].tobytes(), colorfmt="rgba")
        left = round(shape.box.x * scale + sprite.x)
        bottom = height - round(shape.box.y * scale + sprite.y) - rows
        picture = Rectangle(texture=texture, pos=(left, bottom), size=(columns, rows))
        return Color(1, 1, 1), picture


def _fitted(picture: Picture, scale: float) -> Sprite:
    from PIL import Image, ImageOps

    room = round(picture.box.width * scale), round(picture.box.height * scale)
    try:
        with Image.open(picture.path) as whole:
            part = whole.convert("RGB")
    except OSError:  # it is a cache, which may have been cleared
        return Sprite(np.zeros((1, 1, 4), np.uint8), 0, 0, 0)
    if picture.down is not None:
        band = min(max(_LEAST_BAND * part.height, part.width * room[1] / room[0]), part.height)
        top = picture.down * (part.height - band)
        part = part.crop((0, top, part.width, top + band))
    part = ImageOps.contain(part, room).convert("RGBA")
    return Sprite(np.asarray(part), (room[0] - part.width) / 2, (room[1] - part.height) / 2, 0)


def _panel(panel: Panel, scale: float, height: int) -> Stroke:
    box, colour = panel.box, Color(*(n / 255 for n in panel.colour))
    left, top, right, bottom = (round(n * scale) for n in (box.x, box.y, box.right, box.bottom))
    place = {"pos": (left, height - bottom), "size": (right - left, bottom - top)}
    if not panel.radius:
        return colour, Rectangle(**place)
    radius = [panel.radius * scale]
    return colour, SmoothRoundedRectangle(radius=radius, segments=20, **place)
