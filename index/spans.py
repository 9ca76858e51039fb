"""How much each stretch of a lattice sounds like each text, or like a run of its words.

This is a weighted edit distance on phones, which pays no heed to where the heard words join:
"no can" matches "Noah Kahan". All the texts lie end to end in one array and all the stretches'
starts lie down its other axis, so each heard phone costs a few array operations.
"""

from dataclasses import dataclass

import numpy as np

from index.query import Query
from index.ragged import Floats, Ints, Ragged
from lm.confusions import Confusions
from lm.lattice import NO_WORD

MAX_SLOTS = 16  # in one stretch

# Scores are integers. Their low bits carry the word at which a match began, which so survives
# every `maximum` with no back-pointers.
FIRST_WORD_MASK = 31
UNITS_PER_NAT = 64 * (FIRST_WORD_MASK + 1)
NEVER = -(2**28)


def _units(nats: Floats | float) -> Ints:
    steps = np.round(np.maximum(np.multiply(nats, 64), NEVER / 32)).astype(np.int32)
    return steps * np.int32(FIRST_WORD_MASK + 1)


@dataclass(frozen=True)
class Texts:
    """Texts to match, with the log probability of starting and of stopping at each word."""

    words: Ragged  # of each text
    phones: Ragged  # of each word
    start: Floats
    stop: Floats

    def __add__(self, other: "Texts") -> "Texts":
        start, stop = np.append(self.start, other.start), np.append(self.stop, other.stop)
        return Texts(self.words + other.words, self.phones + other.phones, start, stop)


class Spans:
    def __init__(self, query: Query, costs: Floats, texts: Texts, confusions: Confusions) -> None:
        """`costs` has a log weight for each arc, beside its posterior."""
        self._texts = texts
        # State s is "phone s was the last one said". Each text has a blank state before it.
        text_starts = texts.phones.bounds[texts.words.bounds[:-1]]
        said = np.insert(texts.phones.values, text_starts, len(confusions.chance))
        owner = texts.words.owners
        before_word = texts.phones.bounds[:-1] + owner
        after_word = texts.phones.bounds[1:] + owner
        place = np.arange(len(owner)) - texts.words.bounds[owner]

        impossible = np.full((1, len(confusions.chance)), -np.inf)
        substitution = _units(np.concatenate([confusions.substitution, impossible]).T)
        matches = {p: substitution[p].take(said[1:]) for arc in query.arcs for p in arc.phones}
        insertion = _units(confusions.insertion)
        deletion = _units(np.append(confusions.deletion, -np.inf)).take(said[1:])

        def drop_phones(states: Ints) -> None:
            for _ in range(2):  # in a row, at most
                np.maximum(states[:, 1:], states[:, :-1] + deletion, out=states[:, 1:])

        entry = np.full((1, len(said)), NEVER, np.int32)
        entry[0, before_word] = _units(texts.start) + place
        drop_phones(entry)
        stop = _units(texts.stop)
        posteriors = np.log([arc.posterior for arc in query.arcs])
        arcs = list(zip(query.arcs, _units(posteriors + costs), strict=True))

        # [first slot, last slot + 1, last word]
        self._scores = np.full((len(query) + 1, len(query) + 1, len(owner)), NEVER, np.int32)
        states = entry[:0]  # [first slot, state]
        for slot, rivals in enumerate(query.lattice.slots):
            opened = np.concatenate([states[1 - MAX_SLOTS :], entry])
            states = np.full_like(opened, NEVER)
            for arc, cost in ((arc, cost) for arc, cost in arcs if arc.slot == slot):
                path = opened + cost
                for phone in arc.phones:
                    matched = path[:, :-1] + matches[phone]
                    path += insertion[phone]
                    np.maximum(path[:, 1:], matched, out=path[:, 1:])
                    drop_phones(path)
                np.maximum(states, path, out=states)
            ending = states.take(after_word, axis=1) + stop
            self._scores[slot + 1 - len(states) : slot + 1, slot + 1] = ending
            if NO_WORD in rivals:  # a stretch may pass over an empty slot, but starts with a word
                passed = opened[:-1] + _units(np.log(rivals[NO_WORD]))
                np.maximum(states[:-1], passed, out=states[:-1])

    def odds(self) -> Floats:
        """[text, first slot, last slot + 1], against the heard phones being chance."""
        best = self._texts.words.reduce(np.maximum, self._scores.transpose(2, 0, 1))
        possible = best > -100 * UNITS_PER_NAT
        odds = np.zeros(best.shape)
        odds[possible] = np.exp((best[possible] & ~FIRST_WORD_MASK) / UNITS_PER_NAT)
        return odds

    def words(self, text: int, start: int, end: int) -> range:
        """Which of the text's words were said in those slots."""
        first, last = self._texts.words.bounds[text : text + 2]
        scores = self._scores[start, end, first:last]
        return range(scores.max() & FIRST_WORD_MASK, scores.argmax() + 1)

    def cost(self, text: int, words: range) -> float:
        """The log probability of saying just those words of the text."""
        first = self._texts.words.bounds[text]
        return float(self._texts.start[first + words[0]] + self._texts.stop[first + words[-1]])
