"""What surrounds a request."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from commute.model.result import Choice, Kind, Result

Position = tuple[float, float]  # latitude, longitude
Stroke = tuple[tuple[float, float, float], ...]  # latitude, longitude, seconds; a tap is one point
MENTIONED = 0.3  # the salience of what was just spoken of; a touch has more than half

Replies = Literal["mix", "templates", "dictation"]


@dataclass(frozen=True)
class Message:
    sender: str  # a contact's name, or else a number
    text: str
    number: str = ""


@dataclass(frozen=True)
class Context:
    shown: tuple[Choice, ...] = ()  # the rows on the screen, which can be asked for by name
    # What "this" or "her" may mean, likeliest first. One with no key is known only by its name.
    salient: tuple[Choice, ...] = ()
    before: Result | None = None  # the last turn, if this one may follow it up
    reply_to: Message | None = None
    replies: Replies = "mix"
    strokes: tuple[Stroke, ...] = ()
    position: Position | None = None
    time: datetime | None = None  # local; None is now
    moving: bool = False

    @property
    def touched(self) -> Choice | None:
        return next((choice for choice in self.salient if choice.probability > 0.5), None)

    def most_salient(self, *kinds: Kind) -> Choice | None:
        return next((choice for choice in self.salient if choice.kind in kinds), None)

    def after(self, result: Result) -> Self:
        """The context of the next turn of the same exchange."""
        asked = result.decision in ("choose", "confirm")
        settled = result.choices[:1] if result.decision in ("act", "confirm") else ()
        mentioned = (replace(choice, probability=MENTIONED) for choice in settled)
        shown = result.choices if asked else ()
        return replace(self, shown=shown, salient=(*mentioned, *self.salient), before=result)
