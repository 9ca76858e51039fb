"""What goes in after each turn, and what comes out."""

from dataclasses import dataclass, field
from typing import Literal

from commute.model.audio import Audio
from commute.model.result import Decision

Outcome = Literal["succeeded", "failed", "pending"]
OUTCOMES: tuple[Outcome, ...] = ("succeeded", "failed", "pending")


@dataclass(frozen=True)
class Turn:
    text: str  # the driver's part
    decision: Decision  # the unit's
    at: float  # seconds, on any steady clock
    audio: Audio | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Judgement:
    exchange: int  # counted from one
    turns: int  # of that exchange, so far
    outcome: Outcome

    @property
    def is_failing(self) -> bool:
        return self.outcome == "failed"
