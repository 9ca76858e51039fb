"""The decoder as a language model: what follows a path, and how likely whole paths are."""

import copy
import math
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from commute.speech.whisper.engine import Tokens, TokenTree
from commute.speech.whisper.vocabulary import END, NO_SPEECH, Distribution, Vocabulary

# Sets the style: requests, with no punctuation. It is no real request, as in noise it is echoed.
PROMPT = "<|startofprev|> play the song by the artist<|startoftranscript|><|notimestamps|>"
PATHS_PER_PASS = 48  # bounds the memory that logits take


class Predictor:
    def __init__(self, tree: TokenTree, vocabulary: Vocabulary) -> None:
        self._tree = tree
        self._vocabulary = vocabulary
        self._prompt = vocabulary.encode(PROMPT)
        opening, first = tree.grow([self._prompt[:-1], self._prompt])["logits"]
        self.no_speech = float(_softmax(opening[:END])[NO_SPEECH])
        self._known: dict[Tokens, Distribution] = {(): _over_words(first)}

    def fork(self) -> Self:
        """A copy that goes on by itself from what has been decoded so far."""
        other = copy.copy(self)
        other._tree, other._known = self._tree.fork(), dict(self._known)
        return other

    def following(self, paths: Sequence[Tokens]) -> list[Distribution]:
        self._known |= dict(self._decode(paths))
        return [self._known[path] for path in paths]

    def score(self, paths: Sequence[Tokens]) -> list[float]:
        """Log probabilities of the paths and of ending there, in whatever letter case."""
        branches: dict[Tokens, set[int]] = {}
        for path in paths:
            for length in range(len(path) + 1):
                branches.setdefault(path[:length], set()).update(path[length : length + 1])
        steps, endings = {}, {}
        for prefix, after in self._decode(list(branches)):
            endings[prefix] = math.log(after[END])
            for token in branches[prefix]:
                steps[*prefix, token] = math.log(after[self._vocabulary.cases(token)].sum())
        return [
            endings[path] + sum(steps[path[: length + 1]] for length in range(len(path)))
            for path in paths
        ]

    def _decode(self, paths: Sequence[Tokens]) -> Iterator[tuple[Tokens, Distribution]]:
        yield from ((path, self._known[path]) for path in paths if path in self._known)
        new = [path for path in paths if path not in self._known]
        for start in range(0, len(new), PATHS_PER_PASS):
            batch = new[start : start + PATHS_PER_PASS]
            logits = self._tree.grow([self._prompt + path for path in batch])["logits"]
            yield from zip(batch, map(_over_words, logits), strict=True)


def _over_words(logits: Distribution) -> Distribution:
    logits[:END] = -np.inf
    return _softmax(logits)


def _softmax(logits: Distribution) -> Distribution:
    weights: Distribution = np.exp(np.maximum(logits - logits.max(), -60))  # never quite zero
    weights /= weights.sum()
    return weights
