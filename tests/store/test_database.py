import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commute.model.errors import CommuteError
from commute.store.database import SCHEMA_VERSION, Database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "what? 100%.db"


def test_state_survives_a_kill(path):
    script = """
import os, pathlib, sys
from commute.store.database import Database
database = Database(pathlib.Path(sys.argv[1]))
database.remember("queue", {"at": 3})
os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -9
    assert Database(path).recall("queue") == {"at": 3}
    assert Database(path).recall("other") is None
    assert path.stat().st_mode & 0o777 == 0o600


def test_threads_lose_no_update(path):
    database = Database(path)

    def increment(_):
        with database.transaction():
            database.remember("count", (database.recall("count") or 0) + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increment, range(40)))
    assert database.recall("count") == 40


def test_a_failed_transaction_leaves_nothing(path):
    database = Database(path)
    with pytest.raises(CommuteError, match="no such table"), database.transaction():
        database.remember("half", 1)
        database.write("DELETE FROM absent")
    assert database.recall("half") is None


@pytest.mark.parametrize("offset", [0, 4096])
def test_a_damaged_file_is_set_aside_whole_each_time(path, offset):
    kept = {}
    for attempt in range(2):
        Database(path).remember("attempt", attempt)
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(b"damage" * 100)
        damaged = path.read_bytes()
        database = Database(path)
        assert database.recall("attempt") is None
        kept[database.set_aside] = damaged
        del database
    assert len(kept) == 2
    assert all(aside.read_bytes() == content for aside, content in kept.items())


def test_a_newer_schema_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(CommuteError, match="newer Commute"):
        Database(path)
    assert path.read_bytes() == before
