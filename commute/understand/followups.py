"""A turn that corrects the last one: "no", "the other one", "the one by Adele", "at work"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rapidfuzz.distance import Indel

from commute.model.result import Choice, Meaning, Result
from commute.understand.decision import OFFER, choices_of, conclude
from commute.understand.request import Request
from lm.lattice import Words
from lm.phones import pronounce
from lm.spoken import SpokenForms

_FORM = re.compile(
    r"""(?P<lead>(?:(?:no|nope|not\ (?:that|this)(?:\ one)?|(?:that's\ )?(?:the\ )?wrong(?:\ one)?
                     |sorry|actually|oh|i\ (?:meant|mean|said|wanted)|make\ that|try)\b\ ?)*)
        (?P<rest>.*?)(?:\ (?:please|instead|thanks))*""",
    re.VERBOSE,
)
_POINTING = re.compile(
    r"(?:(?:the|his|her|their) .*\b(?:one|version|number)\b|(?:by|at|from|on|off|in|to) ).*"
    r"|the (?:song|track|album|record|artist|band)"
)
_OTHER = re.compile(r"(?:play |call |try )?(?:the other|another|a different|other)(?: \w+)?")
_ASIDES = re.compile(
    r"\b(?:(?:the )?one(?: that's| that is)?(?= \w)|(?:one|version|number)$|^(?:play|call))\b"
)
_GLUE = {"the", "by", "at", "from", "on", "off", "in", "a", "his", "her", "their"}
_USUAL = {"original", "studio", "normal", "usual", "regular"}
_KIND_WORDS = {"track": "song track", "album": "album record", "artist": "artist band singer"}
_DESCRIBING = ("label", "to", "category", "address")  # of a choice's details
_VERBS = {"play": "play", "call": "call"}

ALIKE = 0.75  # in sound, for a word of the correction to be one of a description's
NAMESAKE_ODDS = 20  # "the other one" suggests another of the same name
LEFT_OUT = 0.002  # the kept probability that is taken to lie with things which were not kept
FRESH_MARGIN = 0.05  # by which a new request must beat a correction that was marked as one


@dataclass(frozen=True)
class Correction:
    refuses: bool  # it begins with words such as "no, I meant"
    rest: str

    @classmethod
    def of(cls, words: Words) -> Self:
        form = _FORM.fullmatch(" ".join(words))
        assert form  # every part of it is optional
        return cls(bool(form["lead"]), form["rest"])

    @property
    def marked(self) -> bool:
        """Whether it cannot well be a new request."""
        return self.refuses or bool(_POINTING.fullmatch(self.rest))

    @property
    def qualifier(self) -> str:
        """Of "the one by Adele", "by Adele"; and of "the live one", "the live"."""
        words = _ASIDES.sub("", self.rest).split()
        return " ".join(word for word in words if word not in _USUAL).removesuffix("the")


@dataclass(frozen=True)
class FollowUp:
    request: Request
    before: Result
    spoken: SpokenForms

    def reranked(self) -> Result | None:
        """From what was kept of the last turn alone, if that settles it."""
        touched = self.request.context.touched
        for correction in self._corrections:
            if _OTHER.fullmatch(correction.rest):
                return self._concluded(self._others())
            if correction.rest in ("this one", "that one") and touched:
                kept = [m for m in self.before.meanings if m.choice and _is(m.choice, touched)]
            elif correction.marked or self.before.decision != "act":
                kept = self._described(correction)
            else:
                continue
            if kept:
                return self._concluded(_shared(kept, 0))
        return None

    def revised(self, fresh: Result, read: Callable[[str], Result]) -> Result:
        """Of the turn taken by itself and the last turn amended by it, whichever fits better."""
        correction, *_ = corrections = self._corrections
        if (
            fresh.decision == "act"
            and not fresh.choices
            and (not correction.marked or not correction.rest or fresh.intent == "select")
        ):
            return self.annotated(fresh)
        if not correction.marked and (self.before.decision == "act" or self.before.question):
            return fresh
        if correction.refuses and _POINTING.fullmatch(correction.rest):  # not the song "The One"
            fresh = self._concluded([])
        best, to_beat = fresh, _certainty(fresh) - FRESH_MARGIN * correction.marked
        if correction.marked and not fresh.choices:
            to_beat = min(to_beat, OFFER)
        for text in dict.fromkeys(text for each in corrections for text in self._amended(each)):
            if to_beat > 0.9 and best is not fresh:
                break
            amended = read(text)
            left = [meaning for meaning in amended.meanings if not self._is_refused(meaning)]
            result = conclude(self.request.text, left, amended.intent)
            if _certainty(result) > to_beat and (result.choices or text == correction.rest):
                best, to_beat = result, _certainty(result)
            if self.request.is_late:
                break
        return best

    def annotated(self, command: Result) -> Result:
        """An answer to a question, with the choices that it leaves."""
        choices = self.before.choices
        match command.intent, command.slots:
            case "no", _:
                choices = choices_of(self._others())
            case "yes", _:
                choices = choices[:1]
            case "select", {"row": int(row)}:
                choices = choices[row - 1 : row]
            case _:
                return command
        return replace(command, choices=choices)

    @property
    def _corrections(self) -> list[Correction]:
        texts = (text for text, _ in self.request.hypotheses[:3])
        return list(dict.fromkeys(Correction.of(self.spoken.words(text)) for text in texts))

    def _is_refused(self, meaning: Meaning) -> bool:
        """Whether it is what was done, or was about to be."""
        if not meaning.choice or self.before.decision not in ("act", "confirm"):
            return False
        return _identity(meaning.choice) in map(_identity, self.before.choices[:1])

    def _others(self) -> list[Meaning]:
        if not self.before.choices:
            return []
        first = self.before.choices[0]
        others = [
            replace(
                m,
                probability=m.probability
                * (NAMESAKE_ODDS if m.choice.name.casefold() == first.name.casefold() else 1),
            )
            for m in self.before.meanings
            if m.choice and _identity(m.choice) != _identity(first)
        ]
        return _shared(others, LEFT_OUT)

    def _described(self, correction: Correction) -> list[Meaning]:
        """The kept meanings of which everything in the correction is true."""
        wanted = b"".join(pronounce(w for w in correction.qualifier.split() if w not in _GLUE))
        if not wanted:
            return []
        kept = [m for m in self.before.meanings if not self._is_refused(m)]
        names = {choice.name.casefold() for choice in self.before.choices[:1]}
        fits = [
            (max(Indel.normalized_similarity(wanted, sound) for sound in self._sounds(m.choice)), m)
            for m in kept
            if m.choice and (m.probability > LEFT_OUT / 10 or m.choice.name.casefold() in names)
        ]
        best = max((fit for fit, _ in fits), default=0)
        return [meaning for fit, meaning in fits if fit == best >= ALIKE]

    def _sounds(self, choice: Choice) -> Iterator[bytes]:
        """Of each run of words that could be used to describe it."""
        details = (str(choice.details.get(key, "")) for key in _DESCRIBING)
        kinds = _KIND_WORDS.get(choice.kind, choice.kind).split()
        for text in (f"{choice.name} {choice.artist}", choice.version, *details, *kinds):
            sounds = pronounce(word for word in self.spoken.words(text)[:12] if word not in _GLUE)
            for start in range(len(sounds)):
                yield from (
                    b"".join(sounds[start:end]) for end in range(start + 1, len(sounds) + 1)
                )

    def _amended(self, correction: Correction) -> Iterator[str]:
        """Ways to put the last request and the correction as one."""
        before, qualifier = self.before, correction.qualifier
        verb = _VERBS.get(before.intent)
        for first in before.choices[:1]:
            if verb and first.artist and not qualifier.startswith("by "):
                yield f"{verb} {first.name} by {first.artist} {qualifier}"
            if verb:
                yield f"{verb} {first.name} {qualifier}"
            if first.kind == "message" and qualifier.startswith("to "):
                yield f"send a message {qualifier} saying {first.name}"
        if before.intent != "message":
            yield f"{re.split(r' (?:by|at) ', before.heard)[0]} {qualifier}"
        if verb and not _POINTING.fullmatch(correction.rest):
            yield f"{verb} {qualifier}"
        if correction.marked and not _POINTING.fullmatch(correction.rest):
            yield correction.rest

    def _concluded(self, meanings: Sequence[Meaning]) -> Result:
        return conclude(self.request.text, meanings, self.before.intent)


def _shared(meanings: Sequence[Meaning], left_out: float) -> list[Meaning]:
    """With their probabilities scaled up to fill the place of those that were ruled out."""
    weights = [meaning.probability + 1e-6 for meaning in meanings]
    total = sum(weights) + left_out
    return [replace(m, probability=w / total) for m, w in zip(meanings, weights, strict=True)]


def _certainty(result: Result) -> float:
    return result.meanings[0].probability if result.meanings else 0.0


def _identity(choice: Choice) -> tuple[object, ...]:
    return choice.key, choice.version, choice.details.get("number")


def _is(choice: Choice, touched: Choice) -> bool:
    if touched.key:
        return choice.key == touched.key
    return (choice.kind, choice.name) == (touched.kind, touched.name) and touched.artist in (
        "",
        choice.artist,
    )
