"""The wheel's buttons and the screen's controls."""

from dataclasses import replace

from commute.dialog import commands, pages, turns
from commute.dialog.state import State
from commute.model.events import Button

JUMP_S = 15
FINE_VOLUME_STEP = 5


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
            return pages.move_focus(_by_hand(state), -1 if button == "up" else 1)
    return _media_key(state, button)


def touched(state: State, target: str) -> State:
    if target not in pages.targets(state):  # the screen changed under the finger
        return state
    if target == "talk":
        return turns.tap(state)
    if state.attending:
        return turns.interrupt(state)
    state = _by_hand(state).at(replace(state.place, focus=target))
    if target == "motion":
        return replace(state, moving=not state.moving)
    if target in pages.entries(state):
        return commands.choose_row(state, target)
    if target in (*pages.PLACES, "back", "page_up", "page_down"):
        return commands.show(state, target)
    return _media_key(state, target)


def _by_hand(state: State) -> State:
    """The driver has turned to the screen: fall silent, and stop waiting for a spoken answer."""
    return replace(turns.interrupt(state), act=None)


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
