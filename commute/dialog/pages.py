"""The pages, the rows and controls of each, and moving between them."""

from dataclasses import dataclass, replace

from commute.dialog import wording
from commute.dialog.state import HOME, Place, State
from commute.model.events import Commanded
from commute.model.listing import Listing
from commute.model.result import MAX_CHOICES, Choice

ROWS = MAX_CHOICES
MOVING_ITEMS = 3 * ROWS  # the most that can be paged through while driving

PLACES = {
    "home": HOME,
    "playing": Place("playing", "Now playing"),
    "queue": Place("queue", "Queue", "queue"),
    "help": Place("help", "What can I say?", "examples"),
    "browse": Place("browse", "Browse"),
    "artists": Place("browse", "Artists", "artists"),
    "albums": Place("browse", "Albums", "albums"),
    "songs": Place("browse", "Songs", "songs"),
    "playlists": Place("browse", "Playlists", "playlists"),
    "genres": Place("browse", "Genres", "genres"),
    "recent": Place("browse", "Recently played", "recent"),
    "frequent": Place("browse", "Most played", "frequent"),
}
OFFER = Place("browse", wording.TRY_THESE.brief, "suggested")
RAIL = ("home", "playing", "browse", "help")
TRANSPORT = (
    "rewind", "forward", "shuffle", "previous", "play_pause", "next", "repeat",
    "volume_down", "volume_up", "queue",
)  # fmt: skip


@dataclass(frozen=True)
class Sample:
    text: str


@dataclass(frozen=True)
class Entry:
    """A row, with what choosing it does."""

    action: Choice | Place | Commanded | Sample
    title: str
    subtitle: str = ""
    icon: str = ""


MENU = tuple(
    Entry(PLACES[name], PLACES[name].title, icon=icon)
    for name, icon in (
        ("artists", "artist"), ("albums", "album"), ("songs", "track"), ("playlists", "playlist"),
        ("genres", "genre"), ("recent", "recent"), ("frequent", "frequent"),
    )
)  # fmt: skip
COMMAND_EXAMPLES = (
    Entry(Commanded("play"), "Play some music", icon="say"),
    Entry(Commanded("next"), "Next song", icon="say"),
    Entry(Commanded("volume", {"step": -1}), "Turn it down", icon="say"),
    Entry(Commanded("whats_playing"), "What's playing?", icon="say"),
)


def entries(state: State) -> dict[str, Entry]:
    """The rows on the screen, by target."""
    whole = _whole_list(state)
    shown = _fetched(state.place) if whole is None else whole[state.place.start :]
    return {f"row:{number}": entry for number, entry in enumerate(shown[:ROWS], 1)}


def shown_choices(state: State) -> tuple[Choice, ...]:
    return tuple(e.action for e in entries(state).values() if isinstance(e.action, Choice))


def controls(state: State) -> tuple[str, ...]:
    """In the order in which the focus reaches them after the rows."""
    if state.attending:
        return ("talk", "back")
    return (
        *(("page_down", "page_up") if _length(state) > ROWS else ()),
        *(TRANSPORT if state.place.page == "playing" and state.playing else ()),
        *(("back",) if len(state.trail) > 1 else ()),
        *RAIL,
        "talk",
        *(("motion",) if state.rules.demo else ()),
    )


def targets(state: State) -> tuple[str, ...]:
    return controls(state) if state.attending else (*entries(state), *controls(state))


def focus(state: State) -> str:
    if state.attending:
        return "talk"
    present = targets(state)
    return next(t for t in (state.place.focus, "row:1", "play_pause", "talk") if t in present)


def move_focus(state: State, by: int) -> State:
    present = targets(state)
    target = present[(present.index(focus(state)) + by) % len(present)]
    return state.at(replace(state.place, focus=target))


def turn_page(state: State, by: int) -> State:
    """The last page leads round to the first, so the control never vanishes under the focus."""
    count = max(1, -(-_length(state) // ROWS))
    return state.at(replace(state.place, start=(state.place.start // ROWS + by) % count * ROWS))


def visit(state: State, place: Place) -> State:
    """Show `place`. A page of the rail starts a new trail, and any other extends it."""
    if place == HOME:
        return replace(state, trail=state.trail[:1])
    if place in (PLACES[name] for name in RAIL):
        return replace(state, trail=(state.trail[0], place))
    others = (p for p in state.trail[1:] if (p.page, p.source, p.span) != _identity(place))
    return replace(state, trail=(state.trail[0], *others, place))


def back(state: State) -> State:
    return replace(state, trail=state.trail[:-1] or state.trail)


def _identity(place: Place) -> tuple[object, ...]:
    return place.page, place.source, place.span


def _length(state: State) -> int:
    whole = _whole_list(state)
    total = (state.place.listing or Listing()).total if whole is None else len(whole)
    return min(total, MOVING_ITEMS) if state.moving else total


def _whole_list(state: State) -> tuple[Entry, ...] | None:
    """Every row of a page that is short enough to hold; None if it comes four at a time."""
    place = state.place
    choices = (place.listing or Listing()).choices
    if place.page == "home" and state.rules.samples:
        return tuple(Entry(Sample(text), text, icon="say") for text in state.rules.samples)
    if place.page == "help":
        return (*map(_example, choices), *COMMAND_EXAMPLES)
    if _identity(place) == _identity(PLACES["browse"]):
        return MENU
    if _identity(place) == _identity(OFFER):
        browse = Entry(PLACES["browse"], "Browse", "Artists, albums and songs", "browse")
        return (*map(_entry, choices[: ROWS - 1]), browse)
    return None


def _fetched(place: Place) -> tuple[Entry, ...]:
    listing = place.listing or Listing()
    if place.page == "queue":
        return tuple(
            Entry(choice, choice.name, choice.artist, "track" if ahead else "playing")
            for ahead, choice in enumerate(listing.choices, listing.start)
        )
    narrower = tuple(
        Entry(
            Place("browse", place.title, place.source, span),
            span.label,
            f"{span.stop - span.start:,} {place.source}",
            "letters",
        )
        for span in listing.spans
    )
    return (*narrower, *map(_entry, listing.choices))


def _entry(choice: Choice) -> Entry:
    return Entry(choice, choice.name, wording.label(choice), choice.kind)


def _example(choice: Choice) -> Entry:
    return Entry(choice, wording.naming(choice, "Play {}", wording.PLAYING).text, icon="say")
