"""What "this", "them" or "her" may mean, and all else that surrounds a request.

After Qu and Chai (2008): a touch gives a distribution over what is on the screen, which fades.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from commute.dialog import rows, wording
from commute.dialog.state import Letter, State
from commute.model.context import Context, Message
from commute.model.effects import StartTimer
from commute.model.result import Choice, Kind, Result
from commute.model.view import NowPlaying

TOUCHED = 0.8
BESIDE = 0.04  # a finger in a moving car may land a row off
MENTIONED = 0.3
PRESENT = 0.15  # the song that is playing, or the sender of the last message
FORGOTTEN = 0.01
SUPERSEDED = 0.25  # what is left of earlier touches and mentions after a new one
HALF_LIFE_S, FADE_S = 6.0, 2.0
FOLLOW_UP_S = 30.0


def context(state: State) -> Context:
    place = state.place
    asking = place.asks_which or place.page in ("question", "confirm")
    return Context(
        shown=() if place.reply_to else rows.shown_choices(state),
        salient=_shares((*state.attention, *_present(state))),
        before=place.result if asking else state.before,
        reply_to=place.reply_to,
        strokes=state.map.ink,
        position=state.map.car,
        moving=state.moving,
    )


def pointable(state: State) -> dict[str, Choice]:
    """By target, in the order in which they are on the screen."""
    if state.place.reply_to:
        return {}
    if state.place.page == "playing":
        return {"track": _track(state.playing)} if state.playing else {}
    return {
        target: action if isinstance(action, Choice) else person(action.message)
        for target, entry in rows.entries(state).items()
        if isinstance(action := entry.action, Choice | Letter)
    }


def touch(state: State, target: str) -> State:
    things = pointable(state)
    if target not in things:
        return state
    at = list(things).index(target)
    return _attend(
        state,
        (
            replace(choice, probability=TOUCHED if row == at else BESIDE)
            for row, choice in enumerate(things.values())
            if abs(row - at) <= 1
        ),
    )


def mention(state: State, choice: Choice) -> State:
    return _attend(state, [replace(choice, probability=MENTIONED)])


def remember(state: State, result: Result) -> State:
    """Keep what was just done, for a follow-up such as "no, the live one"."""
    return replace(state, before=result).emit(StartTimer("exchange", FOLLOW_UP_S))


def fade(state: State) -> State:
    """Time stands still during a request: a touch is as good at its end as at its start."""
    left = 1.0 if state.attending else 0.5 ** (FADE_S / HALF_LIFE_S)
    state = replace(state, attention=_scaled(state.attention, left))
    return state.emit(StartTimer("fade", FADE_S)) if state.attention else state


def forget_music(state: State) -> State:
    """Another song has begun, and "this" now means that one."""
    kept = (c for c in state.attention if state.attending or c.kind not in wording.MUSIC)
    return replace(state, attention=tuple(kept))


def person(message: Message) -> Choice:
    kind: Kind = "number" if message.sender == wording.spaced(message.number) else "contact"
    return Choice("", kind, message.sender, details={"number": message.number})


def _attend(state: State, choices: Iterable[Choice]) -> State:
    attention = _shares((*choices, *_scaled(state.attention, SUPERSEDED)))
    return replace(state, attention=attention).emit(StartTimer("fade", FADE_S))


def _present(state: State) -> Iterator[Choice]:
    if state.playing:
        yield replace(_track(state.playing), probability=PRESENT)
    if state.inbox:
        yield replace(person(state.inbox[0].message), probability=PRESENT)
    if letter := state.place.letter:
        yield replace(person(letter.message), probability=MENTIONED)


def _track(playing: NowPlaying) -> Choice:
    return Choice("", "track", playing.title, playing.artist)


def _scaled(choices: Iterable[Choice], factor: float) -> tuple[Choice, ...]:
    scaled = (replace(choice, probability=factor * choice.probability) for choice in choices)
    return tuple(choice for choice in scaled if choice.probability >= FORGOTTEN)


def _shares(choices: Iterable[Choice]) -> tuple[Choice, ...]:
    """Each thing once, likeliest first, and together no more than certain."""
    merged: dict[tuple[str, ...], Choice] = {}
    for choice in choices:
        first = merged.get(name := (choice.kind, choice.name, choice.artist))
        merged[name] = (
            replace(first, probability=first.probability + choice.probability) if first else choice
        )
    total = sum(choice.probability for choice in merged.values())
    ranked = sorted(merged.values(), key=lambda choice: -choice.probability)
    return _scaled(ranked, 1 / max(total, 1))
