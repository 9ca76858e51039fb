"""One turn of the conversation: the talk button, the microphone, and the wait for a result."""

from dataclasses import replace

from commute.dialog import salience
from commute.dialog.feedback import refuse
from commute.dialog.state import State
from commute.model.effects import (
    AwaitSilence,
    Chime,
    FinishListening,
    Interrupt,
    Listen,
    Reconsider,
    SpeakSample,
    StartTimer,
    Understand,
)

HOLD_S = 0.5  # a longer press is hold-to-talk
MAX_FOLLOW_UPS = 2  # or passengers' talk could raise one question after another


def interrupt(state: State) -> State:
    """End the turn, so that whatever still comes of it is dropped."""
    state = replace(state, turn=state.turn + 1, phase="idle", grip="up", follow_ups=0)
    return replace(state, pointed="", speaking=False).emit(Interrupt())


def press(state: State) -> State:
    if state.grip != "up":  # a held key repeats
        return state
    if state.phase == "listening" and state.attending:
        return state.emit(FinishListening())
    if not state.voice_allowed:
        return refuse(interrupt(state), "Voice is off: choose from the screen")
    if "microphone" in state.faults:
        return refuse(interrupt(state), "There is no microphone: choose from the screen")
    state = replace(_begin(state), phase="listening", grip="pressed")
    listen = Listen(state.turn, salience.context(state), held=True)
    return state.emit(listen, Chime("listening"), StartTimer("hold", HOLD_S))


def hold(state: State) -> State:
    return replace(state, grip="held") if state.grip == "pressed" else state


def release(state: State) -> State:
    if state.grip != "up" and state.phase == "listening":
        state = state.emit(FinishListening() if state.grip == "held" else AwaitSilence())
    return replace(state, grip="up")


def tap(state: State) -> State:
    return release(press(replace(state, grip="up")))


def follow_up(state: State) -> State:
    """Reopen the microphone, now that the question has been asked."""
    allowed = MAX_FOLLOW_UPS + (state.place.page == "confirm")  # which ends the exchange
    if "microphone" in state.faults or not state.voice_allowed or state.follow_ups >= allowed:
        return replace(state, phase="idle")
    state = replace(state, turn=state.turn + 1, phase="listening", follow_ups=state.follow_ups + 1)
    return state.emit(
        Listen(state.turn, salience.context(state), after_prompt=True), Chime("listening")
    )


def point(state: State, target: str) -> State:
    if target not in salience.pointable(state):
        return state
    return reconsider(replace(salience.touch(state, target), pointed=target))


def reconsider(state: State) -> State:
    """What the driver's hand has just done belongs to the request that is under way."""
    if state.phase not in ("listening", "thinking"):
        return state
    return state.emit(Reconsider(state.turn, salience.context(state)))


def submit(state: State, text: str) -> State:
    state = replace(_begin(state), phase="thinking", heard=text)
    return state.emit(Understand(state.turn, salience.context(state), text))


def speak_sample(state: State, text: str) -> State:
    state = replace(_begin(state), phase="sampling")
    return state.emit(SpeakSample(state.turn, salience.context(state), text))


def _begin(state: State) -> State:
    return replace(interrupt(state), heard="", notice="", level=0.0)
