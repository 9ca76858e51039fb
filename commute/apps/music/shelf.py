"""The music tables: what was read from each file, and the items that were made of it."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from hashlib import blake2b
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any
from uuid import uuid4

from commute.apps.music.grouping import group
from commute.apps.music.names import sort_form
from commute.apps.music.readers import Contents
from commute.apps.music.records import Item, Playlist, Recording
from commute.store.database import Database

_RECORDING = ", ".join(Recording._fields)
ARTIST = "json_extract(facts, '$[4]') COLLATE NOCASE"  # of an item
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS music_folders (path BLOB PRIMARY KEY);
CREATE TABLE IF NOT EXISTS music_files (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp, playlists);
CREATE TABLE IF NOT EXISTS music_recordings (file, {_RECORDING.replace("id", "id INTEGER", 1)},
    PRIMARY KEY (id));
CREATE INDEX IF NOT EXISTS music_recordings_by_file ON music_recordings (file);
CREATE TABLE IF NOT EXISTS music_items (key TEXT PRIMARY KEY, kind, sort, facts, queue);
CREATE INDEX IF NOT EXISTS music_items_by_name ON music_items (kind, sort);
CREATE INDEX IF NOT EXISTS music_albums ON music_items (kind, {ARTIST}) WHERE kind = 'album';
"""
_facts = attrgetter(*(field.name for field in fields(Item)))


class Shelf:
    """Writes go in short batches, ordered so that a power cut leaves only work to do again.

    A file is stamped after its recordings are in, and the items stay marked as stale until the
    last of them is written.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        database.define(_SCHEMA)
        if database.recall("music.library") is None:
            database.write(
                "INSERT OR IGNORE INTO state VALUES ('music.library', ?)", json.dumps(uuid4().hex)
            )
        self._identity = database.recall("music.library")

    @property
    def revision(self) -> str:
        return f"{self._identity[:12]}-{self._database.recall('music.digest') or _digest([])}"

    def folders(self) -> list[Path]:
        rows = self._database.rows("SELECT path FROM music_folders ORDER BY path")
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def add_folder(self, folder: Path) -> None:
        self._database.write("INSERT OR IGNORE INTO music_folders VALUES (?)", bytes(folder))

    def remove_folder(self, folder: Path) -> None:
        self._database.write("DELETE FROM music_folders WHERE path = ?", bytes(folder))

    def stamps(self) -> dict[Path, str | None]:
        rows = self._database.rows("SELECT path, stamp FROM music_files")
        return {Path(os.fsdecode(path)): stamp for path, stamp in rows}

    def store(self, files: Sequence[tuple[Path, str | None, Contents]]) -> None:
        """Replace what was read from some files. One with no stamp is read again next time."""
        ids = self._unstamp([path for path, _, _ in files])
        rows = [(ids[path], *r) for path, _, contents in files for r in contents.recordings]
        rows.sort(key=itemgetter(1))  # the table's own order, in which a batch touches few pages
        query = "SELECT id FROM music_recordings WHERE file = ?"
        old = {row for file in ids.values() for row in self._database.rows(query, file)}
        self._database.write_many(
            f"REPLACE INTO music_recordings VALUES (?{', ?' * len(Recording._fields)})", rows
        )
        gone = sorted(old.difference(row[1:2] for row in rows))
        self._database.write_many("DELETE FROM music_recordings WHERE id = ?", gone)
        self._database.write_many(
            "UPDATE music_files SET stamp = ?, playlists = nullif(?, '[]') WHERE id = ?",
            ((stamp, json.dumps(contents.playlists), ids[path]) for path, stamp, contents in files),
        )

    def remove(self, paths: Sequence[Path]) -> None:
        self.store([(path, None, Contents()) for path in paths])
        rows = ((bytes(path),) for path in paths)
        self._database.write_many("DELETE FROM music_files WHERE path = ?", rows)

    def _unstamp(self, paths: Sequence[Path]) -> dict[Path, int]:
        """Mark files as being rewritten, and give their ids."""
        if paths:
            self._database.remember("music.stale", True)
        self._database.write_many(
            "INSERT INTO music_files (path) VALUES (?) ON CONFLICT DO UPDATE SET stamp = NULL",
            ((bytes(path),) for path in paths),
        )
        query = "SELECT id FROM music_files WHERE path = ?"
        return {path: id_ for path in paths for (id_,) in self._database.rows(query, bytes(path))}

    def recordings(self) -> Iterator[Recording]:
        query = f"SELECT {_RECORDING} FROM music_recordings ORDER BY id"
        return map(Recording._make, self._database.rows(query))

    def playlists(self) -> Iterator[tuple[Path, Playlist]]:
        query = "SELECT path, playlists FROM music_files WHERE playlists NOT NULL ORDER BY path"
        for path, lists in list(self._database.rows(query)):
            yield from ((Path(os.fsdecode(path)), Playlist(*row)) for row in json.loads(lists))

    def regroup(self) -> None:
        """Bring the items up to date with the files, if they are not."""
        database = self._database
        if not database.recall("music.stale"):
            return
        rows = sorted(
            (item.key, item.kind, sort_form(item.name), json.dumps(_facts(item)), str(queue))
            for item, queue in group(self.recordings(), (found for _, found in self.playlists()))
        )
        gone = set(database.rows("SELECT key FROM music_items")).difference(r[:1] for r in rows)
        database.write_many(
            """INSERT INTO music_items VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
               SET (sort, facts, queue) = (excluded.sort, excluded.facts, excluded.queue)
               WHERE (facts, queue) != (excluded.facts, excluded.queue)""",
            rows,
        )
        database.write_many("DELETE FROM music_items WHERE key = ?", gone)
        with database.transaction():
            database.remember("music.digest", _digest(row[3] for row in rows))
            database.remember("music.stale", False)

    def items(self, clause: str, *values: object) -> Iterator[Item]:
        """The items that an SQL clause picks."""
        for (facts,) in self._database.rows(f"SELECT facts FROM music_items {clause}", *values):
            stored: list[Any] = [tuple(v) if type(v) is list else v for v in json.loads(facts)]
            yield Item(*stored)

    def count(self, kind: str) -> int:
        [(count,)] = self._database.rows("SELECT count(*) FROM music_items WHERE kind = ?", kind)
        return int(count)

    def queue(self, key: str) -> list[Recording]:
        rows = self._database.rows(
            f"""SELECT {", ".join(f"r.{field}" for field in Recording._fields)}
                FROM music_items i, json_each(i.queue) q JOIN music_recordings r ON r.id = q.value
                WHERE i.key = ? ORDER BY q.key""",
            key,
        )
        return list(map(Recording._make, rows))


def _digest(texts: Iterable[str]) -> str:
    digest = blake2b(digest_size=8)
    for text in texts:
        digest.update(text.encode())
    return digest.hexdigest()
