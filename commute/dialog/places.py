"""The map page: places on offer, an answer, what is drawn, and going there."""

from dataclasses import replace

from commute.dialog import pages, turns, wording
from commute.dialog.feedback import notify, refuse, say, tell
from commute.dialog.sitemap import PLACES
from commute.dialog.state import Place, State
from commute.model.context import Position
from commute.model.effects import Chime, Prompt
from commute.model.listing import Listing
from commute.model.map import Camera, Drawn, Located, Looked, MapInput, Navigate, map_effects
from commute.model.result import Result


def offer(state: State, result: Result, title: str) -> State:
    listing = Listing(total=len(result.choices), choices=result.choices)
    state = replace(state, map=state.map.listing(result.choices))
    return pages.visit(state, Place("map", title, listing=listing, result=result))


def answer(state: State, result: Result) -> State:
    if not state.has_map:
        return tell(state, Prompt(result.answer or wording.NO_MAP))
    state = replace(state, map=state.map.answered(result.details))
    state = state.emit(*map_effects(result.details))
    if not result.details.get("command") or result.details["command"] == "clear":
        state = pages.visit(state, replace(PLACES["map"], result=result))
    elif state.place.page != "map":
        state = pages.visit(state, PLACES["map"])
    return say(state, Prompt(result.answer)) if result.answer else state.emit(Chime("done"))


def go(state: State) -> State:
    if not state.map.destination:
        return refuse(state, "There is nowhere to go yet")
    return notify(state, "Starting navigation").emit(Navigate(state.map.destination))


def command(state: State, name: str) -> State:
    return replace(state, map=state.map.commanded(name))


def sensed(state: State, event: MapInput) -> State:
    if not _is_on_earth(event):
        return state
    before, state = state.map, replace(state, map=state.map.after(event, state.moving))
    return turns.reconsider(state) if state.map.ink != before.ink else state


def changed(state: State, centre: Position | None) -> State:
    """A map was added or removed. With no position for the car, look at its middle."""
    if centre and centre != state.map_centre and not state.map.car:
        state = replace(state, map=replace(state.map, camera=Camera(centre)))
    return replace(state, map_centre=centre)


def wipe(state: State) -> State:
    return replace(state, map=replace(state.map, ink=()))


def _is_on_earth(event: MapInput) -> bool:
    match event:
        case Located(latitude, longitude):
            points = [(latitude, longitude)]
        case Drawn(stroke):
            points = [point[:2] for point in stroke]
        case Looked(camera):
            points = [camera.centre]
    return bool(points) and all(abs(north) <= 90 and abs(east) <= 180 for north, east in points)
