"""The map's colours and widths: quiet, so that the route and the markers stand out."""

from dataclasses import dataclass

from commute.apps.places.atlas.records import Layer
from ui.screen.theme import DAY, NIGHT, Colour, Theme

AREAS: tuple[Layer, ...] = ("green", "water", "building")  # from the bottom up, as are these
# The width of each on the ground in metres, and its least and greatest on the screen in dp.
LINES: dict[Layer, tuple[float, float, float]] = {
    "river": (6, 1, 4), "path": (1.5, 1, 2), "rail": (2.5, 1, 2), "lane": (4, 1, 8),
    "street": (8, 1, 16), "main": (12, 2, 20), "motorway": (14, 2.5, 22),
}  # fmt: skip
EDGED: tuple[Layer, ...] = ("lane", "street", "main", "motorway")


@dataclass(frozen=True)
class Style:
    theme: Theme
    land: Colour
    edge: Colour
    venue: Colour
    layers: dict[Layer, Colour]


def _style(theme: Theme, colours: str) -> Style:
    land, edge, venue, *layers = (tuple(bytes.fromhex(digits)) for digits in colours.split())
    return Style(theme, land, edge, venue, dict(zip((*AREAS, *LINES), layers, strict=True)))


# fmt: off
STYLES = {
    #                   land   edge   venue  green  water  house  river  path   rail
    False: _style(DAY, "eceee9 d0d4d6 7b8798 d3e6cc bfdcf2 e1e2de bfdcf2 d6d8d3 b9bec7 "
                       "ffffff ffffff fff6dc fbe0ad"),
    True: _style(NIGHT, "151a22 151a22 7f8ca0 16251f 122a42 1c222c 122a42 232a35 3a4250 "
                        "272f3b 313a48 465163 5f5a4d"),
}
# fmt: on
