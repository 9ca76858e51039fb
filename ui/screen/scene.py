"""A screenful as plain shapes, with the places that can be touched."""

from dataclasses import dataclass, field
from typing import Literal

from ui.screen.theme import ICON, RADIUS, Colour, Theme

Align = Literal["left", "centre", "right"]
Cut = Literal["start", "middle", "end"]

FOCUS_RING = 4


@dataclass(frozen=True)
class Box:
    """A rectangle in dp, measured from the top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    # Each cut gives the piece of that size, and then the rest.

    def cut_left(self, width: float) -> "tuple[Box, Box]":
        piece = Box(self.x, self.y, width, self.height)
        return piece, Box(piece.right, self.y, self.width - width, self.height)

    def cut_right(self, width: float) -> "tuple[Box, Box]":
        rest, piece = self.cut_left(self.width - width)
        return piece, rest

    def cut_top(self, height: float) -> "tuple[Box, Box]":
        piece = Box(self.x, self.y, self.width, height)
        return piece, Box(self.x, piece.bottom, self.width, self.height - height)

    def cut_bottom(self, height: float) -> "tuple[Box, Box]":
        rest, piece = self.cut_top(self.height - height)
        return piece, rest

    def columns(self, count: int) -> "list[Box]":
        width = self.width / count
        return [Box(self.x + n * width, self.y, width, self.height) for n in range(count)]

    def rows(self, count: int) -> "list[Box]":
        height = self.height / count
        return [Box(self.x, self.y + n * height, self.width, height) for n in range(count)]


@dataclass(frozen=True)
class Panel:
    box: Box
    colour: Colour
    radius: float = RADIUS

    def inner(self, rings: int, colour: Colour | None = None) -> "Panel":
        """What is left of the panel inside so many focus rings."""
        by = rings * FOCUS_RING
        return Panel(self.box.inset(by, by), colour or self.colour, self.radius - by)


@dataclass(frozen=True)
class Text:
    """Words centred on the box's height, and cut with an ellipsis where they do not fit."""

    box: Box
    words: str
    size: float
    colour: Colour
    align: Align = "left"
    bold: bool = False
    lines: int = 1
    cut: Cut = "end"
    matched: frozenset[str] = frozenset()
    matched_colour: Colour = (0, 0, 0)
    prose: bool = False  # paragraphs from the top of the box down, on as many lines as fit


@dataclass(frozen=True)
class Icon:
    box: Box
    name: str  # in Material Design Icons
    colour: Colour
    size: float = ICON


@dataclass(frozen=True)
class Picture:
    """An image file, as large as fits in the box: all of it, or a band from side to side."""

    box: Box
    path: str
    down: float | None = None  # where the band is, from 0 at the top to 1 at the bottom


Shape = Panel | Text | Icon | Picture


@dataclass(frozen=True)
class Target:
    box: Box
    name: str


@dataclass
class Scene:
    """Shapes from back to front, on the theme's background.

    `focus` and `pressed` name the targets to mark.
    """

    theme: Theme
    focus: str = ""
    pressed: str = ""
    shapes: list[Shape] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    map: Box | None = None  # where the map goes, beneath the shapes

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)

    def button(self, name: str, box: Box, face: Panel) -> None:
        """Make all of `box` touchable, and draw its face, ringed if it has the focus."""
        self.targets.append(Target(box, name))
        theme = self.theme
        if name not in (self.focus, self.pressed):
            self.add(face)
        elif face.colour in theme.fills:  # a ring of the same colour would not show
            self.add(face.inner(0, theme.text), face.inner(1, theme.background), face.inner(2))
        else:
            inside = theme.selected if name == self.pressed else face.colour
            self.add(face.inner(0, theme.accent), face.inner(1, inside))

    def target_at(self, x: float, y: float) -> Target | None:
        return next((target for target in self.targets if target.box.contains(x, y)), None)
