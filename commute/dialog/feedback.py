"""Telling the driver something, on the screen and aloud."""

from dataclasses import replace

from commute.dialog.state import State
from commute.model.effects import Chime, Prompt, Say, StartTimer

NOTICE_S = 6.0


def notify(state: State, text: str) -> State:
    return replace(state, notice=text).emit(StartTimer("notice", NOTICE_S))


def say(state: State, prompt: Prompt) -> State:
    return replace(state, last_prompt=prompt, speaking=True).emit(Say(state.turn, prompt))


def ask(state: State, prompt: Prompt) -> State:
    """The microphone reopens once it has been said."""
    return say(replace(state, phase="asking"), prompt)


def tell(state: State, prompt: Prompt) -> State:
    return say(notify(state, prompt.text), prompt)


def refuse(state: State, reason: str) -> State:
    return notify(state, reason).emit(Chime("failed"))
