"""Everything that a screen shows. A screen draws a View and decides nothing."""

from dataclasses import dataclass
from typing import Literal

Page = Literal["home", "listening", "thinking", "choices", "playing", "queue", "browse", "help"]
Repeat = Literal["off", "all", "one"]


@dataclass(frozen=True)
class Row:
    """A line of a list. Touching it sends `Touched(target)`."""

    target: str
    title: str
    subtitle: str = ""  # tells rows of the same title apart: "Album · The Beatles"
    icon: str = (
        ""  # a Choice's kind, or "recent", "frequent", "browse", "letters", "say", "playing"
    )
    matched: frozenset[str] = frozenset()  # words of the title and subtitle to make stand out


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
    # Buttons beside the rows, by target: "talk", "back", "home", "playing", "queue", "browse",
    # "help", "page_up", "page_down", "previous", "play_pause", "next", "shuffle", "repeat",
    # "rewind", "forward", "volume_down", "volume_up", "motion" (the demo's switch).
    controls: tuple[str, ...] = ()
    focus: str = ""  # the target of the row or control that the select button would press
    listening: bool = False  # the microphone is open; after a question, the page stays "choices"
    level: float = 0.0  # the microphone while listening, 0 to 1
    playing: NowPlaying | None = None
    volume: int = 50
    muted: bool = False
    moving: bool = True
    can_type: bool = False
    night: bool = False
    ready: bool = False  # the recogniser is loaded; a request made sooner waits for it
    faults: tuple[str, ...] = ()  # standing problems: "No microphone"
