"""From recordings to the things that people ask for: songs, albums, artists, genres and years."""

from collections.abc import Iterable, Iterator

from commute.apps.music.grouping.albums import albums
from commute.apps.music.grouping.collections import artists, genres, periods, playlists
from commute.apps.music.grouping.songs import Entry, gather
from commute.apps.music.records import Playlist, Recording


def group(recordings: Iterable[Recording], lists: Iterable[Playlist]) -> Iterator[Entry]:
    """Every item with its queue. The order of `recordings` only settles ties."""
    songs = gather(recordings)
    yield from (song.entry() for song in songs)
    yield from albums(songs)
    yield from artists(songs)
    yield from genres(songs)
    yield from periods(songs)
    yield from playlists(songs, lists)
