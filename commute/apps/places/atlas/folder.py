"""Where a home keeps its map. A new one is built aside, so the old one lasts until it is whole."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path

from commute.store.caches import cached, is_whole
from commute.store.disk import writing
from commute.store.home import Home

FORMAT = 4
DATABASE = "map.db"


def current(home: Home) -> Path | None:
    return next(filter(is_whole, sorted(_root(home).glob(f"{FORMAT}-*"), reverse=True)), None)


def is_damaged(home: Home) -> bool:
    """Whether a map was added, and cannot be used."""
    return not current(home) and any(_root(home).glob("[0-9]*"))


def replace(home: Home, build: Callable[[Path], None]) -> Path:
    older = list(_root(home).glob("[0-9]*"))
    # A car's clock can go back, and the newest must sort last.
    serial = max([time.time_ns(), *(int(path.name.partition("-")[2]) + 1 for path in older)])
    folder = cached(_root(home) / f"{FORMAT}-{serial:020}", build)
    for path in older:
        shutil.rmtree(path, ignore_errors=True)
    return folder


def remove(home: Home) -> bool:
    """Whether there was one."""
    had = any(_root(home).glob("[0-9]*"))
    with writing(home.root):
        for folder in filter(Path.exists, (_root(home), home.cache / "places")):
            shutil.rmtree(folder)
    return had


def _root(home: Home) -> Path:
    return home.root / "map"
