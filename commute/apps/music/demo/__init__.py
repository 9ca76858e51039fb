"""The sample library: real songs' names, with a generated tune standing in for each one's audio.

songs.tsv is model-written from memory, and its popularity figures are made up.
"""

import csv
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from numpy.typing import ArrayLike

from commute.apps.music.demo.tunes import SECONDS, strongest_hz, write_tune
from commute.apps.music.library import Library
from commute.apps.music.names import digest
from commute.model.errors import CommuteError
from commute.store.caches import cached
from commute.store.database import Database
from commute.store.home import Home

SONGS = Path(__file__).with_name("songs.tsv")

SAMPLE_REQUESTS = (
    "Play Rock the Casbah by The Clash",
    "Play Yellow Submarine",
    "Radiohead, shuffled",
    "Hard to say goodbye by Boys to Men",
    "Play some eighties rock",
    "Hotel California live",
    "Play my road trip playlist",
    "Play Hallelujah",
)

_LOWEST_HZ = 200
_STEP_HZ = 2


def install(home: Home) -> None:
    """Make the tunes and add them to the home's library. Quick when they are already there."""
    edition = digest(SONGS.read_text(encoding="utf-8")).hex()
    folder = home.root / "samples" / edition
    library = Library(Database(home.database))
    library.add([cached(folder, _write_music) / SONGS.name])
    for older in folder.parent.glob("[0-9a-f]*"):
        if older != folder:
            with suppress(CommuteError):  # it was never added
                library.remove(older)
            shutil.rmtree(older)


def pitch_hz(title: str, artist: str) -> float:
    """The note that sounds all through a song's tune, and through no other's."""
    names = [(song["title"], song["artist"]) for song in _songs()]
    return _pitch_of_row(names.index((title, artist)))


def identify(samples: ArrayLike, rate: int) -> tuple[str, str] | None:
    """The title and artist of the tune in a quarter of a second or more of mono sound."""
    row = round((strongest_hz(samples, rate) - _LOWEST_HZ) / _STEP_HZ)
    return (_songs()[row]["title"], _songs()[row]["artist"]) if 0 <= row < len(_songs()) else None


def _pitch_of_row(row: int) -> int:
    return _LOWEST_HZ + _STEP_HZ * row


@cache
def _songs() -> list[dict[str, str]]:
    with SONGS.open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", restval=""))


def _write_music(folder: Path) -> None:
    with (folder / SONGS.name).open("w", encoding="utf-8", newline="") as table:
        writer = csv.DictWriter(table, [*_songs()[0], "path", "duration", "number"], delimiter="\t")
        writer.writeheader()
        for row, song in enumerate(_songs()):
            name = f"{row:03}.flac"
            write_tune(folder / name, _pitch_of_row(row))
            writer.writerow(song | {"path": name, "duration": SECONDS, "number": row + 1})
