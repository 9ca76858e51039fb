"""Paths as playlists and tables write them, perhaps on another computer."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from operator import eq
from pathlib import Path
from urllib.parse import unquote

from commute.apps.music.records import Recording

_FILE_URL = re.compile(r"file://(?:localhost)?", re.IGNORECASE)


def locate(written: str, folder: Path) -> str:
    """The absolute path that `written` means in a file in `folder`. It may not exist."""
    if url := _FILE_URL.match(written):
        written = unquote(written[url.end() :], errors="surrogateescape")
    return os.path.normpath(folder / written.replace("\\", "/").replace("\0", ""))


class FileFinder:
    """Finds the recording whose path ends most like a given one, in any letter case."""

    def __init__(self, recordings: Iterable[Recording]) -> None:
        self._by_file_name = defaultdict(list)
        for recording in recordings:
            if recording.path:
                steps = _steps_backward(os.fsdecode(recording.path))
                self._by_file_name[steps[0]].append((steps, recording.id))

    def find(self, path: str) -> int | None:
        """None if nothing matches, or if several files match in their names alone."""
        wanted = _steps_backward(path)
        matches = [
            (sum(takewhile(bool, map(eq, wanted, steps))), recording)
            for steps, recording in self._by_file_name.get(wanted[0], ())
        ]
        shared, best = max(matches, default=(0, None))
        return best if shared > 1 or len({recording for _, recording in matches}) == 1 else None


def _steps_backward(path: str) -> list[str]:
    return unicodedata.normalize("NFC", path).casefold().split("/")[::-1]
