"""The pages that can be asked for by name."""

from commute.dialog import wording
from commute.dialog.state import HOME, Place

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
    "phone": Place("phone", "Phone"),
    "contacts": Place("phone", "Contacts", "contacts"),
    "messages": Place("messages", "Messages"),
    "map": Place("map", "Map"),
}
OFFER = Place("browse", wording.TRY_THESE.brief, "suggested")
CALL = Place("call")
RAIL = ("home", "playing", "browse", "phone", "map")


def same(one: Place, other: Place) -> bool:
    """Whether they are one page, however far the driver has got in each."""
    return (one.page, one.source, one.span) == (other.page, other.source, other.span)
