"""Acting on a choice of any kind, asking which was meant, and taking an act back."""

from dataclasses import replace

from commute.dialog import (
    confirming,
    messages,
    music,
    pages,
    places,
    reading,
    rows,
    salience,
    turns,
    wording,
)
from commute.dialog.feedback import ask, notify, refuse, tell
from commute.dialog.state import Act, Place, State
from commute.model.context import Message
from commute.model.effects import Learn, Prompt, Record, StartTimer, Undo
from commute.model.listing import Listing
from commute.model.result import Choice, Meaning, Result

UNDO_S = 8.0  # how long a cancel counts as "straight after"
STRAY = 0.02  # a choice from another app than the first's is not listed unless it is likelier
ANYTHING = Result("", "play", "act", slots={"shuffle": True})

_INTENTS = {
    "contact": "call", "number": "call", "message": "message", "passage": "manual",
    "place": "place",
}  # fmt: skip


def act(state: State, result: Result) -> State:
    """Carry out what was said. Music that starts in this way can be taken back."""
    if result.intent != "play":
        return _carry_out(state, result)
    if state.call:
        return refuse(state, wording.IN_A_CALL)
    place, first = state.place, next(iter(result.choices), None)
    for target, entry in rows.entries(state).items():
        if first and isinstance(entry.action, Choice) and entry.action.key == first.key:
            if place.page == "queue" and not result.slots.get("queue"):
                return music.jump(state, target)
            if place.page == "choices" and place.result:
                state = state.emit(Record(first.key, "chosen"))
                result = replace(result, slots={**place.result.slots, **result.slots})
    state = _carry_out(state, result)
    return replace(state, act=Act(state.turn, result)).emit(StartTimer("undo", UNDO_S))


def pick(state: State, choice: Choice) -> State:
    """Carry out a row, in the sense that the request which listed it gave it."""
    asked = state.place.result if state.place.asks_which else None
    result = _favouring(asked or Result("", "", "act"), choice)
    if result.intent == "play" and state.call:
        return refuse(state, wording.IN_A_CALL)
    if asked and result.intent == "play":
        state = state.emit(Record(choice.key, "chosen"))
    state = _carry_out(state, result)
    return state.emit(Learn("succeeded")) if state.phase == "idle" else state


def offer(state: State, result: Result) -> State:
    """Show its choices, in an order that then never changes, and ask which."""
    first = result.choices[0]
    worth_a_row = (
        c for c in result.choices if _intent(c) == _intent(first) or c.probability > STRAY
    )
    result = replace(result, choices=tuple(worth_a_row))
    question = Prompt(result.question) if result.question else wording.question(result.choices)
    state = salience.remember(replace(state, act=None), result)
    if state.has_map and first.kind == "place" and result.intent != "call":
        return ask(places.offer(state, result, question.brief), question)
    listing = Listing(total=len(result.choices), choices=result.choices)
    place = Place("choices", question.brief, listing=listing, result=result)
    state = (pages.visit_briefly if pages.is_fleeting(place) else pages.visit)(state, place)
    return ask(state, question)


def enquire(state: State, result: Result) -> State:
    """Ask for the part of a request that is missing. The map stays, since it may be pointed at."""
    if state.place.page == "map" and result.intent == "place":
        state = notify(salience.remember(state, result), result.question)
    else:
        state = pages.visit_briefly(state, Place("question", result=result))
    return ask(state, Prompt(result.question))


def undo(state: State, act: Act) -> State:
    state = replace(turns.interrupt(state), act=None, before=None).emit(Undo(act.turn))
    state = notify(state, "Cancelled")
    if not act.result.choices:
        return pages.back(state)
    first, *others = act.result.choices
    state = state.emit(Record(first.key, "cancelled"))
    meanings = tuple(m for m in act.result.meanings if not _means(m, first))
    rest = replace(act.result, decision="choose", choices=tuple(others), meanings=meanings)
    return offer(state, rest) if others else pages.back(state).emit(Learn("failed"))


def _carry_out(state: State, result: Result) -> State:
    first = next(iter(result.choices), None)
    state = salience.remember(replace(state, act=None, failures=0), result)
    state = salience.mention(state, first) if first else state
    match result.intent, first:
        case "message", Choice(kind="message"):
            return confirming.offer_message(state, replace(result, decision="confirm"))
        case "message", Choice(kind="contact" | "number", name=name, details=details):
            return messages.compose(state, Message(name, "", details.get("number", "")), result)
        case "call", Choice():
            return confirming.offer_call(state, replace(result, decision="confirm"))
        case "manual", Choice():
            return reading.show(state, result)
        case "place", _:
            return places.answer(state, result)
        case "play", _:
            return music.start(state, first, result.slots)
    return tell(state, Prompt(result.answer) if result.answer else wording.CANNOT)


def _favouring(result: Result, choice: Choice) -> Result:
    """The result as it would have been, had `choice` come first beyond doubt."""
    plain = Meaning(_intent(choice), choice)
    meaning = next((meaning for meaning in result.meanings if _means(meaning, choice)), plain)
    return replace(
        result,
        intent=meaning.intent,
        decision="act",
        choices=(choice, *(other for other in result.choices if other != choice)),
        slots={**result.slots, **meaning.slots},
        answer=choice.details.get("answer") or meaning.answer,
        question=meaning.question,
        details={**meaning.details, **choice.details},
        meanings=(meaning, *(other for other in result.meanings if other is not meaning)),
    )


def _intent(choice: Choice) -> str:
    return _INTENTS.get(choice.kind, "play")


def _means(meaning: Meaning, choice: Choice) -> bool:
    own = meaning.choice
    return bool(own and (own.key, own.details) == (choice.key, choice.details))
