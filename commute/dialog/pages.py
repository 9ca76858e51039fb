"""The controls of each page, the focus, and moving between pages."""

from collections.abc import Callable
from dataclasses import replace

from commute.dialog import leaves, rows
from commute.dialog.rows import ROWS
from commute.dialog.sitemap import PLACES, RAIL, same
from commute.dialog.state import HOME, Letter, Place, Proposal, State
from commute.model.effects import StartTimer
from commute.model.phone import RetryMessage

GUARD_S = 0.7  # longer than a double tap, and than a held key takes to repeat
LINGER_S = 30.0
TRANSPORT = (
    "rewind", "forward", "shuffle", "previous", "play_pause", "next", "repeat",
    "volume_down", "volume_up", "queue",
)  # fmt: skip
MAP = "map:"  # followed by a command of the map
_MAIN = ("row:1", "play_pause", "confirm", "answer", "hang_up", "read", "go", "talk")


def controls(state: State) -> tuple[str, ...]:
    """In the order in which the focus reaches them after the rows."""
    page = state.place.page
    if state.attending:
        return ("talk", "back", *(("track",) if page == "playing" else _map_controls(state)))
    return (
        *(("page_down", "page_up") if screenfuls(state) > 1 else ()),
        *_own_controls(state),
        *_map_controls(state),
        *(("back",) if len(state.trail) > 1 and page != "call" else ()),
        *RAIL,
        "talk",
        *(("motion",) if state.rules.demo else ()),
    )


def targets(state: State) -> tuple[str, ...]:
    return (*rows.entries(state), *controls(state))


def focus(state: State) -> str:
    if state.attending:
        return "talk"
    present = targets(state)
    return next(target for target in (state.place.focus, *_MAIN) if target in present)


def move_focus(state: State, by: int) -> State:
    present = targets(state)
    target = present[(present.index(focus(state)) + by) % len(present)]
    return state.at(replace(state.place, focus=target))


def turn_page(state: State, by: int) -> State:
    """The last page leads round to the first, so the control never vanishes under the focus."""
    start = (screenful(state) + by) % screenfuls(state) * _stride(state.place)
    return state.at(replace(state.place, start=start))


def screenful(state: State) -> int:
    """Which is shown, from 0."""
    return min(state.place.start // _stride(state.place), screenfuls(state) - 1)


def screenfuls(state: State) -> int:
    if state.place.page == "passage":
        return 1 if state.moving else leaves.count(state.place)
    return max(1, -(-rows.length(state) // ROWS))


def visit(state: State, place: Place) -> State:
    """Show `place`. A page of the rail starts a new trail, and any other extends it.

    A question or a confirmation that is left is gone: going back never brings one up again.
    """
    if place == HOME:
        return replace(state, trail=state.trail[:1])
    if place in (PLACES[name] for name in RAIL):
        return replace(state, trail=(state.trail[0], place))
    state = close(state, lambda other: same(other, place) or other.page in ("question", "confirm"))
    return replace(state, trail=(*state.trail, place))


def visit_briefly(state: State, place: Place, seconds: float = LINGER_S) -> State:
    """Show a page that `is_fleeting`. When its time is up, all such pages close."""
    return visit(replace(state, act=None), place).emit(StartTimer("lapse", seconds))


def is_fleeting(place: Place) -> bool:
    """Whether it waits for an answer, or holds the words of a message."""
    replies = place.result and any(choice.kind == "message" for choice in place.result.choices)
    return bool(replies) or place.page in ("question", "confirm", "message")


def close(state: State, which: Callable[[Place], bool]) -> State:
    home, *others = state.trail
    return replace(state, trail=(home, *(place for place in others if not which(place))))


def back(state: State) -> State:
    return replace(state, trail=state.trail[:-1] or state.trail)


def guard(state: State) -> State:
    return replace(state, guarded=True).emit(StartTimer("guard", GUARD_S))


def _own_controls(state: State) -> tuple[str, ...]:
    match state.place:
        case Place("home"):
            return ("help",)
        case Place("playing") if state.playing:
            return TRANSPORT
        case Place(proposal=Proposal(RetryMessage())):
            return ("confirm", "discard")
        case Place("confirm"):
            return ("confirm", "dismiss")
        case Place("call") if state.call and state.call.state in ("ringing", "held"):
            return ("answer", "decline")
        case Place("call"):
            return ("hang_up", "mute_call")
        case Place("message", letter=Letter(message)):
            return ("read", *(("reply", "call_back") if message.number else ()))
        case Place("passage") if state.place.picture and not state.moving:
            return ("picture",)
        case Place("map") if state.has_map and state.map.destination:
            return ("go",)
    return ()


def _map_controls(state: State) -> tuple[str, ...]:
    if state.place.page != "map" or not state.has_map:
        return ()
    offered = {"zoom_in": True, "zoom_out": True, "car": state.map.car, "draw": not state.moving}
    return tuple(MAP + command for command, present in offered.items() if present)


def _stride(place: Place) -> int:
    return 1 if place.page == "passage" else ROWS
