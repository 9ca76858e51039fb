import os
import random
import sqlite3
from contextlib import closing

import pytest

from commute import Assistant
from commute.model.errors import CommuteError
from commute.store.caches import MANIFEST
from commute.store.database import Database

REQUESTS = ("play Yellow Submarine", "call Mum", "what oil does it take", "find a petrol station")


def answers(home):
    assistant = Assistant(home.root)
    return [assistant.ask(request).choices[0].name for request in REQUESTS]


def zero(path):
    status = path.stat()
    path.write_bytes(bytes(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_every_apps_index_is_rebuilt_from_zeros(home):
    before = answers(home)
    folders = [manifest.parent for manifest in home.cache.rglob(MANIFEST)]
    assert {folder.parent.name for folder in folders} >= {"music", "manual", "places"}
    for folder in folders:
        zero(max(folder.iterdir(), key=lambda path: path.stat().st_size))
    assert answers(home) == before


def test_a_damaged_map_is_named_and_the_rest_works(home, commute):
    zero(*home.root.glob("map/*/map.db"))
    with pytest.raises(CommuteError, match="map is damaged"):
        commute("list", "map")
    assert "Yellow Submarine" in commute("ask", "play yellow submarine")


def test_a_database_spoilt_anywhere_opens_or_is_set_aside_as_it_was(furnished, tmp_path):
    with closing(sqlite3.connect(furnished.database)) as connection:
        sound = connection.serialize()
    chance, outcomes = random.Random(0), set()
    for trial, start in enumerate([*range(0, 56, 8), *range(100, 4096, 200), 9000, 70_000]):
        damaged = sound[:start] + chance.randbytes(8) + sound[start + 8 :]
        (path := tmp_path / f"{trial}.db").write_bytes(damaged)
        database = Database(path)
        database.remember("volume", 1)
        assert not database.set_aside or database.set_aside.read_bytes() == damaged
        outcomes.add(bool(database.set_aside))
    assert outcomes == {True, False}


def test_a_spoilt_value_in_a_sound_page_does_not_stop_every_start(tmp_path):
    Database(path := tmp_path / "db").remember("queue", {"tracks": []})
    path.write_bytes(path.read_bytes().replace(b'"tracks"', bytes(8)))
    assert Database(path).set_aside


def test_a_log_that_has_lost_its_database_is_set_aside(tmp_path):
    (tmp_path / "db").touch()
    (tmp_path / "db-wal").write_bytes(b"recent writes")
    Database(tmp_path / "db")
    assert (tmp_path / "db.damaged-1-wal").read_bytes() == b"recent writes"


@pytest.mark.parametrize("command", [["ask", "pause"], ["forget"], ["add", "music", "none"]])
def test_a_home_from_a_newer_version_is_refused_untouched(home, commute, command):
    with closing(sqlite3.connect(home.database)) as connection:
        connection.execute("PRAGMA user_version = 2")
    kept = [home.database, home.settings, *home.cache.rglob("*.json")]
    before = [path.read_bytes() for path in kept]
    with pytest.raises(CommuteError, match="newer Commute"):
        commute(*command)
    assert [path.read_bytes() for path in kept] == before
