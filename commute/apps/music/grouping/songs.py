"""A song is all the recordings of one title by one artist."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from commute.apps.music.credits import Credit, parse_credit
from commute.apps.music.names import fold, fold_artist, item_key
from commute.apps.music.records import Item, Recording
from commute.apps.music.titles import Title, parse_title, versions_of
from commute.model.result import Kind

T = TypeVar("T")

_BETWEEN_GENRES = re.compile(r"[;,|]|(?<!singer)/", re.IGNORECASE)
_NO_GENRE = {"", "other", "unknown", "none", "genre", "n", "a"}


class Entry(NamedTuple):
    item: Item
    queue: list[int]  # recordings in play order; for a track, its versions with the usual first


class Take(NamedTuple):
    """A recording, with its title understood."""

    recording: Recording
    title: Title
    credit: Credit
    versions: tuple[str, ...]


class Song:
    __slots__ = ("genres", "key", "popularity", "takes", "usual", "years")

    def __init__(self, key: str, takes: list[Take]) -> None:
        self.key = key
        self.takes = sorted(takes, key=_plainness) if len(takes) > 1 else takes
        recordings = [take.recording for take in self.takes]
        self.usual = next((r for r in recordings if r.path), recordings[0])
        known = [r.popularity for r in recordings if r.popularity is not None]
        self.popularity = max(known, default=None)
        self.genres = commonest([genre for r in recordings for genre in _genres(r.genre)])
        self.years = tuple(sorted({r.year for r in recordings if r.year}))

    def entry(self) -> Entry:
        first = self.takes[0]
        recordings = [take.recording for take in self.takes]
        by_popularity = sorted(recordings, key=lambda r: -(r.popularity or 0))
        item = Item(
            self.key,
            "track",
            first.recording.title,
            first.title.plain,
            first.recording.artist,
            albums=distinct(parse_title(r.album).plain for r in by_popularity),
            guests=distinct(self.guests()),
            genres=self.genres,
            years=self.years,
            versions=distinct(version for take in self.takes for version in take.versions),
            popularities=(self.popularity,),
        )
        return Entry(item, [r.id for r in sorted(recordings, key=lambda r: not r.path)])

    def guests(self) -> Iterable[str]:
        for take in self.takes:
            yield from (*take.credit.leads[1:], *take.credit.guests, take.title.guests)


def song_key(recording: Recording) -> str:
    lead = parse_credit(recording.artist).lead
    # With no artist, only the album tells one "Track 1" from another.
    owner = fold_artist(lead) if lead else f"\0{fold(recording.album)}"
    return item_key("track", owner, fold(parse_title(recording.title).plain))


def gather(recordings: Iterable[Recording]) -> list[Song]:
    """Songs, the most popular first. Keys are hashes, so ties fall in a fixed shuffle."""
    takes = defaultdict(list)
    for recording in recordings:
        title, credit = parse_title(recording.title), parse_credit(recording.artist)
        versions = versions_of(recording.title, recording.album)
        takes[song_key(recording)].append(Take(recording, title, credit, versions))
    songs = [Song(key, found) for key, found in takes.items()]
    return sorted(songs, key=lambda song: (-(song.popularity or 0), song.key))


def collection(
    kind: Kind, identity: Sequence[str], name: str, songs: Sequence[Song], automatic: bool = False
) -> Item:
    """An item that sums up some songs."""
    return Item(
        item_key(kind, *identity),
        kind,
        name,
        name,
        genres=commonest([genre for song in songs for genre in song.genres]),
        years=tuple(sorted({song.years[0] for song in songs if song.years})),
        popularities=tuple(song.popularity for song in songs),
        automatic=automatic,
    )


def commonest(values: Sequence[T]) -> tuple[T, ...]:
    if len(set(values)) < 2:  # the usual case, for which a Counter is slow
        return tuple(values[:1])
    return tuple(value for value, _ in Counter(values).most_common())


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each name."""
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.casefold(), name)
    return tuple(first.values())


def _plainness(take: Take) -> tuple[object, ...]:
    recording = take.recording
    decorated = recording.title != take.title.plain
    return (len(take.versions), decorated, -(recording.popularity or 0), recording[1:4])


@lru_cache(maxsize=1 << 12)
def _genres(tag: str) -> tuple[str, ...]:
    names = (name.strip(" []'\"") for name in _BETWEEN_GENRES.split(tag))
    return tuple(name for name in names if name.lower() not in _NO_GENRE)
