"""A trigram model of expected sentences, in the decoder's own tokens, to steer a search with."""

from collections import defaultdict

import numpy as np

from commute.speech.recogniser import Expected
from commute.speech.whisper.engine import Tokens
from commute.speech.whisper.vocabulary import END, Distribution, Vocabulary

PRIMING = 9.0  # the weight of the expected sentences, against one for the decoder's own habits
POWER = 0.7
BACKOFF = 0.3
START, ENDING = -1, 0  # among the numbers of the sentences' tokens


class Expectation:
    def __init__(self, expected: Expected, vocabulary: Vocabulary) -> None:
        numbers: dict[int, int] = {}
        self._following: defaultdict[Tokens, defaultdict[int, float]]
        self._following = defaultdict(lambda: defaultdict(float))
        for text, weight in expected:
            tokens = vocabulary.writable(text.lower().split())
            path = (START, *(numbers.setdefault(t, len(numbers) + 1) for t in tokens), ENDING)
            for place in range(1, len(path)):
                for start in range(max(place - 2, 0), place + 1):
                    self._following[path[start:place]][path[place]] += weight
        cases = [(END, ENDING)] + [(c, n) for t, n in numbers.items() for c in vocabulary.cases(t)]
        self._columns, self._owners = np.array(cases).T
        self._numbers = dict(
            zip(vocabulary.tokens[self._columns].tolist(), self._owners, strict=True)
        )
        self._unigrams = self._after(())

    def steer(self, path: Tokens, heard: Distribution, deaf: Distribution) -> Distribution:
        """Swaps the decoder's own expectation, `deaf`, for its mixture with this one."""
        before = (START, *(self._numbers.get(token, -2) for token in path))
        own = self._unigrams
        for context in dict.fromkeys((before[-1:], before[-2:])):
            if context in self._following:
                own = BACKOFF * own + (1 - BACKOFF) * self._after(context)
        usual = np.bincount(self._owners, deaf[self._columns], len(own)) + 1e-5
        steered: Distribution = heard * np.float32((1 + PRIMING) ** -POWER)
        steered[self._columns] *= (1 + PRIMING * own / usual)[self._owners] ** POWER
        return steered

    def _after(self, context: Tokens) -> np.ndarray:
        counts = self._following[context]
        weights = np.bincount(list(counts), list(counts.values()), self._owners.max() + 1)
        return np.asarray(weights / weights.sum())
