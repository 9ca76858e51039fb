"""A call, from its ringing or dialling to its end."""

from dataclasses import replace

from commute.dialog import pages, salience, turns, wording
from commute.dialog.feedback import ask, notify, refuse, say
from commute.dialog.sitemap import CALL
from commute.dialog.state import State
from commute.model.context import Message
from commute.model.effects import Chime, Prompt, StartTimer
from commute.model.phone import Answer, Call, CallChanged, HangUp, MuteCall
from commute.model.result import Slots

RING_S = 3.0
INTENTS = ("answer", "decline", "hang_up", "mute_call")


def changed(state: State, event: CallChanged) -> State:
    before, call = state.call, event.call
    state = replace(state, call=call, call_muted=event.muted)
    if call == before:
        return state
    if before and before.state == "ringing" and not state.attending:
        state = turns.interrupt(state)  # its question has been answered
    if call and (not before or call.state == "ringing"):
        return _begin(state, call, waiting=bool(before))
    if before and not call:
        state = notify(pages.close(state, lambda place: place.page == "call"), "Call ended")
        if before.number:
            other = Message(wording.caller(before), "", before.number)
            return salience.mention(state, salience.person(other))
    return state


def obey(state: State, intent: str, slots: Slots) -> State:
    call = state.call
    if not call:
        return refuse(state, "There is no call")
    if intent == "mute_call":
        return state.emit(MuteCall(bool(slots.get("on", not state.call_muted))))
    if intent != "hang_up" and call.state not in ("ringing", "held"):
        return refuse(state, "No call is waiting")
    # Answer and hang up take each other's place under the finger.
    return pages.guard(turns.interrupt(state)).emit(Answer() if intent == "answer" else HangUp())


def ring(state: State) -> State:
    if not (state.call and state.call.state == "ringing"):
        return state
    state = state.emit(Chime("ring")) if state.phase == "idle" else state
    return state.emit(StartTimer("ring", RING_S))


def _begin(state: State, call: Call, waiting: bool) -> State:
    proposal = state.place.proposal
    state = pages.visit(replace(turns.interrupt(state), act=None, heard="", notice=""), CALL)
    if proposal and proposal.text:
        state = notify(state, f"Your message to {proposal.name} has not been sent")
    if call.state != "ringing":
        return state
    state = pages.guard(state)  # a press that is already on its way was meant for the last page
    name = wording.aloud(wording.caller(call))
    if waiting:  # a "yes" now would be meant for the person on the line
        return say(state, Prompt(f"{name} is calling too"))
    return ask(ring(state), Prompt(f"Call from {name}. Answer it?"))
