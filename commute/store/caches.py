"""Folders that can be made again: built aside, swapped in whole, and rebuilt when damaged."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from commute.store.disk import flush, keep_private, make_private_folder, writing

MANIFEST = "manifest.json"

_BLOCK_BYTES = 1 << 14
_SAMPLED_BLOCKS = 32


class _Seal(NamedTuple):
    """One file as it was built."""

    size: int
    modified_ns: int
    sampled: int  # the checksum of a few blocks, spread from its start to its end
    whole: int


def shared_cache() -> Path:
    """Where models live, for every home of this user."""
    return user_cache_path("commute")


def cached(folder: Path, build: Callable[[Path], None]) -> Path:
    """Return `folder`, having had `build` fill it unless it is there and whole.

    Raises CommuteError if it cannot be written.
    """
    if is_whole(folder):
        return folder
    draft = folder.parent / ".draft"
    with ExitStack() as stack, writing(folder.parent):  # explained while the draft still fills it
        make_private_folder(folder.parent)
        stack.enter_context(FileLock(folder.parent / ".lock", mode=0o600))
        if not is_whole(folder):
            shutil.rmtree(draft, ignore_errors=True)
            stack.callback(shutil.rmtree, draft, ignore_errors=True)
            draft.mkdir(mode=0o700)
            build(draft)
            _seal(draft)
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
            flush(folder.parent)
    return folder


def is_whole(folder: Path, thoroughly: bool = False) -> bool:
    """Reading every model would slow each start, so a file that bears its old time is sampled."""
    try:
        seals = json.loads((folder / MANIFEST).read_bytes())
        return {path.name for path in _files(folder)} == set(seals) and all(
            _is_intact(folder / name, _Seal(*seals[name]), thoroughly) for name in seals
        )
    except (OSError, ValueError, TypeError):
        return False


def discard_damaged(root: Path) -> int:
    """Read all of every cache under `root`, have the damaged ones rebuilt, and count them."""
    manifests = (path for path in root.glob(f"*/**/{MANIFEST}") if path.parent.name != ".draft")
    damaged = [path for path in manifests if not is_whole(path.parent, thoroughly=True)]
    with writing(root):
        for manifest in damaged:
            manifest.unlink(missing_ok=True)
    return len(damaged)


def _files(folder: Path) -> Iterator[Path]:
    return (path for path in folder.iterdir() if path.name != MANIFEST)


def _seal(folder: Path) -> None:
    seals = {}
    for path in _files(folder):
        keep_private(path)
        status = path.stat()
        sums = _checksum(path, sampled=True), _checksum(path, sampled=False)
        seals[path.name] = _Seal(status.st_size, status.st_mtime_ns, *sums)
    (folder / MANIFEST).touch(0o600)
    (folder / MANIFEST).write_text(json.dumps(seals))
    for path in (*folder.iterdir(), folder):  # or a power cut could leave full-sized files of zeros
        flush(path)


def _is_intact(path: Path, seal: _Seal, thoroughly: bool) -> bool:
    status = path.stat()
    if status.st_size != seal.size:
        return False
    if thoroughly:
        return _checksum(path, sampled=False) == seal.whole
    sampled = status.st_mtime_ns == seal.modified_ns
    found = _checksum_once(str(path), sampled, status.st_ctime_ns, seal)
    return found == (seal.sampled if sampled else seal.whole)


@lru_cache(maxsize=512)
def _checksum_once(path: str, sampled: bool, *edition: object) -> int:
    """Some folders are checked at every request. A new `edition` of a file is read again."""
    return _checksum(Path(path), sampled)


def _checksum(path: Path, sampled: bool) -> int:
    checksum = 0
    with path.open("rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        step = max(size // _SAMPLED_BLOCKS, _BLOCK_BYTES) if sampled else _BLOCK_BYTES
        for start in (*range(0, size, step), max(size - _BLOCK_BYTES, 0)):
            checksum = zlib.crc32(os.pread(file.fileno(), _BLOCK_BYTES, start), checksum)
    return checksum
