"""The SQLite file that holds what the user would miss."""

import json
import logging
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock

from commute.model.errors import CommuteError
from commute.store.disk import flush, obstacle

SCHEMA_VERSION = 1

_SCHEMA = "CREATE TABLE IF NOT EXISTS state (key TEXT PRIMARY KEY, value TEXT NOT NULL)"
_BATCH_ROWS = 5000
_BUSY_TIMEOUT_S = 30
_ERASE_TIMEOUT_S = 0.5  # for readers to leave the log

log = logging.getLogger(__name__)


class Database:
    """Usable from any thread, beside other processes. A write is on disk when it returns.

    A damaged file is renamed, and `set_aside` gives its new path. On a disk that is full or
    read-only, a copy in memory is read, and each write fails with the reason in `unwritable`.
    Every failure is a CommuteError.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.set_aside: Path | None = None
        self.unwritable = obstacle(path.parent)
        self._uri, self._log = path.absolute().as_uri(), Path(f"{path}-wal")
        self._local = threading.local()
        self._log_holds_erased = False
        with self._explained():
            if self.unwritable:
                self._copy_to_memory()
            else:
                self._open()

    def define(self, schema: str) -> None:
        """Run an app's CREATE ... IF NOT EXISTS statements."""
        with self._explained():
            self._connection.executescript(schema)

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        with self._explained():
            yield from self._connection.execute(query, values)

    def write(self, statement: str, *values: object) -> None:
        self.write_many(statement, [values])

    def write_many(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        """Commit in batches, so that a long import never keeps another writer waiting."""
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH_ROWS)):
            with self.transaction():
                self._connection.executemany(statement, batch)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the writes inside, or none."""
        if self.unwritable:
            raise CommuteError(self.unwritable)
        if self._connection.in_transaction:
            yield
            return
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield
        if self._log_holds_erased:
            self._empty_log(wait_s=0)

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """A transaction whose deleted and replaced rows leave the files too.

        If a reader still needs them, they leave at the next write or start.
        """
        with self.transaction():
            yield
        self._empty_log(_ERASE_TIMEOUT_S)

    def compact(self) -> None:
        """Write the whole file afresh, so that no byte of it is left from a deleted row."""
        with self._explained():
            self._connection.execute("VACUUM")
        self._empty_log(_BUSY_TIMEOUT_S)
        if self._log_holds_erased:
            raise CommuteError(f"Another program is reading {self.path}. Close it, and try again.")

    def damaged_copies(self) -> list[Path]:
        """The files that have been set aside, now or earlier."""
        start = f"{self.path.name}.damaged-"
        return sorted(path for path in self.path.parent.iterdir() if path.name.startswith(start))

    def remember(self, key: str, value: object) -> None:
        self.write("REPLACE INTO state VALUES (?, ?)", key, json.dumps(value))

    def recall(self, key: str) -> Any:
        """What was last remembered under `key`, or None."""
        found = list(self.rows("SELECT value FROM state WHERE key = ?", key))
        return json.loads(found[0][0]) if found else None

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "link"):
            self._local.link = _Link(self._uri)
        link: _Link = self._local.link
        return link.connection

    def _open(self) -> None:
        with FileLock(f"{self.path}.lock", mode=0o600):
            if self.path.exists() and not self._is_sound():
                self.set_aside = self._move_aside()
                log.warning("The database was damaged, and is kept as %s.", self.set_aside)
            if not self.path.exists():
                self.path.touch(mode=0o600)
                flush(self.path.parent)
            self._connection.execute("PRAGMA journal_mode = WAL")
            if not self._version(self._connection):
                self.define(f"{_SCHEMA}; PRAGMA user_version = {SCHEMA_VERSION}")
            self._empty_log(wait_s=0)  # the power may have failed half way through erasing

    def _copy_to_memory(self) -> None:
        """SQLite's usual way to read a log needs a file of shared memory, which cannot be made."""
        if not self.path.exists():
            raise CommuteError(self.unwritable)
        way = "mode=ro&vfs=unix-none" if self._has_log() else "immutable=1"
        source, self._uri = f"{self._uri}?{way}", f"file:/{uuid4().hex}?vfs=memdb"
        self._keeper = _Link(self._uri)  # the copy lasts as long as any connection to it
        with closing(sqlite3.connect(source, uri=True)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._version(connection)
            connection.execute("VACUUM INTO ?", [self._uri])

    def _is_sound(self) -> bool:
        """Read-only, so that a damaged or newer file stays exactly as it is."""
        if not self.path.stat().st_size:
            return not self._has_log()  # which SQLite would delete
        uri = f"{self._uri}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, timeout=_BUSY_TIMEOUT_S, uri=True)) as connection:
                if self._version(connection):
                    for (value,) in connection.execute("SELECT CAST(value AS BLOB) FROM state"):
                        json.loads(value)  # these are read at every start
                return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
        except (ValueError, TypeError):
            return False
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if code == sqlite3.SQLITE_READONLY_ROLLBACK:
                return True  # the power failed as it was being made, which opening it mends
            if code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                return False
            raise

    def _version(self, connection: sqlite3.Connection) -> int:
        [(version,)] = connection.execute("PRAGMA user_version")
        if version > SCHEMA_VERSION:
            raise CommuteError(f"{self.path} is from a newer Commute. Upgrade to use it.")
        return int(version)

    def _has_log(self) -> bool:
        return self._log.exists() and self._log.stat().st_size > 0

    def _empty_log(self, wait_s: float) -> None:
        """The write-ahead log keeps old copies of pages until it is cut back."""
        self._log_holds_erased = True
        with suppress(sqlite3.OperationalError):  # the write that came before it stands
            self._connection.execute(f"PRAGMA busy_timeout = {1000 * wait_s:.0f}")
            try:
                [(busy, *_)] = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._connection.execute(f"PRAGMA busy_timeout = {1000 * _BUSY_TIMEOUT_S}")
            self._log_holds_erased = bool(busy)

    def _move_aside(self) -> Path:
        names = (Path(f"{self.path}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{self.path}{suffix}")).exists():
                part.rename(f"{aside}{suffix}")
        return aside

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            plain = f"Cannot use the database {self.path}: {error}."
            raise CommuteError(obstacle(self.path.parent) or plain) from error


class _Link:
    """One thread's connection, closed when the thread or the Database goes."""

    def __init__(self, uri: str) -> None:
        self.connection = sqlite3.connect(
            uri, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False, uri=True
        )
        weakref.finalize(self, self.connection.close)
        self.connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
