"""All that the dialog knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from commute.model.context import Message, Position
from commute.model.effects import Effect, Prompt
from commute.model.events import MotionSource
from commute.model.listing import Listing, Source, Span
from commute.model.map import MapView
from commute.model.phone import Call, Dial, RetryMessage, SendFailed, SendMessage, Unsent
from commute.model.result import Choice, Result
from commute.model.view import NowPlaying, Page

# "sampling" is listening to one of the demo's samples, for which no microphone is needed.
Phase = Literal["idle", "asking", "listening", "sampling", "thinking"]
Grip = Literal["up", "pressed", "held"]

DEFAULT_VOLUME = 50


@dataclass(frozen=True)
class Rules:
    """What is fixed while the unit runs."""

    motion_source: MotionSource = "none"
    theme: Literal["auto", "day", "night"] = "auto"
    demo: bool = False  # with a switch for motion, and rows that work the pretend phone
    samples: tuple[str, ...] = ()  # requests to offer on the home page


@dataclass(frozen=True)
class Letter:
    """A message that has arrived."""

    message: Message
    opened: bool = False


@dataclass(frozen=True)
class Proposal:
    """What would reach another person, and so waits for a confirmation."""

    order: Dial | SendMessage | RetryMessage
    name: str  # or else the number
    detail: str = ""  # which of their numbers, or why the last try failed
    text: str = ""


@dataclass(frozen=True)
class Place:
    """A page, and how far the driver has got in it."""

    page: Page
    title: str = ""
    source: Source | None = None  # where its listing is fetched from
    span: Span | None = None
    start: int = 0
    listing: Listing | None = None  # None until it has been fetched
    focus: str = ""
    result: Result | None = None  # that it asks about, or shows
    proposal: Proposal | None = None
    letter: Letter | None = None  # that it shows, or asks for the reply to
    picture: str = ""  # the path of the printed page of its passage
    pictured: bool = False  # which is shown in place of the text

    @property
    def reply_to(self) -> Message | None:
        """Whose reply is whatever the driver says here."""
        letter = self.letter
        return letter.message if letter and letter.opened and letter.message.number else None

    @property
    def asks_which(self) -> bool:
        return self.page in ("choices", "map") and self.listing is not None


@dataclass(frozen=True)
class Act:
    """What was done without asking, for as long as it can be taken back."""

    turn: int
    result: Result


HOME = Place("home", "How can I help?", "suggested")


@dataclass(frozen=True)
class State:
    rules: Rules = Rules()
    trail: tuple[Place, ...] = (HOME,)  # home first, and last the page that is shown
    ticket: int = 0  # of the one listing that is still wanted
    guarded: bool = False  # a press this soon may be the second half of a double one

    turn: int = 0  # of the one request whose results are still wanted
    phase: Phase = "idle"
    grip: Grip = "up"  # on the talk button
    follow_ups: int = 0  # times that the microphone has reopened since the driver last asked
    failures: int = 0
    act: Act | None = None
    level: float = 0.0
    heard: str = ""
    notice: str = ""
    last_prompt: Prompt | None = None
    speaking: bool = False

    before: Result | None = None  # what was last done, for as long as it can be followed up
    attention: tuple[Choice, ...] = ()  # touched or mentioned, with fading probabilities
    pointed: str = ""  # the target that was touched in this turn

    map: MapView = field(default_factory=MapView)
    map_centre: Position | None = None  # None while there is no map

    playing: NowPlaying | None = None
    queue_index: int = 0
    volume: int = DEFAULT_VOLUME
    muted: bool = False
    focus_taken: bool = False

    call: Call | None = None
    call_muted: bool = False
    inbox: tuple[Letter, ...] = ()  # newest first
    unsent: tuple[Unsent, ...] = ()
    news: tuple[Letter | SendFailed, ...] = ()  # to be announced once the driver is free

    moving: bool = True
    night_by_clock: bool = False
    night_by_sensor: bool | None = None
    voice_allowed: bool = True
    occluded: bool = False
    ready: bool = False
    faults: Mapping[str, str] = field(default_factory=dict)

    effects: tuple[Effect, ...] = ()  # gathered during a step, and handed over at its end

    @property
    def place(self) -> Place:
        return self.trail[-1]

    @property
    def attending(self) -> bool:
        """Whether a request that the driver began is under way, so that a touch only points."""
        return self.phase not in ("idle", "asking") and not self.follow_ups

    @property
    def has_map(self) -> bool:
        return self.map_centre is not None

    @property
    def ducked(self) -> bool:
        return self.phase != "idle" or self.focus_taken

    def at(self, place: Place) -> "State":
        return replace(self, trail=(*self.trail[:-1], place))

    def emit(self, *effects: Effect) -> "State":
        return replace(self, effects=self.effects + effects)
