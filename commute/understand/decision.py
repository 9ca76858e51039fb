"""The one decision rule: act, confirm, offer the four, or say that nothing fits."""

from collections.abc import Sequence
from dataclasses import replace

from commute.model.result import MAX_CHOICES, Choice, Decision, Meaning, Result

# The probability at which each response costs the driver less than the next.
ACT = 0.75  # the wrong song costs about four glances at a list
OBEY = 0.6  # a wrong pause or skip is undone with one press
OFFER = 0.2  # a list is worth a glance if it holds the answer this often
STRANGER = 0.05  # a row of another app confuses a list unless it has a real chance
NAMESAKE = 0.15  # a song and its album of the same name are both listed if each is this likely

CONFIRMED = ("call", "message")  # these reach another person, and cannot be undone


def conclude(heard: str, meanings: Sequence[Meaning], otherwise: str) -> Result:
    """`otherwise` is the intent to report if nothing fits."""
    ranked = _merged(meanings)
    offered = [meaning for meaning in ranked if meaning.choice]
    listed = [m for m in offered if m.intent == offered[0].intent or m.probability >= STRANGER]
    choices = choices_of(listed)
    decision: Decision
    if ranked and not ranked[0].choice and ranked[0].probability >= OBEY:
        best, choices = ranked[0], ()
        decision = "choose" if best.question else "reject" if best.intent in CONFIRMED else "act"
    elif listed and listed[0].question and listed[0].intent == otherwise:
        best, decision = listed[0], "choose"  # however thinly "Which Michael?" is spread
    elif (decision := _decide(choices)) == "reject":
        best = Meaning(otherwise)
    elif (best := listed[0]).question:
        decision = "choose"
    elif decision == "act" and best.intent in CONFIRMED:
        decision = "confirm"
    return Result(
        *(heard, best.intent, decision, choices, best.slots),
        answer=best.answer,
        question=best.question,
        details=best.details,
        meanings=ranked,
    )


def choices_of(meanings: Sequence[Meaning]) -> tuple[Choice, ...]:
    """The best four."""
    ranked = sorted(meanings, key=lambda meaning: -meaning.probability)
    return tuple(
        replace(m.choice, probability=m.probability, scores=m.scores) for m in ranked if m.choice
    )[:MAX_CHOICES]


def _merged(meanings: Sequence[Meaning]) -> tuple[Meaning, ...]:
    """Best first, with the probabilities of the paths to one meaning summed."""
    merged: dict[str, Meaning] = {}
    for meaning in sorted(meanings, key=lambda meaning: -meaning.probability):
        what = meaning.choice and (
            meaning.choice.key,
            meaning.choice.version,
            meaning.choice.details,
        )
        key = repr((meaning.intent, what or (meaning.slots, meaning.answer, meaning.question)))
        if better := merged.get(key):
            meaning = replace(better, probability=better.probability + meaning.probability)
        merged[key] = meaning
    return tuple(sorted(merged.values(), key=lambda meaning: -meaning.probability))


def _decide(choices: Sequence[Choice]) -> Decision:
    if choices and choices[0].probability >= ACT and not _has_namesake(*choices):
        return "act"
    return "choose" if sum(choice.probability for choice in choices) >= OFFER else "reject"


def _has_namesake(first: Choice, *others: Choice) -> bool:
    return any(
        other.kind != first.kind
        and (other.name, other.artist) == (first.name, first.artist)
        and other.probability >= NAMESAKE
        for other in others
    )
