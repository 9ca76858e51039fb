"""The only way to dial or send: a page that names the person, and a yes while it is shown."""

from dataclasses import replace

from commute.dialog import pages, turns, wording
from commute.dialog.feedback import ask, notify, refuse
from commute.dialog.state import Place, Proposal, State
from commute.model.effects import Learn, Prompt
from commute.model.phone import Dial, DiscardMessage, RetryMessage, SendMessage, Unsent
from commute.model.result import Result

LAPSE_S = 15.0
_READ_IN_TIME = 100  # characters of a message; a longer one is given the time to read it back


def offer_call(state: State, result: Result) -> State:
    callee = result.choices[0]
    number = callee.details.get("number") or (callee.name if callee.kind == "number" else "")
    if state.call:
        return refuse(state, wording.IN_A_CALL)
    if not number:
        return refuse(state, f"{callee.name} has no number")
    label = callee.details.get("label", "")
    name, digits = wording.spaced(callee.name), wording.spaced(number)
    detail = " · ".join(filter(None, (label.capitalize(), "" if digits == name else digits)))
    proposal = Proposal(Dial(number), name, detail)
    return _propose(state, Place("confirm", "Call?", result=result, proposal=proposal))


def offer_message(state: State, result: Result) -> State:
    message = result.choices[0]
    to, number = message.details.get("to", ""), message.details.get("number", "")
    if not number:
        return refuse(state, f"{to or 'The sender'} has no number")
    order = SendMessage(state.turn, number, to, message.name)
    proposal = Proposal(order, wording.who(to, number), text=message.name)
    return _propose(state, Place("confirm", "Send?", result=result, proposal=proposal))


def offer_retry(state: State, message: Unsent, reason: str = "") -> State:
    detail = ": ".join(filter(None, (wording.fate(message), reason)))
    name = wording.who(message.name, message.number)
    proposal = Proposal(RetryMessage(message.key), name, detail, message.text)
    return _propose(state, Place("confirm", "Send again?", proposal=proposal))


def question(proposal: Proposal, result: Result | None) -> Prompt:
    name = wording.aloud(proposal.name)
    if isinstance(proposal.order, Dial):
        label = result.choices[0].details.get("label", "") if result else ""
        return Prompt(f"Call {', '.join(filter(None, (name, label)))}?")
    if isinstance(proposal.order, RetryMessage):
        return Prompt(f"Your message to {name}. {proposal.detail}. Send it again?")
    return Prompt(f"To {name}: {wording.sentence(proposal.text)} Send it?", needed=True)


def confirm(state: State) -> State:
    """Its page closes, with the list that led to it, so there is nothing to confirm twice."""
    proposal = state.place.proposal
    if not proposal:
        return state
    state = _forget(pages.close(turns.interrupt(state), lambda place: place.page == "choices"))
    doing = "Calling" if isinstance(proposal.order, Dial) else "Sending to"
    state = notify(pages.guard(state), f"{doing} {proposal.name}")
    return state.emit(proposal.order, Learn("succeeded"))


def discard(state: State) -> State:
    match state.place.proposal:
        case Proposal(RetryMessage(key)):
            return notify(pages.guard(_forget(state)), "Discarded").emit(DiscardMessage(key))
    return state


def lapse(state: State) -> State:
    """Nobody answered in time. A request that is under way goes on, but can confirm nothing."""
    if pages.is_fleeting(state.place) and not state.attending:
        state = turns.interrupt(state)
    if proposal := state.place.proposal:
        notice = "Not called" if isinstance(proposal.order, Dial) else "Not sent"
        state = notify(state, notice).emit(Learn("failed"))
    return (
        _forget(state) if pages.is_fleeting(state.place) else pages.close(state, pages.is_fleeting)
    )


def _propose(state: State, place: Place) -> State:
    assert place.proposal
    seconds = LAPSE_S + wording.reading_s(place.proposal.text[_READ_IN_TIME:])
    state = pages.guard(pages.visit_briefly(replace(state, before=None), place, seconds))
    return ask(state, question(place.proposal, place.result))


def _forget(state: State) -> State:
    return replace(pages.close(state, pages.is_fleeting), heard="", last_prompt=None)
