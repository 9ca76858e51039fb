"""The lists of music and of contacts, four rows at a time."""

import random
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial
from itertools import chain, pairwise, zip_longest

from commute.apps.calls.card import folded
from commute.apps.calls.contacts import Contacts
from commute.apps.music.library import Library
from commute.apps.music.names import sort_form
from commute.dialog.rows import ROWS
from commute.model.effects import Fetch
from commute.model.listing import Listing, Span
from commute.model.result import Choice, Kind

KINDS: dict[str, Kind] = {
    "songs": "track", "artists": "artist", "albums": "album", "genres": "genre",
    "playlists": "playlist",
}  # fmt: skip

_HISTORY = 40
_PAGED = 2 * ROWS  # up to this many, turning pages takes fewer presses than narrowing
_SLACK = 6  # a range may give or take this fraction of itself for the sake of a shorter label
_LONGEST_PREFIX = 12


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
    kind = KINDS[order.source]
    return _shelf(library.count(kind), partial(library.browse, kind), sort_form, order)


def people(contacts: Contacts, order: Fetch) -> Listing:
    return _shelf(contacts.count(), contacts.browse, folded, order)


def window(choices: list[Choice], start: int) -> Listing:
    start = start if start < len(choices) else 0  # the list has shrunk
    return Listing(start, len(choices), tuple(choices[start : start + ROWS]))


def _shelf(
    count: int, browse: Callable[[int, int], list[Choice]], form: Callable[[str], str], order: Fetch
) -> Listing:
    """`browse` takes an offset and a limit, and gives items in the order of their names' `form`."""
    span = order.span or Span(0, count, "")
    size = span.stop - span.start
    if size <= _PAGED:
        return window(browse(span.start, size), order.start)

    @cache
    def name(number: int) -> str:
        found = browse(number, 1) if number >= 0 else []
        return form(found[0].name) if found else ""

    parts = min(ROWS, -(-size // ROWS))
    slack = size // parts // _SLACK
    even = (span.start + size * part // parts for part in range(1, parts))
    edges = [span.start, *(_roundest(name, edge, slack) for edge in even), span.stop]
    spans = tuple(Span(start, stop, _label(name, start, stop)) for start, stop in pairwise(edges))
    return Listing(total=len(spans), spans=spans)


def _roundest(name: Callable[[int], str], edge: int, slack: int) -> int:
    """A place near `edge` where names change as early in the word as they can: from D to E."""
    low, high = edge - slack, edge + slack
    length = _telling_length(name(low), name(high))
    prefix = name(high if name(edge)[:length] == name(low)[:length] else edge)[:length]
    return bisect_left(range(high), prefix, low, key=name)


def _label(name: Callable[[int], str], start: int, stop: int) -> str:
    """As on the spine of an encyclopaedia: enough of each end to tell it from its neighbour."""
    first = name(start)[: _telling_length(name(start - 1), name(start))]
    first = first if start or first.isalpha() else "#"
    last = name(stop - 1)[: _telling_length(name(stop - 1), name(stop))]
    if first != last and first.startswith(last):
        last += "z"  # from "Do" to "Dz" reads better than to "D"
    return " – ".join(dict.fromkeys(end.strip().capitalize() for end in (first, last)))


def _telling_length(one: str, other: str) -> int:
    return next((n for n in range(1, _LONGEST_PREFIX) if one[:n] != other[:n]), _LONGEST_PREFIX)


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
