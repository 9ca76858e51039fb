"""BM25F over words and phone n-grams: the one scorer quick enough to read the whole index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from index.index import Index
from index.query import Query
from index.ragged import Floats, Ints
from index.terms import EDGE, FIRST_WORD, SYMBOLS, phone_terms
from lm.confusions import Confusions
from lm.lattice import NO_WORD

MIN_WEIGHT = 0.04  # of a term that is worth looking up
EDGE_WEIGHT = 0.5  # how likely a name is to start or end where a word does
SPREAD = 0.8  # the power that flattens the odds of a heard phone's having been another


@dataclass(frozen=True)
class Bm25f:
    index: Index
    confusions: Confusions
    phone_weight: float = 1.0  # of phone n-grams, against 1 for words

    def score(self, query: Query, documents: Ints) -> Floats:
        scores = np.zeros(len(self.index))
        found, scores[found] = self.recall(query, [1.0] * len(query))
        return scores[documents]

    def recall(self, query: Query, emphasis: Sequence[float]) -> tuple[Ints, Floats]:
        """The documents that share a term with the query, in order, and their scores.

        `emphasis` weighs the lattice's slots.
        """
        terms, weights = self._terms(query, emphasis)
        postings = self.index.postings.take(terms)
        gains = postings.values["weight"] * np.repeat(weights.astype(np.float32), postings.lengths)
        scores = np.zeros(len(self.index), np.float32)
        np.add.at(scores, postings.values["document"], gains)
        found = np.flatnonzero(scores > 0)
        return found, scores[found]

    def _terms(self, query: Query, emphasis: Sequence[float]) -> tuple[Ints, Floats]:
        """Each term with its expected count over the lattice's paths."""
        expected = np.zeros(FIRST_WORD)
        grams: defaultdict[bytes, float] = defaultdict(float)
        for gram, slot, weight in self._phone_grams(query):
            grams[gram] += weight * emphasis[slot]
        # Each n-gram also stands for those that differ from it by one confusable phone.
        odds = np.eye(SYMBOLS)
        source = self.confusions.source
        odds[:EDGE, :EDGE] = (source / source.diagonal()[:, None]).clip(max=1) ** SPREAD
        for size in (2, 3):
            found = [(list(gram), weight) for gram, weight in grams.items() if len(gram) == size]
            heard = np.array([gram for gram, _ in found], int).reshape(-1, size).T[:, :, None]
            weights = np.array([weight for _, weight in found])[:, None]
            for place in range(size):
                said = [np.arange(SYMBOLS) if p == place else heard[p] for p in range(size)]
                np.maximum.at(expected, phone_terms(*said), weights * odds[heard[place, :, 0]])
        sounds = np.flatnonzero(expected > MIN_WEIGHT)
        known = [(arc.number, arc) for arc in query.arcs if arc.number is not None]
        words = np.array([FIRST_WORD + number for number, _ in known], int)
        said_weights = [arc.posterior * emphasis[arc.slot] for _, arc in known]
        return np.append(sounds, words), np.append(
            self.phone_weight * expected[sounds], said_weights
        )

    def _phone_grams(self, query: Query) -> Iterator[tuple[bytes, int, float]]:
        """(phones, slot, probability), within words, across their joins and at their edges."""
        edge = bytes([EDGE])
        tails: dict[bytes, float] = {}  # the last two phones before this slot
        for slot, rivals in enumerate(query.lattice.slots):
            skipped = rivals.get(NO_WORD, 0)
            following = defaultdict(
                float, {tail: p * skipped for tail, p in tails.items() if skipped}
            )
            for arc in (arc for arc in query.arcs if arc.slot == slot):
                alone = edge + arc.phones + edge
                for size in (2, 3):
                    for start in range(len(alone) - size + 1):
                        gram = alone[start : start + size]
                        yield gram, slot, arc.posterior * (EDGE_WEIGHT if EDGE in gram else 1)
                    for tail, probability in tails.items():
                        join = tail[1 - size :] + arc.phones[: size - 1]
                        for start in range(len(join) - size + 1):
                            yield join[start : start + size], slot, probability * arc.posterior
                following[arc.phones[-2:]] += arc.posterior
            tails = following
