"""From what was understood to what is done: act, choose, confirm or reject."""

from dataclasses import replace

from commute.dialog import calls, choosing, commands, failing, music, places, salience, wording
from commute.dialog.feedback import notify, refuse, tell
from commute.dialog.state import State
from commute.model.effects import Chime, Judge, Prompt, Say, Start
from commute.model.result import Result

SURE_OF_RECIPIENT = 0.75

_ANSWERS = ("yes", "no", "cancel", "select", "repeat", "read_message", *calls.INTENTS)


def understood(state: State, result: Result) -> State:
    state = replace(state, phase="idle", grip="up", pointed="")
    if state.follow_ups and _is_overheard(state, result):  # nobody pressed, so nobody is waiting
        return state
    state = notify(replace(places.wipe(state), heard=result.heard), "")
    state = state.emit(Judge(state.turn, result.heard, result.decision))
    if not result.heard or result.decision == "reject":
        return _reject(state, result)
    if result.question and not result.choices:
        return choosing.enquire(state, result)
    if result.decision != "act" and (result.intent in _ANSWERS or not result.choices):
        return _reject(state, result)
    if result.intent in _ANSWERS:
        return _command(state, result)
    if result.choices and _is_in_doubt(result):
        return choosing.offer(state, result)
    if result.intent in wording.LACKING or result.answer:
        return choosing.act(state, result)
    return _command(state, result)


def failed(state: State, reason: str) -> State:
    state = replace(state, phase="idle", grip="up", pointed="", act=None).emit(Chime("failed"))
    return tell(state, Prompt(wording.CANNOT.brief, "{}", (reason,)))


def _is_overheard(state: State, result: Result) -> bool:
    """Whether what the reopened microphone heard is to be taken for talk between passengers."""
    rejected = not result.heard or result.decision == "reject"
    if state.place.page in ("call", "message"):  # the driver began none of this
        return rejected or result.intent not in _ANSWERS
    if state.place.page == "confirm":
        return rejected
    return not result.heard or (rejected and result.intent not in wording.LACKING)


def _is_in_doubt(result: Result) -> bool:
    first, *others = result.choices
    if result.intent == "message" and first.kind != "message":  # only the recipient is known
        return bool(others) and first.probability < SURE_OF_RECIPIENT
    reaches_someone = result.intent in ("call", "message")
    return result.decision == "choose" or (result.decision == "confirm" and not reaches_someone)


def _reject(state: State, result: Result) -> State:
    if not (result.heard and result.intent in wording.LACKING):
        reason = "I didn't understand that" if result.heard else "I didn't hear anything"
        return failing.count(refuse(state, reason), "none")
    prompt = Prompt(result.answer) if result.answer else wording.LACKING[result.intent]
    state = salience.remember(tell(state.emit(Chime("failed")), prompt), result)
    return failing.count(state, result.intent)


def _command(state: State, result: Result) -> State:
    """Obey, with the "done" earcon unless the command makes a sound of its own."""
    failures = state.failures if result.intent == "no" else 0
    slots = music.bounded(state, result.slots)
    state = commands.obey(replace(state, failures=failures), result.intent, slots)
    heard = any(isinstance(effect, Chime | Say | Start) for effect in state.effects)
    return state if heard else state.emit(Chime("done"))
