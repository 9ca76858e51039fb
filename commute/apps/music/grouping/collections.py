"""Artists, genres, years and playlists: each a name for some songs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from commute.apps.music.credits import partners
from commute.apps.music.grouping.songs import Entry, Song, collection, commonest
from commute.apps.music.names import fold, fold_artist
from commute.apps.music.readers.locations import FileFinder
from commute.apps.music.records import Playlist

MAX_QUEUE = 200


def artists(songs: Sequence[Song]) -> Iterator[Entry]:
    """An artist's own songs come first, then duets, then guest appearances."""
    named = _by_name(songs, _credited, fold_artist)
    shared: dict[str, list[Song]] = defaultdict(list)
    for name, credited in named.values():
        for partner in partners(name, named):
            shared[partner] += credited
    featured = defaultdict(list)
    for song in songs:
        for guests in filter(None, (take.title.guests for take in song.takes)):
            for guest in partners(guests, named) or [fold_artist(guests)]:
                featured[guest].append(song)
    for identity, (name, credited) in named.items():
        solo_first = sorted(credited, key=lambda song: fold_artist(song.usual.artist) != identity)
        own = list(dict.fromkeys(solo_first + shared[identity]))
        queue = _queue(dict.fromkeys(own + featured[identity]))
        yield Entry(collection("artist", [identity], name, own), queue)


def genres(songs: Sequence[Song]) -> Iterator[Entry]:
    for identity, (name, members) in _by_name(songs, lambda song: song.genres, fold).items():
        item = collection("genre", [identity], name, members)
        yield Entry(replace(item, genres=(name,), years=()), _queue(members))
        for decade, dated in _by_name(members, _decade, str).values():
            item = collection("genre", [identity, decade], f"{decade} {name}", dated, True)
            yield Entry(replace(item, genres=(name,)), _queue(dated))


def periods(songs: Sequence[Song]) -> Iterator[Entry]:
    """A song belongs to the year of its first recording, not to that of a reissue."""
    named = _by_name(songs, lambda song: (*map(str, song.years[:1]), *_decade(song)), str)
    for name, members in named.values():
        item = collection("playlist", ["period", name], name, members, automatic=True)
        yield Entry(replace(item, genres=()), _queue(members))


def playlists(songs: Sequence[Song], lists: Iterable[Playlist]) -> Iterator[Entry]:
    """Lists of one name are one playlist."""
    by_name = defaultdict(list)
    for playlist in lists:
        by_name[fold(playlist.name)].append(playlist)
    if not by_name:
        return
    cuts = {take.recording.id: (song, take.recording) for song in songs for take in song.takes}
    finder = FileFinder(recording for _, recording in cuts.values())
    for identity, namesakes in by_name.items():
        members: list[Song] = []
        queue = []
        for playlist in namesakes:
            earlier = set(members)
            for entry in playlist.entries:
                found = entry if isinstance(entry, int) else finder.find(entry)
                if found is not None and found in cuts and cuts[found][0] not in earlier:
                    song, recording = cuts[found]
                    members.append(song)
                    queue.append((recording if recording.path else song.usual).id)
        if members:
            name, once_each = namesakes[0].name, list(dict.fromkeys(members))
            yield Entry(collection("playlist", [identity], name, once_each), queue)


def _by_name(
    songs: Iterable[Song], names: Callable[[Song], Iterable[str]], identify: Callable[[str], str]
) -> dict[str, tuple[str, list[Song]]]:
    """The commonest spelling of each name, and the songs that have it."""
    spellings = defaultdict(list)
    members: dict[str, dict[Song, None]] = defaultdict(dict)
    for song in songs:
        for name in names(song):
            identity = identify(name)
            spellings[identity].append(name)
            members[identity][song] = None
    return {key: (commonest(spellings[key])[0], list(members[key])) for key in members}


def _credited(song: Song) -> Iterator[str]:
    for take in song.takes:
        yield from take.credit.leads + take.credit.guests


def _decade(song: Song) -> list[str]:
    return [f"{year // 10}0s" for year in song.years[:1]]


def _queue(songs: Iterable[Song]) -> list[int]:
    """The first of the songs, leaving out any with no file unless none has one."""
    recordings = [song.usual for song in songs]
    return [r.id for r in ([r for r in recordings if r.path] or recordings)[:MAX_QUEUE]]
