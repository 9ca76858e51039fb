"""Erases what a home has learned about its driver, and leaves what they added."""

import shutil
from pathlib import Path

from commute.store.database import Database
from commute.store.disk import writing
from commute.store.home import Home

_TABLES = {"music_habits", "calls", "outbox"}
_STATE = ("queue", "position", "exchanges")
_PLACES = ("place.home", "place.work")


def forget(home: Home, places: bool) -> list[Path]:
    """Refuses while a unit runs there, since it would write back what it has in memory.

    History cannot be picked out of a damaged database, so those go whole, and are returned.
    """
    with home.claimed(), writing(home.root):
        database = Database(home.database)
        keys = (*_STATE, *_PLACES) if places else _STATE
        with database.transaction():
            tables = {name for (name,) in database.rows("SELECT name FROM sqlite_master")}
            for table in _TABLES & tables:
                database.write(f"DELETE FROM {table}")
            database.write_many("DELETE FROM state WHERE key = ?", zip(keys))
        shutil.rmtree(home.cache / "manual" / "pages", ignore_errors=True)  # those that were shown
        for copy in (copies := database.damaged_copies()):
            copy.unlink()
        database.compact()
    return copies
