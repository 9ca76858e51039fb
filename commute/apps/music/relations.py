"""How the library's items are related: a song's album, an album's songs, an artist's albums."""

import math

from commute.apps.music.credits import parse_credit
from commute.apps.music.grouping.songs import song_key
from commute.apps.music.library import Library
from commute.apps.music.names import fold, fold_artist, item_key
from commute.apps.music.records import Item, Recording
from commute.model.result import Choice, Kind


def item_of(library: Library, choice: Choice) -> Item | None:
    """By its key or, if it has none, by its names."""
    if choice.key:
        return next(iter(library.find([choice.key])), None)
    wanted = fold_artist(choice.artist)
    named = library.named(choice.kind, choice.name)
    theirs = [
        item for item in named if not (wanted and item.artist) or fold_artist(item.artist) == wanted
    ]
    if not theirs and choice.kind == "track":  # one version's title, such as "Help - Live"
        theirs = library.find([song_key(Recording(0, choice.name, choice.artist))])
    return max(theirs, key=lambda item: max(p or 0 for p in item.popularities), default=None)


def related(library: Library, item: Item, kind: Kind) -> list[Item]:
    """In their own order: an album's songs as it runs, and an artist's albums from the oldest."""
    match item.kind, kind:
        case own, wanted if own == wanted:
            return [item]
        case "track" | "album", "artist":
            return library.find([item_key("artist", fold_artist(parse_credit(item.artist).lead))])
        case "track", "album":
            albums = [a for name in item.albums[:4] for a in library.named("album", name)]
            holding = [a for a in albums if any(t.key == item.key for t in library.tracks(a.key))]
            return sorted(holding, key=lambda album: (album.artist != item.artist, _year(album)))
        case "artist", "album":
            return sorted(library.albums_by(item.name), key=_year)
        case _, "track":
            return library.find(track.key for track in library.tracks(item.key))
        case _, "genre":
            decades = [f"{year // 10}0s" for year in item.years[:1] if item.kind != "artist"]
            genres = [fold(genre) for genre in item.genres[:1]]
            narrow = [item_key("genre", genre, decade) for genre in genres for decade in decades]
            return library.find([*narrow, *(item_key("genre", genre) for genre in genres)])
    return []


def _year(album: Item) -> float:
    return album.years[0] if album.years else math.inf
