"""State -> View."""

from commute.dialog import pages
from commute.dialog.state import State
from commute.model.result import Choice
from commute.model.view import Page, Row, View

MOVING_CHARACTERS = 60  # of a title, and of its subtitle: 120 an item
NO_MOTION_SOURCE = "Counted as moving until the setting motion.source is set"


def view(state: State) -> View:
    page, title = _heading(state)
    entries = {} if state.attending else pages.entries(state)
    listening = state.phase == "listening"
    return View(
        page=page,
        title=title,
        heard=_short(state, state.heard, 2 * MOVING_CHARACTERS),
        notice=_short(state, state.notice, 2 * MOVING_CHARACTERS),
        hint=_hint(state),
        rows=tuple(_row(state, target, entry) for target, entry in entries.items()),
        controls=pages.controls(state),
        focus=pages.focus(state),
        listening=listening,
        level=state.level if listening else 0.0,
        playing=state.playing,
        volume=state.volume,
        muted=state.muted,
        moving=state.moving,
        can_type=not state.moving,
        night=_is_night(state),
        ready=state.ready,
        faults=tuple(state.faults.values()),
    )


def _heading(state: State) -> tuple[Page, str]:
    place = state.place
    if state.attending and state.phase != "thinking":
        return "listening", "Listening"
    if state.attending:
        return "thinking", "Searching" if state.ready else "Getting ready"
    return place.page, f"{place.title} · {place.span.label}" if place.span else place.title


def _row(state: State, target: str, entry: pages.Entry) -> Row:
    matched = entry.action.matched if isinstance(entry.action, Choice) else frozenset()
    return Row(
        target, _short(state, entry.title), _short(state, entry.subtitle), entry.icon, matched
    )


def _short(state: State, text: str, limit: int = MOVING_CHARACTERS) -> str:
    return text[: limit - 1].rstrip() + "…" if state.moving and len(text) > limit else text


def _hint(state: State) -> str:
    place = state.place
    if state.attending:
        return ""
    if place.listing and not pages.entries(state):
        return "No music yet: run commute add music" if place.page == "home" else "Nothing here yet"
    if place.page == "home" and state.rules.motion_source == "none" and not state.rules.demo:
        return NO_MOTION_SOURCE
    return ""


def _is_night(state: State) -> bool:
    if state.rules.theme != "auto":
        return state.rules.theme == "night"
    return state.night_by_clock if state.night_by_sensor is None else state.night_by_sensor
