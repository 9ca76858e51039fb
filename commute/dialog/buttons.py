"""The wheel's buttons and the screen's controls."""

from dataclasses import replace

from commute.dialog import (
    calls,
    choosing,
    commands,
    confirming,
    messages,
    pages,
    places,
    reading,
    rows,
    salience,
    turns,
)
from commute.dialog.sitemap import PLACES
from commute.dialog.state import State
from commute.model.events import Button

JUMP_S = 15
FINE_VOLUME_STEP = 5

_HARMLESS = ("back", "dismiss", "motion")  # these work even just after another press


def pressed(state: State, button: Button) -> State:
    match button:
        case "talk":
            return turns.press(state)
        case "cancel":
            return commands.cancel(state)
        case "select":
            return touched(state, pages.focus(state))
        case "up" | "down" if state.attending:
            return state
        case "up" | "down":
            state = pages.move_focus(_by_hand(state), -1 if button == "up" else 1)
            return salience.touch(state, pages.focus(state))
    return _media_key(state, button)


def touched(state: State, target: str) -> State:
    if target not in pages.targets(state):  # the screen changed under the finger
        return state
    if target == "talk":
        return turns.tap(state)
    if target.startswith(pages.MAP):
        state = state if state.attending else state.at(replace(state.place, focus=target))
        return places.command(state, target.removeprefix(pages.MAP))
    if state.attending:
        return turns.interrupt(state) if target == "back" else turns.point(state, target)
    if state.guarded and target not in _HARMLESS:  # so a held or hammered key confirms nothing
        return pages.guard(state)
    state = _by_hand(state).at(replace(state.place, focus=target))
    if target in rows.entries(state):
        return commands.choose_row(salience.touch(state, target), target)
    return _control(state, target)


def _by_hand(state: State) -> State:
    """The driver has turned to the screen: fall silent, and stop waiting for a spoken answer."""
    return messages.postpone(replace(turns.interrupt(state), act=None))


def _control(state: State, target: str) -> State:
    letter = state.place.letter
    match target:
        case "motion":
            return replace(state, moving=not state.moving)
        case "confirm":
            return confirming.confirm(state)
        case "dismiss":
            return commands.cancel(state)
        case "discard":
            return confirming.discard(state)
        case "read":
            return messages.read(state)
        case "reply" if letter:
            return messages.compose(state, letter.message)
        case "call_back" if letter:
            return choosing.pick(state, salience.person(letter.message))
        case "go":
            return places.go(state)
        case "picture":
            return reading.flip(state)
        case _ if target in calls.INTENTS:
            return calls.obey(state, target, {})
        case _ if target in (*PLACES, "back", "page_up", "page_down"):
            return commands.show(state, target)
    return _media_key(state, target)


def _media_key(state: State, key: str) -> State:
    playing = state.playing
    match key:
        case "play_pause":
            return commands.obey(state, "pause" if playing and not playing.paused else "resume", {})
        case "volume_up" | "volume_down":
            step = FINE_VOLUME_STEP if key == "volume_up" else -FINE_VOLUME_STEP
            return commands.obey(state, "volume", {"level": state.volume + step})
        case "rewind" | "forward":
            return commands.obey(
                state, "seek", {"seconds": JUMP_S if key == "forward" else -JUMP_S}
            )
        case "shuffle" if playing:
            return commands.obey(state, "shuffle", {"on": not playing.shuffle})
        case "repeat" if playing:
            following = {"off": "all", "all": "one", "one": "off"}[playing.repeat]
            return commands.obey(state, "loop", {"mode": following})
    return commands.obey(state, key, {})
