"""Which removable drives are mounted."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

MOUNT_TABLE = Path("/proc/self/mounts")

_ESCAPE = re.compile(rb"\\([0-7]{3})")  # the table writes a space as \040


def mounted_under(folders: Sequence[Path]) -> set[Path]:
    """The mount points of drives; a tmpfs that only holds mount points is none."""
    rows = (line.split() for line in MOUNT_TABLE.read_bytes().splitlines())
    points = {_unescape(row[1]) for row in rows if row[0].startswith(b"/dev/")}
    return {point for point in points if any(map(point.is_relative_to, folders))}


def _unescape(field: bytes) -> Path:
    return Path(os.fsdecode(_ESCAPE.sub(lambda match: bytes([int(match[1], 8)]), field)))
