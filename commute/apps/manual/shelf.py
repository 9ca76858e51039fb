"""The manuals that have been added: their sections in the database, and a copy of each PDF."""

import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from filelock import FileLock

from commute.apps.manual.readers import read
from commute.apps.manual.sections import Paragraph, Section
from commute.model.errors import CommuteError
from commute.store.caches import cached
from commute.store.database import Database
from commute.store.disk import writing
from commute.store.home import Home

_SCHEMA = """
CREATE TABLE IF NOT EXISTS manuals (
    digest TEXT PRIMARY KEY, path BLOB NOT NULL UNIQUE,
    count INTEGER NOT NULL, sections TEXT NOT NULL
)"""
_COPY = "manual.pdf"


@dataclass(frozen=True)
class Book:
    digest: str  # of the file
    path: Path  # where it was added from
    sections: int


class Shelf:
    def __init__(self, home: Home, database: Database) -> None:
        self._copies, self._database = home.root / "manuals", database
        self._lock = FileLock(home.root / "manuals.lock", mode=0o600)
        database.define(_SCHEMA)

    def books(self) -> list[Book]:
        rows = self._database.rows("SELECT digest, path, count FROM manuals ORDER BY digest")
        return [Book(digest, Path(os.fsdecode(path)), count) for digest, path, count in rows]

    def sections(self, digest: str) -> list[Section]:
        rows = self._database.rows("SELECT sections FROM manuals WHERE digest = ?", digest)
        return [section_of(stored) for (text,) in rows for stored in json.loads(text)]

    def add(self, path: Path) -> Book:
        """Replaces whatever came from that path before. A refused file changes nothing."""
        sections = read(path)
        with writing(self._copies.parent), self._lock:
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
            if sections[0].paragraphs[0].page:  # the original may be on a stick
                cached(self._copies / digest, lambda draft: _copy(path, draft))
            stored = json.dumps([astuple(section) for section in sections])
            row = digest, os.fsencode(path.resolve()), len(sections), stored
            self._database.write("REPLACE INTO manuals VALUES (?, ?, ?, ?)", *row)
            self._tidy()
        return Book(digest, path.resolve(), len(sections))

    def remove(self, paths: Sequence[Path]) -> None:
        known = {book.path for book in self.books()}
        if unknown := [str(path) for path in paths if path.resolve() not in known]:
            raise CommuteError(f"No manual was added from {', '.join(unknown)}.")
        with writing(self._copies.parent), self._lock:
            rows = [[os.fsencode(path.resolve())] for path in paths]
            self._database.write_many("DELETE FROM manuals WHERE path = ?", rows)
            self._tidy()

    def pdf(self, digest: str) -> Path | None:
        copy = self._copies / digest / _COPY
        return copy if copy.is_file() else None

    def _tidy(self) -> None:
        wanted = {book.digest for book in self.books()}
        for folder in self._copies.glob("[0-9a-f]*"):
            if folder.name not in wanted:
                shutil.rmtree(folder, ignore_errors=True)


def section_of(stored: Sequence[object]) -> Section:
    """The inverse of `astuple`."""
    heading, chapter, paragraphs = stored
    assert isinstance(heading, str) and isinstance(chapter, str) and isinstance(paragraphs, list)
    return Section(heading, chapter, tuple(Paragraph(*paragraph) for paragraph in paragraphs))


def _copy(source: Path, folder: Path) -> None:
    shutil.copyfile(source, folder / _COPY)
