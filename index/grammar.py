"""The hidden states of HMMIR: the order in which fields are said, and the phrases between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from index.ragged import Floats, Ragged
from index.spans import Texts
from lm.phones import pronounce


@dataclass(frozen=True)
class Step:
    """One state of a left-to-right chain: a cue such as "by", then a field. Either may be None."""

    cue: str | None = None
    field: str | None = None
    chance: float = 1.0  # of being said and not skipped


@dataclass(frozen=True)
class Grammar:
    chains: Mapping[str, Sequence[Step]]  # by kind of document
    cues: Mapping[str, Mapping[str, float]]  # each one's phrases, weighted; "" is saying nothing

    def probability(self, cue: str, phrase: str) -> float:
        return self.cues[cue].get(phrase, 0) / sum(self.cues[cue].values())

    @cached_property
    def phrases(self) -> list[str]:
        return sorted({phrase for phrases in self.cues.values() for phrase in phrases if phrase})

    @cached_property
    def texts(self) -> Texts:
        """The phrases, which match only whole."""
        words = [phrase.lower().split() for phrase in self.phrases]
        places = Ragged.of((range(len(phrase)) for phrase in words), np.int32)
        phones = Ragged.of_bytes(pronounce(word for phrase in words for word in phrase))
        first = places.values == 0
        return Texts(places, phones, *np.where([first, np.roll(first, -1)], 0, -np.inf))

    @cached_property
    def mixtures(self) -> dict[str, Floats]:
        """For each cue, the probability of each of `phrases`."""
        return {
            cue: np.array([self.probability(cue, p) for p in self.phrases]) for cue in self.cues
        }
