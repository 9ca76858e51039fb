"""Word confusion networks: a row of slots, each with rival words and their posteriors."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from rapidfuzz.distance import Indel

Words = tuple[str, ...]

NO_WORD = ""
GAP_COST = 0.7  # against 0 for the same word and 1 for one with no letter in common


@dataclass(frozen=True)
class Lattice:
    slots: tuple[Mapping[str, float], ...]  # each sums to one, and may hold NO_WORD

    @classmethod
    def of(cls, words: Words) -> Self:
        """Typed text: the one-path case."""
        return cls(tuple({word: 1.0} for word in words))

    @classmethod
    def from_hypotheses(cls, hypotheses: Sequence[tuple[Words, float]]) -> Self:
        """Align wordings, given with log weights, onto each other, best first."""
        ranked = sorted(hypotheses, key=lambda hypothesis: -hypothesis[1])
        weights = [math.exp(score - ranked[0][1]) for _, score in ranked]
        slots: list[defaultdict[str, float]] = []
        placed = 0.0
        for (words, _), weight in zip(ranked, weights, strict=True):
            posterior = weight / sum(weights)
            aligned = []
            for old, word in _align(slots, words):
                slot = old or defaultdict(float, {NO_WORD: placed} if placed else {})
                slot[word] += posterior
                aligned.append(slot)
            slots, placed = aligned, placed + posterior
        return cls(tuple(map(dict, slots)))

    @property
    def best(self) -> Words:
        """The likeliest entry of each slot, NO_WORD included."""
        return tuple(max(slot, key=slot.__getitem__) for slot in self.slots)


Pairing = tuple[tuple[defaultdict[str, float] | None, str], ...]


def _align(slots: Sequence[defaultdict[str, float]], words: Words) -> Pairing:
    """Pair each word with a slot or with None, and each other slot with NO_WORD."""
    row: list[tuple[float, Pairing]] = [
        (j * GAP_COST, tuple((None, word) for word in words[:j])) for j in range(len(words) + 1)
    ]
    for slot in slots:
        skip = 0 if NO_WORD in slot else GAP_COST
        above, row = row, []
        for j, (cost, pairs) in enumerate(above):
            ways = [(cost + skip, (*pairs, (slot, NO_WORD)))]
            if j:
                word = words[j - 1]
                distance = min(Indel.normalized_distance(word, rival) for rival in slot)
                ways.append((above[j - 1][0] + distance, (*above[j - 1][1], (slot, word))))
                ways.append((row[-1][0] + GAP_COST, (*row[-1][1], (None, word))))
            row.append(min(ways, key=lambda way: way[0]))
    return row[-1][1]
