"""Everything that can happen to the unit: inputs from outside, and reports from its own parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from commute.model.context import Position
from commute.model.listing import Listing
from commute.model.map import MapInput
from commute.model.phone import MessageArrived, PhoneReport
from commute.model.result import Choice, Result
from commute.model.view import NowPlaying

Button = Literal[
    "talk", "cancel", "up", "down", "select",
    "play_pause", "next", "previous", "volume_up", "volume_down",
]  # fmt: skip
MotionSource = Literal["none", "parked", "can", "socket", "gpsd"]
Timer = Literal[
    "hold", "notice", "undo", "motion", "guard", "lapse", "fade", "exchange", "ring", "news",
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
    """A request from the keyboard, which is refused while the car moves."""

    text: str


@dataclass(frozen=True)
class Said:
    """A request in words that the driver did not type, such as another recogniser's."""

    text: str


@dataclass(frozen=True)
class Commanded:
    """An intent to carry out silently, as from a media remote: `Commanded("pause")`."""

    intent: str
    slots: Mapping[str, int | bool | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sought:
    position_s: float


@dataclass(frozen=True)
class MotionSensed:
    """Counts only when it comes from the source that the settings name, and must be repeated."""

    moving: bool
    source: MotionSource = "socket"


@dataclass(frozen=True)
class LightSensed:
    """Day or night by the car's own sensor. From the first of these on, the clock is ignored."""

    night: bool


@dataclass(frozen=True)
class AudioFocused:
    """Another program has taken the audio focus, which ducks the music, or has given it back."""

    taken: bool


@dataclass(frozen=True)
class VoiceAllowed:
    """Switches the talk button off or on again, as a study's manual condition does."""

    allowed: bool


@dataclass(frozen=True)
class Occluded:
    """Blanks the screen or shows it again, as a study's shutter does."""

    shut: bool


Input = (
    Pressed | Released | Touched | Typed | Said | Commanded | Sought
    | MotionSensed | LightSensed | AudioFocused | VoiceAllowed | Occluded | MapInput
    | MessageArrived
)  # fmt: skip


@dataclass(frozen=True)
class LevelMeasured:
    level: float


@dataclass(frozen=True)
class SpeechEnded:
    """The microphone has closed, and `Understood` will follow."""

    turn: int


@dataclass(frozen=True)
class Understood:
    turn: int
    result: Result


@dataclass(frozen=True)
class Failed:
    """What was asked in this turn could not be done, for a reason that the driver is shown."""

    turn: int
    reason: str


@dataclass(frozen=True)
class Judged:
    """How the exchange was going at this turn."""

    turn: int
    failing: bool


@dataclass(frozen=True)
class Started:
    """The choice made in this turn is under way, or is `queued` to come next."""

    turn: int
    choice: Choice | None
    queued: bool = False


@dataclass(frozen=True)
class PromptEnded:
    turn: int


@dataclass(frozen=True)
class Listed:
    ticket: int
    listing: Listing


@dataclass(frozen=True)
class PlaybackChanged:
    playing: NowPlaying | None
    index: int = 0  # of the track in the queue


@dataclass(frozen=True)
class LibraryChanged:
    """What can be found has changed, and the index has caught up."""


@dataclass(frozen=True)
class MapChanged:
    centre: Position | None  # None when there is no map


@dataclass(frozen=True)
class Navigated:
    """The driver wants to go here."""

    address: str  # "geo:51.5,-0.12"


@dataclass(frozen=True)
class Pictured:
    """The printed page of a passage is in this file."""

    key: str
    path: str


@dataclass(frozen=True)
class Noticed:
    """Something to mention in passing, such as a file that was skipped."""

    text: str


@dataclass(frozen=True)
class FaultChanged:
    part: str
    fault: str  # empty once the part works again


@dataclass(frozen=True)
class ClockRead:
    night: bool


@dataclass(frozen=True)
class Prepared:
    """The recogniser is loaded."""


@dataclass(frozen=True)
class TimerFired:
    timer: Timer


TurnReport = SpeechEnded | Understood | Failed | Judged | PromptEnded  # void once the turn is over
Report = (
    TurnReport | PhoneReport | LevelMeasured | Started | Listed | PlaybackChanged | LibraryChanged
    | MapChanged | Navigated | Pictured | Noticed | FaultChanged | ClockRead | Prepared | TimerFired
)  # fmt: skip

Event = Input | Report
