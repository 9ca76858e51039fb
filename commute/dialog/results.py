"""From what was understood to what is done: act, choose or reject."""

from dataclasses import replace

from commute.dialog import choosing, commands, wording
from commute.dialog.feedback import notify, refuse, tell
from commute.dialog.state import State
from commute.model.effects import Chime, Prompt, Say, Start
from commute.model.result import Result


def understood(state: State, result: Result) -> State:
    state = replace(state, phase="idle", grip="up")
    not_for_us = not result.heard or (result.decision == "reject" and result.intent != "play")
    if not_for_us and state.follow_ups:  # nobody pressed the button, so nobody is waiting
        return state
    state = notify(replace(state, heard=result.heard), "")
    if not_for_us:
        reason = "I didn't understand that" if result.heard else "I didn't hear anything"
        return choosing.count_failure(refuse(state, reason))
    if result.decision == "reject":
        return choosing.count_failure(tell(state.emit(Chime("failed")), wording.NOT_FOUND))

    shuffle = bool(result.slots.get("shuffle"))
    if result.decision != "act" and result.choices:
        return choosing.ask(state, result.choices, shuffle)
    if result.intent == "play":
        return choosing.act(state, result.choices, shuffle or not result.choices)
    return _command(state, result)


def failed(state: State, reason: str) -> State:
    state = replace(state, phase="idle", grip="up", act=None).emit(Chime("failed"))
    return tell(state, Prompt(wording.CANNOT.brief, "{}", (reason,)))


def _command(state: State, result: Result) -> State:
    """Obey, with the "done" earcon unless the command makes a sound of its own."""
    failures = state.failures if result.intent == "no" else 0
    slots = commands.bounded(state, result.slots)
    state = commands.obey(replace(state, failures=failures), result.intent, slots)
    heard = any(isinstance(effect, Chime | Say | Start) for effect in state.effects)
    return state if heard else state.emit(Chime("done"))
