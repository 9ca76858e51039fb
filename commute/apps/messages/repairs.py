"""Mends a misheard stretch of a reply with a phrase from the templates that sounds like it."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from commute.apps.messages.phrasebook import PHRASE_WORDS, Phrasebook
from commute.apps.messages.words import plain, sound, tokens
from commute.speech.recogniser import Hypothesis
from lm.phones import GROUPS, PHONES, Phones

PER_STRETCH = 20
MAX_CHANGE = 0.55  # the share of a stretch's sound
# A guess at what the audio will say, to choose the few repairs that are worth asking it about.
FLUENCY, PHONE_LOST, PHONE_CHANGED = 0.3, 1.2, 1.5

_GROUP = [len(PHONES) + n for n, group in enumerate(GROUPS) for _ in group.split()]


class Repairs:
    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._phrases = list(book.phrases)
        self._sounds = [_graded(phones) for phones in book.phrases.values()]

    def __call__(self, hypotheses: Sequence[Hypothesis], count: int) -> list[Hypothesis]:
        """The most promising. Each keeps the facts of the hypothesis that it mends."""
        book, found = self._book, {}
        guesses = [
            (score + gain, text, said)
            for said, score in hypotheses
            for text, gain in self._of(said)
        ]
        heard = {plain(said) for said, _ in hypotheses}
        facts = {said: book.facts(said) for said, _ in hypotheses}
        for score, text, said in nlargest(8 * count, guesses):
            if (
                plain(text) not in found
                and plain(text) not in heard
                and facts[said].are_kept_by(book.facts(text))
            ):
                found[plain(text)] = text, score
        return list(found.values())[:count]

    def _of(self, said: str) -> Iterator[tuple[str, float]]:
        words, fluency = tokens(said), self._book.fluency(said)
        stretches = [
            (at, at + size)
            for size in range(1, PHRASE_WORDS + 1)
            for at in range(len(words) - size + 1)
        ]
        sounds = [_graded(sound(words[start:end])) for start, end in stretches]
        changes = cdist(sounds, self._sounds, scorer=Levenshtein.normalized_distance)
        for (start, end), heard, row in zip(stretches, sounds, changes, strict=True):
            close = np.flatnonzero(row < MAX_CHANGE)
            for n in close[np.argsort(row[close], kind="stable")[:PER_STRETCH]]:
                text = " ".join((*words[:start], self._phrases[n], *words[end:]))
                if (gain := self._book.fluency(text) - fluency) > -6:
                    changed = Levenshtein.distance(heard, self._sounds[n]) / 2
                    lost = (len(heard) - len(self._sounds[n])) / 2
                    yield text, FLUENCY * gain - PHONE_CHANGED * changed - PHONE_LOST * lost


def _graded(phones: Phones) -> bytes:
    """Each phone after its group, so that a change within a group is half an edit."""
    return bytes(symbol for phone in phones for symbol in (_GROUP[phone], phone))
