"""What a request is understood to mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal[
    "track", "album", "artist", "genre", "playlist",
    "contact", "number", "message", "passage", "place",
]  # fmt: skip
Decision = Literal["act", "choose", "confirm", "reject"]
Slots = Mapping[str, int | bool | str]
Details = Mapping[str, Any]  # JSON values, which a result shows beside its own keys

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
    details: Details = field(default_factory=dict, hash=False)  # such as a contact's `number`


@dataclass(frozen=True)
class Meaning:
    """One interpretation of a request."""

    intent: str
    choice: Choice | None = None
    slots: Slots = field(default_factory=dict)
    probability: float = 1.0
    answer: str = ""  # in words, to be shown and spoken
    question: str = ""  # about what is missing, when the request is understood in part
    details: Details = field(default_factory=dict)  # such as a place request's `goal`
    scores: Mapping[str, float] = field(default_factory=dict, compare=False)  # by stage


@dataclass(frozen=True)
class Result:
    """An intent, its best choices, and whether to act on the first without asking.

    `heard` is empty when there was no speech. A rejected `play` asked for music that the library
    lacks, and likewise for the other apps; a rejected `none` was not for the car.
    """

    heard: str
    intent: str
    decision: Decision
    choices: tuple[Choice, ...] = ()
    slots: Slots = field(default_factory=dict)
    elapsed_ms: float = 0.0
    answer: str = ""
    question: str = ""  # comes with the decision "choose"
    details: Details = field(default_factory=dict)
    meanings: tuple[Meaning, ...] = field(default=(), compare=False)  # all of them, best first
