"""Catalogue tables: a row for each recording, which need not have a file."""

import math
import os
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from commute.apps.music.names import fold, recording_id
from commute.apps.music.readers import Contents, fields
from commute.apps.music.readers.locations import locate
from commute.apps.music.readers.table import Table
from commute.apps.music.records import Playlist, Recording
from lm.textfile import read_text

T = TypeVar("T")

SUFFIXES = {".csv", ".tsv", ".txt", ".tab"}
MAX_BYTES = 256 << 20

_COLUMNS = {
    field: headings.split()
    for field, headings in {
        "title": "title tracktitle trackname songtitle songname song name track",
        "artist": "artist artists artistname artistnames trackartist performer",
        "album": "album albumname albumtitle trackalbumname release",
        "album_artist": "albumartist albumartists albumartistname albumartistnames",
        "genre": "genre genres trackgenre artistgenres playlistgenre",
        "year": "year releaseyear releasedate albumreleasedate trackalbumreleasedate released date",
        "popularity": "popularity trackpopularity",
        "plays": "plays playcount streams",
        "disc": "disc discnumber",
        "number": "tracknumber trackno number track",
        "path": "path file filepath filename location",
        "seconds": "duration durations time length",
        "milliseconds": "durationms trackdurationms",
        "playlist": "playlist playlistname",
    }.items()
}
_BLANK = {"", "-", "n/a", "na", "nan", "null", "none", "unknown", "#n/a"}
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{2,3})*[,.'’\s]\d{3}")
_TOTAL = re.compile(r"(?:grand |sub)?total:?|sum:?", re.IGNORECASE)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_catalogue(path: Path) -> Contents:
    table = Table(read_text(path, MAX_BYTES), _COLUMNS)
    if table.places.get("number") == table.places["title"]:
        del table.places["number"]
    recordings: dict[int, Recording] = {}
    lists: dict[str, Playlist] = {}
    for line, cells in table.rows():
        row = _Row(cells, line, table.problems)
        if recording := row.recording(path):
            recordings[recording.id] = recording
            if name := row.name("playlist"):
                lists.setdefault(fold(name), Playlist(name, [])).entries.append(recording.id)
    if not recordings:
        raise ValueError(table.problems[0] if table.problems else "it has no rows below its header")
    rated = _on_one_scale(list(recordings.values()), "popularity" not in table.places)
    return Contents(rated, list(lists.values()), table.problems)


class _Row:
    """A value that cannot be read is reported and left out; the rest of its row is kept."""

    def __init__(self, cells: dict[str, str], line: int, problems: list[str]) -> None:
        self._cells, self._line, self._problems = cells, line, problems

    def recording(self, table: Path) -> Recording | None:
        if not (title := self.name("title")):
            self._problems.append(f"line {self._line} has no title: skipped")
            return None
        if not self.name("artist") and _TOTAL.fullmatch(title):
            self._problems.append(f"line {self._line} is a total: skipped")
            return None
        return Recording(
            recording_id(str(table), *self._cells.values()),
            title,
            self.name("artist") or self.name("album_artist"),
            self.name("album"),
            self.name("album_artist"),
            self.name("genre"),
            self._value("year", _year),
            self._value("popularity" if "popularity" in self._cells else "plays", _amount),
            self._value("disc", fields.position) or 0,
            self._value("number", fields.position) or 0,
            self._value("path", lambda written: _existing(locate(written, table.parent))),
            self._value("seconds", _seconds) or (self._value("milliseconds", _amount) or 0) / 1000,
        )

    def name(self, field: str) -> str:
        return fields.name(self._cells[field]) if field in self._cells else ""

    def _value(self, field: str, parse: Callable[[str], T]) -> T | None:
        if field not in self._cells or (text := self._cells[field].strip()).lower() in _BLANK:
            return None
        try:
            return parse(text)
        except ValueError:
            self._problems.append(f"line {self._line}: cannot use {text[:80]!r} as its {field}")
            return None


@lru_cache(maxsize=1 << 12)
def _year(text: str) -> int | None:
    if re.fullmatch(r"\d{5}", text):  # a date that lost its format in a spreadsheet
        return (_SPREADSHEET_EPOCH + timedelta(days=int(text))).year
    if not (year := fields.year(text)) and text.strip("0-"):
        raise ValueError(text)
    return year


@lru_cache(maxsize=1 << 12)
def _amount(text: str) -> float:
    """From "52", "52,5", "52%" or "1,234,567"."""
    digits = re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text
    return _plain_number(digits.rstrip("% "))


def _plain_number(text: str) -> float:
    number = float(text.replace(",", "."))
    if not 0 <= number < math.inf:
        raise ValueError(text)
    return number


def _seconds(text: str) -> float:
    """From "215", "215.333" or "3:35". No song is as short as "1,193" would be: it is 1193."""
    if len(text) == len("1,193") and _IN_THOUSANDS.fullmatch(text):
        return _amount(text)
    steps = reversed(text.split(":", 2))
    return sum(_plain_number(step) * unit for step, unit in zip(steps, (1, 60, 3600), strict=False))


def _existing(path: str) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113, as Path raises for a name that is too long
        raise ValueError(path)
    return os.fsencode(path)


def _on_one_scale(recordings: list[Recording], are_counts: bool) -> list[Recording]:
    """Popularity runs from 0 to 100, whether a table has that, fractions or counts of plays."""
    values = {r.popularity for r in recordings if r.popularity}
    most = max(values, default=0)
    if most > 100 or (are_counts and most):
        scaled = {value: round(100 * math.log1p(value) / math.log1p(most), 1) for value in values}
    elif most <= 1 and values - {1}:
        scaled = {value: round(100 * value, 1) for value in values}
    else:
        return recordings
    return [r._replace(popularity=scaled[r.popularity]) if r.popularity else r for r in recordings]
