"""An album is all the editions of one name by one artist, or by various artists together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from commute.apps.music.credits import parse_credit
from commute.apps.music.grouping.songs import Entry, Song, Take, collection, distinct
from commute.apps.music.names import fold, fold_artist
from commute.apps.music.titles import parse_title
from lm.spoken import bare

VARIOUS = "Various Artists"

Cut = tuple[Song, Take]  # one track of an album

_DISC_FOLDER = re.compile(rb"/(?:cd|dis[ck]) ?\d+$", re.IGNORECASE)
_DISC = re.compile(r"(?:,| -)? [(\[]?(?:cd|dis[ck]) ?\d+[)\]]?$", re.IGNORECASE)
_SOUNDTRACK = re.compile(r"soundtrack|motion picture|\bcast\b|\bost\b", re.IGNORECASE)
_COMMON_NAME = re.compile(
    r"^\S+$|\b(?:hits|best of|live|singles|collections?|essentials?|series)\b", re.IGNORECASE
)


def albums(songs: Iterable[Song]) -> Iterator[Entry]:
    by_name = defaultdict(list)
    for song in songs:
        for take in song.takes:
            if take.recording.album:
                by_name[take.recording.album].append((song, take))
    namesakes: dict[str, list[Cut]] = defaultdict(list)
    for name, cuts in by_name.items():
        namesakes[fold(_plain(name))] += cuts
    for name, cuts in namesakes.items():
        by_owner = defaultdict(list)
        for owner, owned in _owners(cuts):
            by_owner[fold_artist(owner)].append((owner, owned))
        for identity, found in by_owner.items():
            album = [cut for _, owned in found for cut in owned]
            if not _is_single(album):
                yield _entry((identity, name), found[0][0], album)


@lru_cache(maxsize=1 << 12)
def _edition(album: str) -> str:
    return _DISC.sub("", album) or album


def _plain(album: str) -> str:
    return parse_title(_edition(album)).plain


def _owners(namesakes: list[Cut]) -> Iterator[tuple[str, list[Cut]]]:
    """Tell apart albums of one name. With no album artist, a folder or a year holds one."""
    places: dict[bytes | int | None, list[Cut]] = defaultdict(list)
    for cut in namesakes:
        recording = cut[1].recording
        if recording.album_artist:
            yield parse_credit(recording.album_artist).lead, [cut]
        elif recording.path:
            places[_DISC_FOLDER.sub(b"", recording.path.rpartition(b"/")[0])].append(cut)
        else:
            places[None if _SOUNDTRACK.search(recording.album) else recording.year].append(cut)
    for cuts in places.values():
        leads = [take.credit.lead for _, take in cuts]
        if len(set(leads)) > 1 and _is_shared(cuts, len(set(leads))):
            lead, count = Counter(leads).most_common(1)[0]
            yield (lead if 2 * count > len(cuts) else VARIOUS), cuts
        else:
            yield from ((lead, [cut]) for lead, cut in zip(leads, cuts, strict=True))


def _is_shared(cuts: list[Cut], artists: int) -> bool:
    """Whether several artists made one album, and did not each make their own "Greatest Hits"."""
    recordings = [take.recording for _, take in cuts]
    numbers = [(r.disc, r.number, (r.path or b"").rpartition(b"/")[0]) for r in recordings]
    if all(r.number for r in recordings):
        return len(set(numbers)) == len(numbers) and (bool(recordings[0].path) or artists > 2)
    if recordings[0].path or all(_SOUNDTRACK.search(r.album) for r in recordings):
        return True
    titled = any(_is_single([cut]) for cut in cuts)
    return artists > 2 and not titled and not _COMMON_NAME.search(_plain(recordings[0].album))


def _is_single(cuts: list[Cut]) -> bool:
    """One song that merely comes from a longer album is no single."""
    return all(
        fold(bare(take.recording.title)) == fold(bare(take.recording.album)) for _, take in cuts
    )


def _entry(identity: Sequence[str], owner: str, cuts: list[Cut]) -> Entry:
    editions = defaultdict(list)
    for cut in sorted(cuts, key=_running_order):
        editions[_edition(cut[1].recording.album)].append(cut)
    names = sorted(editions, key=lambda name: (bool(parse_title(name).versions), len(name), name))
    songs = list(dict.fromkeys(song for song, _ in cuts))
    artists = distinct(take.recording.artist for _, take in cuts)
    item = replace(
        collection("album", identity, names[0], songs),
        plain=_plain(names[0]),
        artist=owner,
        guests=tuple(name for name in artists if fold_artist(name) != identity[0]),
        years=tuple(sorted({take.recording.year for _, take in cuts if take.recording.year})),
    )
    return Entry(item, _queue([editions[name] for name in names]))


def _queue(editions: list[list[Cut]]) -> list[int]:
    """The fullest edition in order, then whichever songs only the others have."""
    cuts = [cut for edition in editions for cut in edition]
    if any(take.recording.path for _, take in cuts):
        editions = [[cut for cut in edition if cut[1].recording.path] for edition in editions]
    main = max(editions, key=lambda edition: len({song for song, _ in edition}))
    queue: dict[object, int] = {}
    for song, take in main:  # copies of a file are one track, but two "Interlude"s are two
        queue.setdefault((song, take.versions, take.recording.number), take.recording.id)
    included = {song for song, _ in main}
    for song, take in (cut for edition in editions for cut in edition):
        if song not in included:
            queue.setdefault(song, take.recording.id)
    return list(queue.values())


def _running_order(cut: Cut) -> tuple[object, ...]:
    recording = cut[1].recording
    folder, _, file = (recording.path or b"").rpartition(b"/")
    return (recording.album, folder, recording.disc, recording.number, file)
