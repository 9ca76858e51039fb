"""What each intent does, whether it was spoken, pressed, touched or sent by a client."""

from dataclasses import replace

from commute.dialog import (
    calls,
    choosing,
    confirming,
    failing,
    messages,
    music,
    pages,
    places,
    rows,
    turns,
    wording,
)
from commute.dialog.feedback import ask, notify, refuse, say
from commute.dialog.sitemap import CALL, PLACES
from commute.dialog.state import Letter, Place, State
from commute.model.effects import Learn
from commute.model.events import Commanded
from commute.model.phone import PretendCall, PretendMessage, Unsent
from commute.model.result import Choice, Slots


def obey(state: State, intent: str, slots: Slots) -> State:
    match intent, slots:
        case "play", _:
            return choosing.act(state, choosing.ANYTHING)
        case "resume", _ if not state.playing:
            return choosing.act(state, choosing.ANYTHING)
        case "volume", {"mute": bool(on)} if state.call:  # the music is silent already
            return calls.obey(state, "mute_call", {"on": on})
        case "volume", _:
            return music.volume(state, slots)
        case _ if intent in music.TRANSPORT_INTENTS:
            return music.transport(state, intent, slots)
        case "whats_playing", _:
            return music.whats_playing(state)
        case _ if intent in calls.INTENTS:
            return calls.obey(state, intent, slots)
        case "read_message", _:
            return messages.read(state)
        case "retry_message", _:
            return messages.retry(state)
        case "help", _:
            return say(show(state, "help"), wording.HELP)
        case "show", {"page": str(page)}:
            return show(state, page)
        case "select", {"row": int(row)}:
            return choose_row(state, f"row:{row}")
        case "yes", _:
            return _yes(state)
        case (("no" | "cancel"), _):
            return _no(state, intent)
        case "repeat", _:
            return _say_again(state)
    return refuse(state, "I can't do that")


def cancel(state: State) -> State:
    if state.attending:
        return turns.interrupt(state)
    if state.act:
        return choosing.undo(state, state.act)
    if state.place.page == "call":
        return calls.obey(state, "hang_up", {})
    if state.map.ink:
        return places.wipe(turns.interrupt(state))
    state = state.emit(Learn("failed")) if state.place.asks_which else state
    return _leave(turns.interrupt(state))


def show(state: State, page: str) -> State:
    state = replace(state, act=None)
    if page == "back":
        return _leave(state)
    if page in ("page_up", "page_down"):
        return pages.turn_page(state, -1 if page == "page_up" else 1)
    if page not in PLACES:
        return refuse(state, "There is no such page")
    if page in ("playing", "queue") and not state.playing:
        return notify(state, wording.NOTHING_PLAYING.text)
    return pages.visit(state, CALL if page == "phone" and state.call else PLACES[page])


def choose_row(state: State, target: str) -> State:
    entry = rows.entries(state).get(target)
    match entry and entry.action:
        case Choice() if state.place.page == "queue":
            return music.jump(state, target)
        case Choice() as choice:
            return choosing.pick(state, choice)
        case Place() as place:
            return pages.visit(state, place)
        case Commanded(intent, slots):
            return obey(state, intent, slots)
        case rows.Sample(text):
            return turns.speak_sample(state, text)
        case Letter() as letter:
            return messages.read(state, letter)
        case Unsent() as message:
            return confirming.offer_retry(state, message)
        case PretendCall() | PretendMessage() as pretence:
            return state.emit(pretence)
    return refuse(state, "There is no such row")


def _leave(state: State) -> State:
    """Go back, and forget what the page asked or answered."""
    place = state.place
    if place.page == "map" and place.result:
        state = places.command(state, "clear")
    heard = "" if pages.is_fleeting(place) else state.heard
    return pages.back(replace(state, heard=heard, before=None if place.result else state.before))


def _yes(state: State) -> State:
    match state.place:
        case Place("confirm"):
            return confirming.confirm(state)
        case Place("call") if state.call and state.call.state == "ringing":
            return calls.obey(state, "answer", {})
        case Place("message"):
            return messages.read(state)
        case Place(asks_which=True):
            focus = pages.focus(state)
            return choose_row(state, focus if focus in rows.entries(state) else "row:1")
    return replace(state, act=None)


def _no(state: State, intent: str) -> State:
    """Unlike the button, these words neither leave an ordinary page nor end a conversation."""
    place = state.place
    if place.result and intent == "no" and place.asks_which:
        return failing.count(_leave(state), place.result.intent)
    connecting = place.page == "call" and state.call and state.call.state in ("ringing", "dialling")
    waiting = state.act or connecting or place.asks_which or pages.is_fleeting(place)
    return cancel(state) if waiting else state


def _say_again(state: State) -> State:
    """Aloud only, since it may be a message."""
    place = state.place
    if place.proposal:
        return ask(state, confirming.question(place.proposal, place.result))
    if place.result and place.asks_which:
        return ask(state, wording.question(place.result.choices))
    return say(state, state.last_prompt or wording.HELP)
