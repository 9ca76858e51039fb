"""A passage of the manual: its answer is spoken, and when parked it can be read."""

from dataclasses import replace

from commute.dialog import pages, wording
from commute.dialog.feedback import say
from commute.dialog.state import Place, State
from commute.model.effects import FetchPicture, Prompt
from commute.model.events import Pictured
from commute.model.result import Result


def show(state: State, result: Result) -> State:
    passage = result.choices[0]
    state = pages.visit(state, Place("passage", passage.name, result=result))
    answer = passage.details.get("answer") or result.answer
    said = f"{passage.name}. {answer}"  # with its heading, a wrong section gives itself away
    prompt = Prompt(said, needed=state.moving) if answer else wording.ON_SCREEN
    return say(state.emit(FetchPicture(passage.key)), prompt)


def pictured(state: State, event: Pictured) -> State:
    place = state.place
    wanted = place.page == "passage" and place.result and place.result.choices[0].key == event.key
    return state.at(replace(place, picture=event.path)) if wanted else state


def flip(state: State) -> State:
    """Between the text and the printed page."""
    return state.at(replace(state.place, pictured=not state.place.pictured, start=0))
