"""Everything that can happen to the unit."""

from dataclasses import dataclass
from typing import Literal

Button = Literal[
    "talk", "cancel", "up", "down", "select",
    "play_pause", "next", "previous", "volume_up", "volume_down",
]  # fmt: skip


@dataclass(frozen=True)
class Pressed:
    button: Button


@dataclass(frozen=True)
class Released:
    button: Button


@dataclass(frozen=True)
class Touched:
    """A tap on a row or a control of the View."""

    target: str


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Sought:
    position_s: float


Event = Pressed | Released | Touched | Typed | Sought
