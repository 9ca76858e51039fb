"""What a request is understood to mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["track", "album", "artist", "genre", "playlist"]
Decision = Literal["act", "choose", "confirm", "reject"]

MAX_CHOICES = 4


@dataclass(frozen=True)
class Choice:
    """One thing that the driver may have meant."""

    key: str  # names the item to its app, and survives a rescan
    kind: Kind
    name: str
    artist: str = ""
    version: str = ""  # the recording that was asked for, such as "live"; empty for the usual one
    probability: float = 1.0
    matched: frozenset[str] = frozenset()  # those of (name + " " + artist).split() that were said
    scores: Mapping[str, float] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Context:
    """What surrounds a request."""

    shown: tuple[Choice, ...] = ()  # the rows on the screen, which can be asked for by name


@dataclass(frozen=True)
class Result:
    """An intent, its best choices, and whether to act on the first without asking.

    `heard` is empty when there was no speech. A rejected `play` asked for music that the library
    lacks; a rejected `none` was not for the car.
    """

    heard: str
    intent: str
    decision: Decision
    choices: tuple[Choice, ...] = ()
    slots: Mapping[str, int | bool | str] = field(default_factory=dict)
    elapsed_ms: float = 0.0
