"""Paints a Scene on a Kivy canvas. Import it only once a window is open."""

from kivy.graphics import Canvas, Color, InstructionGroup, Rectangle, SmoothRoundedRectangle
from kivy.graphics.texture import Texture

from ui.screen.lettering import Lettering
from ui.screen.scene import Panel, Shape, Text


class Painter:
    """Keeps the last frame's shapes, so that a frame costs only what changed in it."""

    def __init__(self, canvas: Canvas, lettering: Lettering) -> None:
        self._canvas = canvas
        self._lettering = lettering
        self._drawn: dict[Shape, InstructionGroup] = {}
        self._scale = 0.0
        self._height = 0

    def paint(self, shapes: list[Shape], scale: float, height: int) -> None:
        """`scale` is pixels to a dp, and `height` the window's, as Kivy counts upward."""
        if (scale, height) != (self._scale, self._height):
            self._scale, self._height, self._drawn = scale, height, {}
        if shapes == list(self._drawn):
            return
        self._drawn = {shape: self._drawn.get(shape) or self._draw(shape) for shape in shapes}
        self._canvas.clear()
        for group in self._drawn.values():
            self._canvas.add(group)

    def _draw(self, shape: Shape) -> InstructionGroup:
        group = InstructionGroup()
        if isinstance(shape, Panel):
            group.add(Color(*(n / 255 for n in shape.colour)))
            group.add(self._panel(shape))
            return group
        if isinstance(shape, Text):
            sprite = self._lettering.text(shape, self._scale)
        else:
            sprite = self._lettering.icon(shape, self._scale)
        height, width, _ = sprite.pixels.shape
        texture = Texture.create(size=(width, height), colorfmt="rgba")
        texture.blit_buffer(sprite.pixels[::-1].tobytes(), colorfmt="rgba")
        left = round(shape.box.x * self._scale + sprite.x)
        bottom = self._height - round(shape.box.y * self._scale + sprite.y) - height
        group.add(Color(1, 1, 1))
        group.add(Rectangle(texture=texture, pos=(left, bottom), size=(width, height)))
        return group

    def _panel(self, panel: Panel) -> Rectangle:
        box = panel.box
        left, top, right, bottom = (
            round(edge * self._scale) for edge in (box.x, box.y, box.right, box.bottom)
        )
        place = {"pos": (left, self._height - bottom), "size": (right - left, bottom - top)}
        if not panel.radius:
            return Rectangle(**place)
        return SmoothRoundedRectangle(radius=[panel.radius * self._scale], segments=20, **place)
