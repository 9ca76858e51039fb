"""What the library takes in, and what it gives out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from commute.model.result import Kind

Outcome = Literal["played", "chosen", "cancelled"]


class Recording(NamedTuple):
    """One audio file or catalogue row, as the user wrote it."""

    id: int
    title: str
    artist: str = ""
    album: str = ""
    album_artist: str = ""
    genre: str = ""
    year: int | None = None
    popularity: float | None = None
    disc: int = 0
    number: int = 0
    path: bytes | None = None  # a file's name need not be text
    duration_s: float = 0.0
    gain_db: float = 0.0


class Playlist(NamedTuple):
    name: str
    entries: list[int | str]  # a recording's id, or a path that may be another computer's


@dataclass(frozen=True, slots=True)
class Item:
    """One findable thing."""

    key: str  # the same after any rescan, and in any library
    kind: Kind
    name: str  # as the user's content spells it
    plain: str  # the name without guests, version or edition, but with any subtitle
    artist: str = ""  # of a track or an album
    albums: tuple[str, ...] = ()  # of a track, in any version; the most popular first
    guests: tuple[str, ...] = ()  # featured on a track, or contributing to a compilation
    genres: tuple[str, ...] = ()  # the commonest first
    years: tuple[int, ...] = ()  # ascending
    versions: tuple[str, ...] = ()  # of a track, such as "live" or "Tiësto remix"
    popularities: tuple[float | None, ...] = ()  # from 0 to 100, one for each song
    automatic: bool = False  # a year, a decade or a genre's decade: not named by the user


@dataclass(frozen=True)
class Track:
    """One entry of a queue."""

    key: str  # of the track item that this is a recording of
    title: str
    artist: str = ""
    album: str = ""
    path: Path | None = None  # None for a catalogue row with no file
    duration_s: float = 0.0  # 0 when unknown
    gain_db: float = 0.0  # ReplayGain


class Habit(NamedTuple):
    played: int = 0
    chosen: int = 0
    cancelled: int = 0


class Problem(NamedTuple):
    path: Path
    reason: str


@dataclass
class Report:
    """What adding did. The counts are of files, but for `tracks`, the library's total."""

    read: int = 0
    unchanged: int = 0
    removed: int = 0
    tracks: int = 0
    problems: list[Problem] = field(default_factory=list)
    failed: list[Path] = field(default_factory=list)  # named paths that could not be used at all
