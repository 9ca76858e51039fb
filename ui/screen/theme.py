"""Colours and sizes. Lengths are in dp: the screen is always at least 800 by 480 of them."""

from dataclasses import dataclass

Colour = tuple[int, ...]  # red, green and blue, 0 to 255

MIN_WIDTH, MIN_HEIGHT = 800, 480

# Modelled on Android for Cars.
TARGET = 76
PRIMARY_TEXT = 32
SECONDARY_TEXT = 24

HEADLINE_TEXT = 40
LETTER_WIDTH = 0.56  # the usual one in bold, against the size of the text
ICON = 40
FACE = 68  # what is drawn of a button; its target is larger
GAP = 4
ROW_GAP = 8
MARGIN = 16
RADIUS = 20


def _rgb(digits: str) -> Colour:
    return tuple(bytes.fromhex(digits))


VINYL, GROOVE = _rgb("14181f"), _rgb("2c333f")


@dataclass(frozen=True)
class Theme:
    """`text`, `muted`, `accent` and `warning` have a contrast of 4.5:1 on the first three."""

    background: Colour
    surface: Colour
    selected: Colour
    track: Colour
    halo: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    warning: Colour
    accept: Colour  # these two are fills, as `accent` is, under `on_accent`
    refuse: Colour
    covers: tuple[Colour, ...]  # stand in for album art

    @property
    def fills(self) -> tuple[Colour, ...]:
        return self.accent, self.accept, self.refuse


DAY = Theme(
    background=_rgb("e9edf3"),
    surface=_rgb("ffffff"),
    selected=_rgb("d6e5fb"),
    track=_rgb("c0c9d6"),
    halo=_rgb("9dbff0"),
    text=_rgb("11161d"),
    muted=_rgb("4a5565"),
    accent=_rgb("0a55bf"),
    on_accent=_rgb("ffffff"),
    warning=_rgb("8a4300"),
    accept=_rgb("13733a"),
    refuse=_rgb("b3261e"),
    covers=tuple(map(_rgb, ["8fb8f0", "7fcfbd", "f0b48a", "b9a3ea", "ee9fb3", "86c8e3"])),
)

NIGHT = Theme(
    background=_rgb("0b0e13"),
    surface=_rgb("1a1f28"),
    selected=_rgb("1e3350"),
    track=_rgb("39424f"),
    halo=_rgb("36598a"),
    text=_rgb("e9edf3"),
    muted=_rgb("a3aebd"),
    accent=_rgb("82bbff"),
    on_accent=_rgb("07203f"),
    warning=_rgb("f5c26b"),
    accept=_rgb("6fd597"),
    refuse=_rgb("f79a90"),
    covers=tuple(map(_rgb, ["3562a8", "22796b", "a85a3c", "634ba6", "9c4160", "27708f"])),
)
