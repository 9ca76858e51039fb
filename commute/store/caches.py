"""Folders that can be made again: built aside, swapped in whole, and rebuilt when damaged."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

MANIFEST = "manifest.json"


def shared_cache() -> Path:
    """Where models live, for every home of this user."""
    return user_cache_path("commute")


def cached(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, having had `build` fill it unless it is there and whole."""
    if is_whole(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with FileLock(folder.parent / ".lock"):
        if not is_whole(folder):
            draft = folder.parent / ".draft"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(mode=0o700)
            build(draft)
            (draft / MANIFEST).write_text(json.dumps(_sizes(draft)))
            _flush(draft)
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    return folder


def is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes()) == _sizes(folder))
    except (OSError, ValueError):
        return False


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.iterdir() if path.name != MANIFEST}


def _flush(folder: Path) -> None:
    """Without this, a power cut after the rename can leave full-sized files of zeros."""
    for path in folder.iterdir():
        with path.open("rb") as file:
            os.fsync(file.fileno())
