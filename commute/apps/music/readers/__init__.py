"""One reader for each sort of file. Each raises OSError or ValueError for a file it cannot use."""

from dataclasses import dataclass, field

from commute.apps.music.records import Playlist, Recording


@dataclass
class Contents:
    recordings: list[Recording] = field(default_factory=list)
    playlists: list[Playlist] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # with parts of a file that is otherwise good
