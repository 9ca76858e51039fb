"""The rows of each page, and what choosing each does."""

from dataclasses import dataclass

from commute.dialog import wording
from commute.dialog.sitemap import OFFER, PLACES, same
from commute.dialog.state import Letter, Place, State
from commute.model.context import Message
from commute.model.events import Commanded
from commute.model.listing import Listing
from commute.model.phone import PretendCall, PretendMessage, Unsent
from commute.model.result import MAX_CHOICES, Choice

ROWS = MAX_CHOICES
MOVING_ITEMS = 3 * ROWS  # the most that can be paged through while driving
QUICK_REPLIES = ("I'm driving, I'll reply later.", "On my way.", "Yes.", "No.")


@dataclass(frozen=True)
class Sample:
    text: str


@dataclass(frozen=True)
class Entry:
    """A row, with what choosing it does."""

    action: Choice | Place | Commanded | Sample | Letter | Unsent | PretendCall | PretendMessage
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
EXAMPLES = (
    Entry(PLACES["contacts"], "Call Sam at work", icon="say"),
    Entry(PLACES["map"], "Where's the nearest café?", icon="say"),
    Entry(Sample("How do I change a tyre?"), "How do I change a tyre?", icon="say"),
    Entry(PLACES["messages"], "Text Sam I'm running late", icon="say"),
    Entry(Commanded("play"), "Play some music", icon="say"),
    Entry(Commanded("next"), "Next song", icon="say"),
    Entry(Commanded("volume", {"step": -1}), "Turn it down", icon="say"),
    Entry(Commanded("whats_playing"), "What's playing?", icon="say"),
)
PRETENCES = (
    Entry(PretendCall(), "Make it ring", "The demo's pretend phone", "ringing"),
    Entry(PretendMessage(), "Make a message arrive", "The demo's pretend phone", "unread"),
)


def entries(state: State) -> dict[str, Entry]:
    """The rows on the screen, by target."""
    whole = _whole_list(state)
    shown = _fetched(state.place) if whole is None else whole[state.place.start :] or whole
    return {f"row:{number}": entry for number, entry in enumerate(shown[:ROWS], 1)}


def shown_choices(state: State) -> tuple[Choice, ...]:
    return tuple(e.action for e in entries(state).values() if isinstance(e.action, Choice))


def length(state: State) -> int:
    whole = _whole_list(state)
    total = (state.place.listing or Listing()).total if whole is None else len(whole)
    return min(total, MOVING_ITEMS) if state.moving else total


def _whole_list(state: State) -> tuple[Entry, ...] | None:
    """Every row of a page that is short enough to hold; None if it comes four at a time."""
    place = state.place
    choices = (place.listing or Listing()).choices
    match place:
        case Place("home") if state.rules.samples:
            return tuple(Entry(Sample(text), text, icon="say") for text in state.rules.samples)
        case Place("help"):
            return (*map(_example, choices[:1]), *EXAMPLES, *map(_example, choices[1:]))
        case Place("browse", source=None):
            return MENU
        case Place("phone", source=None):
            return _phone_menu(state)
        case Place("messages"):
            return (*map(_unsent, state.unsent), *map(_letter, state.inbox))
        case Place("question", letter=Letter(message)):
            return tuple(_quick_reply(message, text) for text in QUICK_REPLIES)
        case _ if same(place, OFFER):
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
            Place(place.page, place.title, place.source, span),
            span.label,
            f"{span.stop - span.start:,} {place.source}",
            "letters",
        )
        for span in listing.spans
    )
    return (*narrower, *map(_entry, listing.choices))


def _phone_menu(state: State) -> tuple[Entry, ...]:
    counts = {"new": sum(not letter.opened for letter in state.inbox), "unsent": len(state.unsent)}
    waiting = " · ".join(f"{count} {what}" for what, count in counts.items() if count)
    return (
        Entry(PLACES["contacts"], "Contacts", icon="contact"),
        Entry(PLACES["messages"], "Messages", waiting, "unread" if waiting else "message"),
        *(PRETENCES if state.rules.demo else ()),
    )


def _entry(choice: Choice) -> Entry:
    return Entry(choice, wording.title(choice), wording.label(choice), choice.kind)


def _example(choice: Choice) -> Entry:
    return Entry(choice, wording.naming(choice, "Play {}", wording.PLAYING).text, icon="say")


def _letter(letter: Letter) -> Entry:
    status, icon = ("Read", "message") if letter.opened else ("New", "unread")
    return Entry(letter, letter.message.sender, status, icon)


def _unsent(message: Unsent) -> Entry:
    to = wording.who(message.name, message.number)
    return Entry(message, f"To {to}", wording.fate(message), "unsent")


def _quick_reply(to: Message, text: str) -> Entry:
    reply = Choice(text, "message", text, details={"to": to.sender, "number": to.number})
    return Entry(reply, text, icon="message")
