"""The library's lists, four rows at a time."""

import random
from itertools import chain, pairwise, zip_longest

from commute.apps.music.library import Library
from commute.apps.music.names import sort_form
from commute.dialog.pages import ROWS
from commute.model.effects import Fetch
from commute.model.listing import Listing, Span
from commute.model.result import Choice, Kind

KINDS: dict[str, Kind] = {
    "songs": "track", "artists": "artist", "albums": "album", "genres": "genre",
    "playlists": "playlist",
}  # fmt: skip

_HISTORY = 40
_PAGED = 2 * ROWS  # up to this many, turning pages takes fewer presses than narrowing
_LONGEST_PREFIX = 10


def fetch(library: Library, order: Fetch) -> Listing:
    match order.source:
        case "recent":
            return window(library.recent(_HISTORY), order.start)
        case "frequent":
            return window(library.frequent(_HISTORY), order.start)
        case "suggested":
            return window(_suggested(library), 0)
        case "examples":
            return window(_examples(library), 0)
    return _shelf(library, KINDS[order.source], order)


def window(choices: list[Choice], start: int) -> Listing:
    start = start if start < len(choices) else 0  # the list has shrunk
    return Listing(start, len(choices), tuple(choices[start : start + ROWS]))


def _shelf(library: Library, kind: Kind, order: Fetch) -> Listing:
    span = order.span or Span(0, library.count(kind), "")
    size = span.stop - span.start
    if size <= _PAGED:
        return window(library.browse(kind, span.start, size), order.start)
    parts = min(ROWS, -(-size // ROWS))
    edges = [span.start + size * part // parts for part in range(parts + 1)]
    cuts = [_cut(library, kind, edge) for edge in edges]
    spans = tuple(
        Span(start, stop, first if first == last else f"{first} – {last}")
        for (start, (_, first)), (stop, (last, _)) in pairwise(zip(edges, cuts, strict=True))
    )
    return Listing(total=len(spans), spans=spans)


def _cut(library: Library, kind: Kind, edge: int) -> tuple[str, str]:
    """As little of the names on each side of an edge as tells them apart, as on a book's spine."""
    around = library.browse(kind, max(edge - 1, 0), 2 if edge else 1)
    names = [sort_form(choice.name) for choice in around] or [""]
    apart = (n for n in range(1, _LONGEST_PREFIX) if names[0][:n] != names[-1][:n])
    length = next(apart, _LONGEST_PREFIX) if names[1:] else 1
    return names[0][:length].capitalize(), names[-1][:length].capitalize()


def _suggested(library: Library) -> list[Choice]:
    """Recent and frequent by turns, made up with examples while there is little history."""
    used = chain.from_iterable(zip_longest(library.recent(ROWS), library.frequent(ROWS)))
    choices = {choice.key: choice for choice in used if choice}
    if len(choices) < ROWS:
        choices |= {choice.key: choice for choice in _examples(library)}
    return list(choices.values())[:ROWS]


def _examples(library: Library) -> list[Choice]:
    """One of each kind: a favourite, or else one whose name is easy to say."""
    favourites = library.frequent(_HISTORY)
    chance = random.Random(library.revision)
    examples = []
    for kind in KINDS.values():
        offset = chance.randrange(max(1, library.count(kind) - _HISTORY))
        some = sorted(library.browse(kind, offset, _HISTORY), key=_awkwardness)
        examples += [choice for choice in (*favourites, *some) if choice.kind == kind][:1]
    return examples[:ROWS]


def _awkwardness(choice: Choice) -> tuple[bool, int]:
    letters = (choice.name + choice.artist).replace(" ", "")
    return not (letters.isascii() and letters.isalpha()), abs(len(letters) - 14)
