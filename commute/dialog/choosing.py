"""Acting on a choice, asking which was meant, taking an act back, and failing to find one."""

from dataclasses import replace

from commute.dialog import pages, turns, wording
from commute.dialog.feedback import notify, say, tell
from commute.dialog.state import Act, Place, State
from commute.model.effects import Chime, Record, Skip, Start, StartTimer, Undo
from commute.model.events import Started
from commute.model.listing import Listing
from commute.model.result import Choice

UNDO_S = 8.0  # how long a cancel counts as "straight after"
FAILURES_BEFORE_OFFER = 2


def act(state: State, choices: tuple[Choice, ...], shuffle: bool) -> State:
    """Start the first choice, or anything if there is none, in a way that can be undone."""
    first = choices[0] if choices else None
    for target, entry in pages.entries(state).items():
        named = first and isinstance(entry.action, Choice) and entry.action.key == first.key
        if named and state.place.page == "queue":
            return jump(state, target)
        if first and named and state.place.page == "choices":
            state, shuffle = state.emit(Record(first.key, "chosen")), shuffle or state.place.shuffle
    state = _start(state, first, shuffle)
    return replace(state, act=Act(state.turn, choices, shuffle)).emit(StartTimer("undo", UNDO_S))


def pick(state: State, choice: Choice) -> State:
    if state.place.page == "choices":
        state = state.emit(Record(choice.key, "chosen"))
    return _start(state, choice, state.place.shuffle)


def jump(state: State, target: str) -> State:
    """Go to a row of the queue, whose listing begins with the track that is playing."""
    ahead = (state.place.listing or Listing()).start + list(pages.entries(state)).index(target)
    return pages.visit(state, pages.PLACES["playing"]).emit(Skip(ahead))


def started(state: State, event: Started) -> State:
    if event.choice:
        state = state.emit(Record(event.choice.key, "played"))
    if event.turn != state.turn:
        return state
    state = pages.visit(state, pages.PLACES["playing"]).emit(Chime("done"))
    return tell(state, wording.announcement(event.choice))


def ask(state: State, choices: tuple[Choice, ...], shuffle: bool) -> State:
    question = wording.question(choices)
    listing = Listing(total=len(choices), choices=choices)
    state = pages.visit(state, Place("choices", question.brief, listing=listing, shuffle=shuffle))
    return say(replace(state, phase="asking", act=None), question)


def undo(state: State, act: Act) -> State:
    state = replace(turns.interrupt(state), act=None).emit(Undo(act.turn))
    if act.choices:
        state = state.emit(Record(act.choices[0].key, "cancelled"))
    state = notify(state, "Cancelled")
    return ask(state, act.choices[1:], act.shuffle) if act.choices[1:] else pages.back(state)


def count_failure(state: State) -> State:
    """Speech did not get the driver what they wanted. The second time, offer another way."""
    if state.failures + 1 < FAILURES_BEFORE_OFFER:
        return replace(state, failures=state.failures + 1)
    return say(pages.visit(replace(state, failures=0, act=None), pages.OFFER), wording.TRY_THESE)


def _start(state: State, choice: Choice | None, shuffle: bool) -> State:
    state = replace(turns.interrupt(state), failures=0, act=None)
    return state.emit(Start(state.turn, choice, shuffle))
