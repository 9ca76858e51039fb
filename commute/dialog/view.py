"""State -> View. What may be shown while the car moves is settled here."""

from dataclasses import replace

from commute.dialog import leaves, pages, rows, salience, wording
from commute.dialog.state import Letter, Place, Proposal, State
from commute.model.phone import Dial, RetryMessage
from commute.model.result import Choice, Result
from commute.model.view import Card, Page, Passage, Row, View

MOVING_CHARACTERS = 60  # of a title, and of its subtitle: 120 an item
NO_MOTION_SOURCE = "Counted as moving until the setting motion.source is set"

_CALL_TITLES = {
    "ringing": "Incoming call", "dialling": "Calling", "active": "In a call", "held": "On hold",
}  # fmt: skip
_EMPTY = {
    "suggested": "No music yet: run commute add music",
    "contacts": "No contacts yet: pair a phone, or run commute add contacts",
}


def view(state: State) -> View:
    page, title = _heading(state)
    listening = state.phase == "listening"
    on_map = state.place.page == "map" and state.has_map
    pointing = state.attending and bool(on_map or salience.pointable(state))
    entries = rows.entries(state) if pointing or not state.attending else {}
    playing = state.playing
    return View(
        page=page,
        behind=state.place.page if pointing else None,
        title=_short(state, title),
        heard=_short(state, state.heard, 2 * MOVING_CHARACTERS),
        notice=_short(state, state.notice, 2 * MOVING_CHARACTERS),
        hint=_hint(state),
        rows=tuple(_row(state, target, entry) for target, entry in entries.items()),
        part=pages.screenful(state) + 1,
        parts=pages.screenfuls(state),
        card=None if state.attending else _card(state),
        passage=None if state.attending or state.moving else _passage(state.place),
        map=state.map if on_map else None,
        answer=_short(state, _answer(state), 2 * MOVING_CHARACTERS) if on_map else "",
        controls=pages.controls(state),
        focus=pages.focus(state),
        pointed=state.pointed,
        guarded=state.guarded,
        listening=listening,
        level=state.level if listening else 0.0,
        playing=replace(playing, paused=True) if playing and state.call else playing,
        volume=state.volume,
        muted=state.muted,
        call_muted=state.call_muted,
        moving=state.moving,
        can_type=not state.moving,
        night=_is_night(state),
        occluded=state.occluded,
        ready=state.ready,
        faults=tuple(state.faults.values()),
    )


def _heading(state: State) -> tuple[Page, str]:
    place = state.place
    if state.attending and state.phase != "thinking":
        to = place.reply_to
        return "listening", f"To {wording.spaced(to.sender)}" if to else "Listening"
    if state.attending:
        return "thinking", "Searching" if state.ready else "Getting ready"
    if place.page == "call" and state.call:
        return "call", _CALL_TITLES[state.call.state]
    if place.page == "passage" and state.moving:
        return "passage", "Manual"
    return place.page, f"{place.title} · {place.span.label}" if place.span else place.title


def _row(state: State, target: str, entry: rows.Entry) -> Row:
    matched = entry.action.matched if isinstance(entry.action, Choice) else frozenset()
    return Row(
        target, _short(state, entry.title), _short(state, entry.subtitle), entry.icon, matched
    )


def _card(state: State) -> Card | None:
    match state.place:
        case Place(proposal=Proposal(order, name, detail, text)):
            icon = {Dial: "call", RetryMessage: "unsent"}.get(type(order), "message")
            unasked_for = isinstance(order, RetryMessage) and state.moving
            card = Card(icon, name, detail, "" if unasked_for else text)
        case Place("call") if call := state.call:
            icon = "ringing" if call.state == "ringing" else "call"
            number = wording.spaced(call.number) if call.name else ""
            card = Card(icon, wording.caller(call), "Muted" if state.call_muted else number)
        case Place("message", letter=Letter(message, opened=False)):
            card = Card("unread", message.sender, "New message")
        case Place("message", letter=Letter(message)):
            detail = "Press talk, and say your reply" if message.number else ""
            card = Card("message", message.sender, detail, "" if state.moving else message.text)
        case Place("question", letter=None, result=Result(question=question)):
            card = Card("say", question)
        case Place("passage", title, result=Result(choices=(passage, *_))) if state.moving:
            page = passage.details.get("page")
            card = Card(
                "passage", title, f"Park to read page {page}" if page else "Park to read it"
            )
        case _:
            return None
    words = (_short(state, card.title), _short(state, card.subtitle), _short(state, card.body))
    return Card(card.icon, *words)


def _passage(place: Place) -> Passage | None:
    if place.page != "passage" or not place.result:
        return None
    return Passage(
        text="" if place.pictured else leaves.of(place)[place.start],
        page=place.result.choices[0].details.get("page"),
        picture=place.picture,
        pictured=place.pictured,
    )


def _answer(state: State) -> str:
    result = state.place.result
    if result and result.decision == "act" and result.answer:
        return result.answer
    return ", ".join(marker.name for marker in state.map.markers) if state.map.destination else ""


def _short(state: State, text: str, limit: int = MOVING_CHARACTERS) -> str:
    return text[: limit - 1].rstrip() + "…" if state.moving and len(text) > limit else text


def _hint(state: State) -> str:
    place = state.place
    if state.attending:
        return ""
    if place.page == "map" and not state.has_map:
        return wording.NO_MAP
    if (place.listing or place.page == "messages") and not rows.entries(state):
        return _EMPTY.get(place.source or "", "Nothing here yet")
    if state.call and place.page != "call":
        return f"{_CALL_TITLES[state.call.state]} · {_short(state, wording.caller(state.call))}"
    if place.page == "home" and state.rules.motion_source == "none" and not state.rules.demo:
        return NO_MOTION_SOURCE
    return ""


def _is_night(state: State) -> bool:
    if state.rules.theme != "auto":
        return state.rules.theme == "night"
    return state.night_by_clock if state.night_by_sensor is None else state.night_by_sensor
