"""A turn that corrects the last one: "no", "the other one", "the one by Adele", "at work"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rapidfuzz.distance import Indel

from commute.model.result import Choice, Meaning, Result
from commute.understand.answers import Correction, is_assent, is_go_ahead, reworded, row_heard
from commute.understand.decision import OFFER, choices_of, conclude
from commute.understand.request import Request
from lm.lattice import Words
from lm.phones import pronounce
from lm.spoken import SpokenForms, bare

_GLUE = {"the", "by", "at", "from", "on", "off", "in", "a", "his", "her", "their"}
_KIND_WORDS = {"track": "song track", "album": "album record", "artist": "artist band singer"}
_DESCRIBING = ("label", "to", "category", "address")  # of a choice's details
_VERBS = {"play": "play", "call": "call"}

ALIKE = 0.87  # in sound, for a correction to be part of a description
NAMESAKE_ODDS = 20  # "the other one" suggests another of the same name
LEFT_OUT = 0.002  # the kept probability that is taken to lie with things which were not kept
MOST_DOUBT = 1.0  # nats, for each word of a yes and for its ending
MOST_QUALIFYING = 3  # words; a longer correction is first tried as a request of its own
SETTLED = 0.9
FRESH_MARGIN = 0.05  # by which a new request must beat a correction that was marked as one


@dataclass(frozen=True)
class FollowUp:
    request: Request
    before: Result
    spoken: SpokenForms

    def reranked(self) -> Result | None:
        """From what was kept of the last turn alone, if that settles it."""
        touched = self.request.context.touched
        if self.before.decision == "confirm" and is_go_ahead(self._words):
            return self._concluded([Meaning("yes")])
        hearing, listed = (
            self.request.hearing,
            self.before.decision == "choose" and self.before.choices,
        )
        if hearing and listed and (row := row_heard(hearing)):
            return self._concluded([Meaning("select", slots={"row": row})])
        for correction in self._corrections:
            if correction.wants_another:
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
        obeyed = fresh.decision == "act" and not fresh.choices
        if obeyed and (not correction.marked or not correction.rest or fresh.intent == "select"):
            return fresh
        if fresh.decision == "act" and fresh.intent == self.before.intent not in _VERBS:
            return fresh  # its app has read it in the light of the last turn
        unprompted = self.before.decision == "act" or self.before.question
        if not correction.marked and (unprompted or _certainty(fresh) > SETTLED):
            return fresh
        if correction.refuses and correction.points:  # not the song "The One"
            fresh = self._concluded([])
        best, to_beat = fresh, _certainty(fresh) - FRESH_MARGIN * correction.marked
        if correction.marked and not fresh.choices:
            to_beat = min(to_beat, OFFER)
        for text, narrows in dict.fromkeys(
            way for each in corrections for way in self._amended(each)
        ):
            amended = read(text)
            left = [m for m in amended.meanings if not narrows or self._is_narrower(m)]
            result = conclude(
                self.request.text, [m for m in left if not self._is_refused(m)], amended.intent
            )
            if _certainty(result) > to_beat and (result.choices or text == correction.rest):
                best, to_beat = result, _certainty(result)
            if self.request.is_late or (to_beat > SETTLED and best is not fresh):
                break
        return best

    def annotated(self, command: Result) -> Result:
        """Gives a yes, a no or a number the choices that it leaves. Other results pass through."""
        choices = self.before.choices
        confirming = self.before.decision == "confirm"
        match command.intent, command.slots:
            case "no", _:
                choices = choices_of(self._others())
            case "yes" | "select", _ if confirming and not self._may_confirm(command):
                return Result(command.heard, "none", "reject")
            case "yes", _:
                choices = choices[:1]
            case "select", {"row": int(row)}:
                choices = choices[row - 1 : row]
            case _:
                return command
        return replace(command, choices=choices)

    def _may_confirm(self, command: Result) -> bool:
        """Whisper writes a doubtful "yeah" or "to" for many a short sound."""
        (_, score), words = self.request.hypotheses[0], self._words
        plain = is_assent(words) if command.intent == "yes" else len(words) > 1
        return plain and score > -MOST_DOUBT * (1 + len(words))

    @property
    def _words(self) -> Words:
        return self.spoken.words(self.request.text)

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
            replace(m, probability=m.probability * NAMESAKE_ODDS ** _is_namesake(m.choice, first))
            for m in self.before.meanings
            if m.choice and _identity(m.choice) != _identity(first)
        ]
        return _shared(others, LEFT_OUT)

    def _described(self, correction: Correction) -> list[Meaning]:
        """The kept meanings of which everything in the correction is true."""
        wanted = b"".join(pronounce(w for w in correction.qualifier.split() if w not in _GLUE))
        if not wanted or not self.before.choices:
            return []
        first, by_name = self.before.choices[0], correction.may_name
        fits = []
        for meaning in self.before.meanings:
            if not (choice := meaning.choice):
                continue
            if choice.key == first.key and choice.kind == "contact":  # any of their numbers
                meaning = replace(meaning, probability=first.probability)
            elif self._is_refused(meaning):
                continue
            if meaning.probability > LEFT_OUT / 10 or _is_namesake(choice, first):
                sounds = self._sounds(choice, by_name)
                fits.append((max(Indel.normalized_similarity(wanted, s) for s in sounds), meaning))
        best = max((fit for fit, _ in fits), default=0)
        return [meaning for fit, meaning in fits if fit == best >= ALIKE]

    def _sounds(self, choice: Choice, by_name: bool) -> Iterator[bytes]:
        """Of each run of words that could be used to describe it."""
        details = (str(choice.details.get(key, "")) for key in _DESCRIBING)
        kinds = _KIND_WORDS.get(choice.kind, choice.kind).split()
        names = f"{bare(choice.name)} {choice.artist}" if by_name else choice.artist
        for text in (names, choice.version, *details, *kinds):
            sounds = pronounce(word for word in self.spoken.words(text)[:12] if word not in _GLUE)
            for start, end in combinations(range(len(sounds) + 1), 2):
                yield b"".join(sounds[start:end])

    def _amended(self, correction: Correction) -> Iterator[tuple[str, bool]]:
        """Ways to put the request anew, and whether each only adds to the name that was found."""
        before, qualifier = self.before, correction.qualifier
        verb = _VERBS.get(before.intent)
        if verb and not correction.points and len(qualifier.split()) > MOST_QUALIFYING:
            yield f"{verb} {qualifier}", False
        for first in before.choices[:1]:
            if verb and first.artist and not qualifier.startswith("by "):
                yield f"{verb} {first.name} by {first.artist} {qualifier}", True
            if verb:
                yield f"{verb} {bare(first.name)} {qualifier}", True
            if first.kind == "message" and qualifier.startswith("to "):
                yield f"send a message {qualifier} saying {first.name}", False
            if first.kind == "message" and (text := reworded(self.request.text)):
                yield f"send a message to {first.details['to']} saying {text}", False
        if before.intent != "message":
            yield f"{re.split(r' (?:by|at) ', before.heard)[0]} {qualifier}", bool(verb)
        if verb and not correction.points:
            yield f"{verb} {qualifier}", False
        if correction.marked and not correction.points:
            yield correction.rest, False

    def _is_narrower(self, meaning: Meaning) -> bool:
        """A search that passes over the added words only finds the first choice again."""
        firsts = map(_identity, self.before.choices[:1])
        return not meaning.choice or _identity(meaning.choice) not in firsts

    def _concluded(self, meanings: Sequence[Meaning]) -> Result:
        return conclude(self.request.text, meanings, self.before.intent)


def _shared(meanings: Sequence[Meaning], left_out: float) -> list[Meaning]:
    """With their probabilities scaled up to fill the place of those that were ruled out."""
    weights = [meaning.probability + 1e-6 for meaning in meanings]
    total = sum(weights) + left_out
    return [replace(m, probability=w / total) for m, w in zip(meanings, weights, strict=True)]


def _certainty(result: Result) -> float:
    return result.meanings[0].probability if result.meanings else 0.0


def _is_namesake(one: Choice, other: Choice) -> bool:
    return bare(one.name).casefold() == bare(other.name).casefold()


def _identity(choice: Choice) -> tuple[object, ...]:
    return choice.key, choice.version, choice.details.get("number")


def _is(choice: Choice, touched: Choice) -> bool:
    if touched.key:
        return choice.key == touched.key
    named = (choice.kind, choice.name) == (touched.kind, touched.name)
    return named and touched.artist in ("", choice.artist)
