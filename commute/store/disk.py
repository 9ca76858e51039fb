"""What every writer needs of the disk: to know why it refuses, and to outlast a power cut."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from commute.model.errors import CommuteError

_FULL_BYTES = 1 << 20  # with less than this free, even a small write may fail half way


def obstacle(folder: Path) -> str:
    """Why nothing can be saved in a folder, as a sentence for the user; empty if it can."""
    with suppress(OSError):
        there = next(path for path in (folder, *folder.parents) if path.exists())
        if os.statvfs(there).f_flag & os.ST_RDONLY:
            return f"The disk is read-only, so nothing can be saved in {there}."
        if not os.access(there, os.W_OK):
            return f"Permission is denied, so nothing can be saved in {there}."
        if shutil.disk_usage(there).free < _FULL_BYTES:
            return f"The disk is full, so nothing can be saved in {there}."
    return ""


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Turns an OSError into a CommuteError that names the cause."""
    try:
        yield
    except OSError as error:
        plain = f"Cannot write in {folder}: {error.strerror or error}."
        raise CommuteError(obstacle(folder) or plain) from error


def flush(path: Path) -> None:
    """Put a file's bytes, or a folder's names, on the disk itself."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_private_folder(folder: Path) -> None:
    """Unlike `mkdir(parents=True)`, this makes the missing folders above it private too."""
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def keep_private(path: Path) -> None:
    """Links are left alone, as is whatever cannot be changed, such as a file on a FAT card."""
    with suppress(OSError):
        if not path.is_symlink() and (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)
