"""The SQLite file that holds what the user would miss."""

import json
import logging
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any

from filelock import FileLock

from commute.model.errors import CommuteError

SCHEMA_VERSION = 1

_SCHEMA = "CREATE TABLE IF NOT EXISTS state (key TEXT PRIMARY KEY, value TEXT NOT NULL)"
_BATCH_ROWS = 5000
_BUSY_TIMEOUT_S = 30

log = logging.getLogger(__name__)


class Database:
    """Usable from any thread, beside other processes. A write is on disk when it returns.

    A damaged file is renamed, and `set_aside` gives its new path. Every failure is a CommuteError.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.set_aside: Path | None = None
        self._local = threading.local()
        with self._explained(), FileLock(f"{path}.lock"):
            if path.exists() and not self._is_sound():
                self.set_aside = self._move_aside()
                log.warning("The database was damaged, and is kept as %s.", self.set_aside)
            if not path.exists():
                path.touch(mode=0o600)
            self._connection.execute("PRAGMA journal_mode = WAL")
            if not _version(self._connection):
                self.define(f"{_SCHEMA}; PRAGMA user_version = {SCHEMA_VERSION}")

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
        if self._connection.in_transaction:
            yield
            return
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def remember(self, key: str, value: object) -> None:
        self.write("REPLACE INTO state VALUES (?, ?)", key, json.dumps(value))

    def recall(self, key: str) -> Any:
        """What was last remembered under `key`, or None."""
        found = list(self.rows("SELECT value FROM state WHERE key = ?", key))
        return json.loads(found[0][0]) if found else None

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "link"):
            self._local.link = _Link(self.path)
        link: _Link = self._local.link
        return link.connection

    def _is_sound(self) -> bool:
        """Read-only, so that a damaged or newer file stays exactly as it is."""
        uri = f"{self.path.absolute().as_uri()}?mode=ro"
        try:
            with closing(sqlite3.connect(uri, timeout=_BUSY_TIMEOUT_S, uri=True)) as connection:
                if _version(connection) > SCHEMA_VERSION:
                    raise CommuteError(f"{self.path} is from a newer Commute. Upgrade to use it.")
                return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                return True  # the power failed as it was being made, which opening it mends
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                return False
            raise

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
            raise CommuteError(f"Cannot use the database {self.path}: {error}.") from error


class _Link:
    """One thread's connection, closed when the thread or the Database goes."""

    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(
            path, timeout=_BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, self.connection.close)
        self.connection.execute("PRAGMA synchronous = FULL")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
