"""Everything that the dialog can ask for. What comes of it returns as an Event."""

from dataclasses import dataclass
from typing import Literal

from commute.model.context import Context
from commute.model.events import Timer
from commute.model.listing import Source, Span
from commute.model.map import MapEffect
from commute.model.phone import PhoneEffect
from commute.model.result import Choice, Decision
from commute.model.view import Repeat

Earcon = Literal["listening", "done", "failed", "ring", "message"]
Outcome = Literal["played", "chosen", "cancelled"]


@dataclass(frozen=True)
class Listen:
    """Open the microphone. While the button is `held`, silence does not close it."""

    turn: int
    context: Context
    held: bool = False
    after_prompt: bool = False  # what came just before was the unit's own voice


@dataclass(frozen=True)
class Reconsider:
    """The driver has pointed or drawn: understand what is being said in this context instead."""

    turn: int
    context: Context


@dataclass(frozen=True)
class AwaitSilence:
    """The press was a tap, so the end of speech closes the microphone."""


@dataclass(frozen=True)
class FinishListening:
    """Close the microphone once the word under way has ended."""


@dataclass(frozen=True)
class Interrupt:
    """Stop listening and speaking, and give up on what was heard."""


@dataclass(frozen=True)
class Understand:
    turn: int
    context: Context
    text: str


@dataclass(frozen=True)
class SpeakSample:
    """Say a request aloud, and recognise that sound as if the driver had made it."""

    turn: int
    context: Context
    text: str


@dataclass(frozen=True)
class Judge:
    """Find out how the exchange is going, now that this turn has been taken up."""

    turn: int
    heard: str
    decision: Decision


@dataclass(frozen=True)
class Learn:
    """What came of the latest exchange."""

    outcome: Literal["succeeded", "failed"]


@dataclass(frozen=True)
class Prompt:
    """Words to say. `names` fill the gaps of `template`; `brief` does without them."""

    brief: str
    template: str = ""
    names: tuple[str, ...] = ()
    needed: bool = False  # the screen may not show it, so it is said even with prompts off

    @property
    def text(self) -> str:
        return self.template.format(*self.names) or self.brief


@dataclass(frozen=True)
class Say:
    turn: int
    prompt: Prompt


@dataclass(frozen=True)
class Chime:
    earcon: Earcon


@dataclass(frozen=True)
class Duck:
    ducked: bool


@dataclass(frozen=True)
class Hold:
    """Stop the music where it is for a call, or let it go on. A pause is left as it was."""

    held: bool


@dataclass(frozen=True)
class SetVolume:
    volume: int
    muted: bool


@dataclass(frozen=True)
class StartTimer:
    """Replaces the running timer of the same name."""

    timer: Timer
    seconds: float


@dataclass(frozen=True)
class Fetch:
    ticket: int
    source: Source
    start: int
    span: Span | None


@dataclass(frozen=True)
class FetchPicture:
    key: str  # of a passage


@dataclass(frozen=True)
class Start:
    """Play a choice, now or `queued` after this track. With no choice, play anything."""

    turn: int
    choice: Choice | None
    shuffle: bool = False
    queued: bool = False


@dataclass(frozen=True)
class Undo:
    """Put back what the `Start` of this turn replaced."""

    turn: int


@dataclass(frozen=True)
class Record:
    key: str
    outcome: Outcome


@dataclass(frozen=True)
class SetPaused:
    paused: bool


@dataclass(frozen=True)
class Skip:
    tracks: int


@dataclass(frozen=True)
class Seek:
    seconds: float
    relative: bool = False


@dataclass(frozen=True)
class SetShuffle:
    shuffle: bool


@dataclass(frozen=True)
class SetRepeat:
    repeat: Repeat


Transport = SetPaused | Skip | Seek | SetShuffle | SetRepeat
MusicEffect = Start | Undo | Record | Hold | Transport
HearingEffect = Listen | Reconsider | AwaitSilence | FinishListening | Understand | Judge | Learn
ContentEffect = Fetch | FetchPicture | MapEffect
Effect = (
    HearingEffect | MusicEffect | ContentEffect | PhoneEffect
    | Interrupt | SpeakSample | Say | Chime | Duck | SetVolume | StartTimer
)  # fmt: skip
