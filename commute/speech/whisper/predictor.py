"""The decoder as a language model: what follows a path, and how likely whole paths are."""

import copy
import math
from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from commute.speech.whisper.engine import Tokens, TokenTree
from commute.speech.whisper.vocabulary import (
    ATTACHED,
    END,
    NO_SPEECH,
    OPEN,
    Distribution,
    Vocabulary,
)

# Sets the style: requests, with no punctuation. It is no real request, as in noise it is echoed.
PROMPT = "<|startofprev|> play the song by the artist<|startoftranscript|><|notimestamps|>"
PATHS_PER_PASS = 48  # bounds the memory that logits take
LIKELY_SIGN = 0.02  # the probability at which it is worth a pass to see what follows a sign
IN_A_NUMBER = 0.1  # the share of a less likely sign that is taken to be no mere punctuation


class Predictor:
    def __init__(self, tree: TokenTree, vocabulary: Vocabulary) -> None:
        self._tree = tree
        self._vocabulary = vocabulary
        self._prompt = vocabulary.encode(PROMPT)
        opening, first = tree.grow([self._prompt[:-1], self._prompt])["logits"]
        self.no_speech = float(_softmax(opening[:END])[NO_SPEECH])
        self._known: dict[Tokens, Distribution] = dict(self._distributions([()], [first]))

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
            yield from self._distributions(batch, self._logits(batch))

    def _logits(self, paths: Sequence[Tokens]) -> list[Distribution]:
        return list(self._tree.grow([self._prompt + path for path in paths])["logits"])

    def _distributions(
        self, paths: Sequence[Tokens], logits: Sequence[Distribution]
    ) -> Iterator[tuple[Tokens, Distribution]]:
        """A sign keeps only as much of its probability as goes on to a digit. So the point of
        "2.5" competes with the words, and the full stop of "at 2." takes nothing from them."""
        rows = list(map(self._allowed, paths, logits))
        signs = self._vocabulary.tokens[OPEN].tolist()
        likely = np.argwhere([row[OPEN] > LIKELY_SIGN for row in rows])
        shares = np.full((len(rows), len(signs)), IN_A_NUMBER, np.float32)
        if ahead := [(*paths[row], signs[sign]) for row, sign in likely]:
            digits = self._vocabulary.digits
            shares[*likely.T] = [_over_words(after)[digits].sum() for after in self._logits(ahead)]
        for path, row, share in zip(paths, rows, shares, strict=True):
            row[OPEN] *= np.maximum(share, 1e-6)
            row /= row.sum()
            yield path, row

    def _allowed(self, path: Tokens, logits: Distribution) -> Distribution:
        if self._vocabulary.needs_digit(path):
            logits[~self._vocabulary.digits] = -np.inf
        elif not self._vocabulary.ends_in_digit(path):
            logits[ATTACHED] = -np.inf
        return _over_words(logits)


def _over_words(logits: Distribution) -> Distribution:
    logits[:END] = -np.inf
    return _softmax(logits)


def _softmax(logits: Distribution) -> Distribution:
    weights: Distribution = np.exp(np.maximum(logits - logits.max(), -60))  # never quite zero
    weights /= weights.sum()
    return weights
