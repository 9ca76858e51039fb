"""When speech is not getting the driver what they want, offer another way."""

from dataclasses import replace

from commute.dialog import pages, turns, wording
from commute.dialog.feedback import say
from commute.dialog.sitemap import OFFER, PLACES
from commute.dialog.state import State
from commute.model.effects import Learn

FAILURES_BEFORE_OFFER = 2


def count(state: State, intent: str) -> State:
    if state.failures + 1 < FAILURES_BEFORE_OFFER:
        return replace(state, failures=state.failures + 1)
    return _give_up(state, intent)


def judged(state: State) -> State:
    """The turn that was just answered shows that the exchange is failing: ask no more."""
    place = state.place
    if state.phase == "asking" and place.asks_which:
        return say(turns.interrupt(state), wording.TRY_THESE)
    if state.phase == "asking" and place.page == "question" and not place.letter:
        return _give_up(turns.interrupt(state), place.result.intent if place.result else "")
    if state.phase == "idle" and state.failures:
        return _give_up(state, state.before.intent if state.before else "")
    return state


def _give_up(state: State, intent: str) -> State:
    """`intent` is what the driver seemed to want."""
    state = replace(state, failures=0, act=None).emit(Learn("failed"))
    if state.call or intent == "manual":  # which has no list to go through
        return state
    if intent == "place":
        return pages.visit(state, PLACES["map"])
    place = PLACES["contacts"] if intent in ("call", "message") else OFFER
    return say(pages.visit(state, place), wording.TRY_THESE)
