"""Everything that a screen shows. A screen draws a View and decides nothing."""

from dataclasses import dataclass
from typing import Literal

from commute.model.map import MapView

Page = Literal[
    "home", "listening", "thinking", "choices", "question", "playing", "queue", "browse", "help",
    "phone", "confirm", "call", "messages", "message", "passage", "map",
]  # fmt: skip
Repeat = Literal["off", "all", "one"]


@dataclass(frozen=True)
class Row:
    """A line of a list. Touching it sends `Touched(target)`."""

    target: str
    title: str
    subtitle: str = ""  # tells rows of the same title apart: "Album · The Beatles"
    icon: str = ""  # a Choice's kind, or another name in `ui.screen.controls.ICONS`
    matched: frozenset[str] = frozenset()  # words of the title and subtitle to make stand out


@dataclass(frozen=True)
class Card:
    """The one thing that a page is about, such as who is calling."""

    icon: str
    title: str
    subtitle: str = ""
    body: str = ""


@dataclass(frozen=True)
class Passage:
    """One screenful of a section of the manual. Never given while the car moves."""

    text: str  # paragraphs, separated by newlines
    page: int | None = None
    picture: str = ""  # the path of a PNG of the printed page
    pictured: bool = False  # the View's parts are those of the picture, from top to bottom


@dataclass(frozen=True)
class NowPlaying:
    title: str
    artist: str
    album: str
    position_s: float
    duration_s: float
    paused: bool
    shuffle: bool
    repeat: Repeat


@dataclass(frozen=True)
class View:
    page: Page = "home"
    title: str = ""
    heard: str = ""
    notice: str = ""  # a passing message: "Playing Hey Jude", "That is not in your library"
    hint: str = ""  # a quiet standing line, such as the setting that would allow typing
    rows: tuple[Row, ...] = ()  # at most four: longer lists come a page at a time
    part: int = 1  # of a list or a passage that fills several screens
    parts: int = 1
    card: Card | None = None
    passage: Passage | None = None
    map: MapView | None = None
    answer: str = ""  # to a question about the map
    behind: Page | None = None  # while listening or thinking, the page that is kept to point at
    controls: tuple[str, ...] = ()  # buttons beside the rows, by target: see `dialog.pages`
    focus: str = ""  # the target of the row or control that the select button would press
    pointed: str = ""  # the target that was touched while speaking
    guarded: bool = False  # for a moment a press does nothing, since it may be a double one
    listening: bool = False  # the microphone is open; after a question, the page stays "choices"
    level: float = 0.0  # the microphone while listening, 0 to 1
    playing: NowPlaying | None = None
    volume: int = 50
    muted: bool = False
    call_muted: bool = False
    moving: bool = True
    can_type: bool = False
    night: bool = False
    occluded: bool = False  # a study has blanked the screen
    ready: bool = False  # the recogniser is loaded; a request made sooner waits for it
    faults: tuple[str, ...] = ()  # standing problems: "No microphone"
