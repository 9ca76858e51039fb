"""M3U playlists."""

import re
from pathlib import Path

from commute.apps.music.readers import Contents, fields
from commute.apps.music.readers.locations import locate
from commute.apps.music.records import Playlist
from lm.textfile import read_text

SUFFIXES = {".m3u", ".m3u8"}
MAX_BYTES = 16 << 20

_STREAM = re.compile(r"(?!file:)[a-z]{2,}://", re.IGNORECASE)


def read_playlist(path: Path) -> Contents:
    name, problems = fields.file_name(path.stem), []
    entries: list[int | str] = []
    for number, line in enumerate(map(str.strip, read_text(path, MAX_BYTES).splitlines()), 1):
        if line.upper().startswith("#PLAYLIST:"):
            name = fields.name(line.partition(":")[2]) or name
        elif _STREAM.match(line):
            problems.append(f"line {number} is a stream, and only files are played")
        elif line and not line.startswith("#"):
            entries.append(locate(line.strip('"'), path.parent))
    if not entries:
        problems.append("it lists no files")
    return Contents(playlists=[Playlist(name, entries)], problems=problems)
