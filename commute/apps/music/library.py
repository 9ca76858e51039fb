"""The user's music: what can be found, what to play for it, and what they tend to play."""

import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock

from commute.apps.music.grouping.songs import song_key
from commute.apps.music.names import fold, sort_form
from commute.apps.music.records import Habit, Item, Outcome, Recording, Report, Track
from commute.apps.music.scan import Scan, is_missing
from commute.apps.music.shelf import ARTIST, Shelf
from commute.apps.music.titles import versions_of
from commute.model.errors import CommuteError
from commute.model.result import Choice, Kind
from commute.store.database import Database
from commute.store.disk import writing

__all__ = ["Habit", "Item", "Library", "Outcome", "Report", "Track"]

_SCHEMA = """CREATE TABLE IF NOT EXISTS music_habits (
    key TEXT PRIMARY KEY, played DEFAULT 0, chosen DEFAULT 0, cancelled DEFAULT 0, last_used)"""


class Library:
    """Safe from any thread, and while another process adds to it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._shelf = Shelf(database)
        self._lock = FileLock(f"{database.path}.music.lock", mode=0o600)
        database.define(_SCHEMA)

    @property
    def revision(self) -> str:
        """Changes when `items` does, and is never the same in two databases. One cheap query."""
        return self._shelf.revision

    def add(
        self, paths: Iterable[Path | str], on_file: Callable[[Path], None] = lambda path: None
    ) -> Report:
        """Read folders, audio files, playlists and tables, or whatever has changed in them."""
        with self._writing():
            scan = Scan(self._shelf, on_file)
            for path in paths:
                scan.add(_absolute(path))
            with _collector_paused():
                return scan.finish()

    def remove(self, path: Path | str) -> int:
        """Forget the files at or under a path, and say how many. Their history is kept."""
        top = _absolute(path)
        with self._writing():
            files = [file for file in self._shelf.stamps() if file.is_relative_to(top)]
            folders = [folder for folder in self._shelf.folders() if folder.is_relative_to(top)]
            if not files and not folders:
                raise CommuteError(f"Nothing in the library came from {top}.")
            self._shelf.remove(files)
            for folder in folders:
                self._shelf.remove_folder(folder)
            self._shelf.regroup()
        return len(files)

    def sources(self) -> list[Path]:
        """The folders that were added, and the files that were added by themselves."""
        folders = self._shelf.folders()
        alone = (file for file in self._shelf.stamps() if set(folders).isdisjoint(file.parents))
        return sorted([*folders, *alone])

    def missing_drives(self) -> list[Path]:
        """The folders that were added and are not there now. Their music stays findable."""
        return list(filter(is_missing, self._shelf.folders()))

    def items(self) -> Iterator[Item]:
        return self._shelf.items("ORDER BY key")

    def find(self, keys: Iterable[str]) -> list[Item]:
        """Those that are in the library, in the same order."""
        return [item for key in keys for item in self._shelf.items("WHERE key = ?", key)]

    def named(self, kind: Kind, name: str) -> list[Item]:
        """Those with this name, or with this name and then an aside such as "(Remastered)"."""
        start = sort_form(name)
        near = "WHERE kind = ? AND sort >= ? AND sort < ? LIMIT 500"
        found = self._shelf.items(near, kind, start, f"{start}!")
        return [item for item in found if fold(name) in (fold(item.name), fold(item.plain))]

    def albums_by(self, artist: str) -> list[Item]:
        return list(self._shelf.items(f"WHERE kind = 'album' AND {ARTIST} = ?", artist))

    def count(self, kind: Kind) -> int:
        return self._shelf.count(kind)

    def browse(self, kind: Kind, offset: int, limit: int) -> list[Choice]:
        """A page of one kind of item, in the order of `names.sort_form`."""
        page = "SELECT rowid FROM music_items WHERE kind = ? ORDER BY sort, rowid LIMIT ? OFFSET ?"
        return self._choices(f"WHERE rowid IN ({page}) ORDER BY sort, rowid", kind, limit, offset)

    def tracks(self, key: str, version: str = "") -> list[Track]:
        """What to queue for an item; nothing if it has left the library.

        With a `version`, only the songs that have it, or the usual queue if none has.
        """
        queue = self._shelf.queue(key)
        if key.startswith("track:"):
            queue = _best(_in_version(queue, version) or queue)
        elif version:
            songs = map(self._shelf.queue, dict.fromkeys(map(song_key, queue)))
            queue = [r for takes in songs for r in _best(_in_version(takes, version))] or queue
        return [_track(recording) for recording in queue]

    def record(self, key: str, outcome: Outcome) -> None:
        counts = [int(outcome == field) for field in Habit._fields]
        self._database.write(
            """INSERT INTO music_habits VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET played = played + excluded.played,
                   chosen = chosen + excluded.chosen,
                   cancelled = cancelled + excluded.cancelled,
                   last_used = coalesce(excluded.last_used, last_used)""",
            key,
            *counts,
            None if outcome == "cancelled" else time.time(),
        )

    def habits(self) -> dict[str, Habit]:
        rows = self._database.rows("SELECT key, played, chosen, cancelled FROM music_habits")
        return {key: Habit(*counts) for key, *counts in rows}

    def recent(self, count: int) -> list[Choice]:
        return self._used("last_used DESC", count)

    def frequent(self, count: int) -> list[Choice]:
        return self._used("played + chosen - cancelled DESC, last_used DESC", count)

    def _writing(self) -> AbstractContextManager[object]:
        with writing(self._database.path.parent):
            return self._lock.acquire()

    def _used(self, order: str, count: int) -> list[Choice]:
        used = "JOIN music_habits USING (key) WHERE last_used NOT NULL"
        return self._choices(f"{used} ORDER BY {order} LIMIT ?", count)

    def _choices(self, clause: str, *values: object) -> list[Choice]:
        items = self._shelf.items(clause, *values)
        return [Choice(item.key, item.kind, item.name, item.artist) for item in items]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Grouping keeps millions of small objects alive, which the collector would walk in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _absolute(path: Path | str) -> Path:
    """Links are kept: one to a drive must still name that drive when it is away."""
    return Path(os.path.normpath(Path(path).expanduser().absolute()))


def _in_version(recordings: list[Recording], version: str) -> list[Recording]:
    return [r for r in recordings if fold(version) in map(fold, versions_of(r.title, r.album))]


def _best(recordings: list[Recording]) -> list[Recording]:
    """The first whose file is at hand, or else the first."""
    return ([r for r in recordings if r.path and os.access(r.path, os.R_OK)] or recordings)[:1]


def _track(recording: Recording) -> Track:
    return Track(
        song_key(recording),
        recording.title,
        recording.artist,
        recording.album,
        Path(os.fsdecode(recording.path)) if recording.path else None,
        recording.duration_s,
        recording.gain_db,
    )
