"""Beam search and forced decoding over one clip's token tree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from commute.speech.whisper.engine import Tokens, TokenTree
from commute.speech.whisper.vocabulary import END, NO_SPEECH, Vocabulary

# Sets the style: requests, with no punctuation. It is no real request: in noise it gets repeated.
PROMPT = " play the song by the artist"
BEAMS = 6
HYPOTHESES = 8
TOKEN_BONUS = 0.5
BEAM_WIDTH = 6.0  # nats behind the best at which a path is dropped
TOKENS_PER_SECOND = 6


@dataclass(frozen=True)
class Beam:
    tokens: Tokens
    log_probability: float

    @property
    def promise(self) -> float:
        """In noise every token is costly, and with no bonus a path that gave up early would win."""
        return self.log_probability + TOKEN_BONUS * len(self.tokens)


class WhisperHearing:
    def __init__(self, tree: TokenTree, vocabulary: Vocabulary, seconds: float) -> None:
        self._tree = tree
        self._vocabulary = vocabulary
        self._max_tokens = 4 + round(seconds * TOKENS_PER_SECOND)
        self._start = vocabulary.encode(
            f"<|startofprev|>{PROMPT}<|startoftranscript|><|notimestamps|>"
        )
        opening, first = tree.grow([self._start[:-1], self._start])["logits"]
        self.no_speech = float(_softmax(opening[:END])[NO_SPEECH])
        self._next = {(): _word_probabilities(first)}  # by path: the distribution of what follows
        self._searched: dict[str, Tokens] = {}  # by lower-case text
        self.hypotheses = self._search()

    def _search(self) -> list[tuple[str, float]]:
        beams = [Beam((), 0.0)]
        finished: list[Beam] = []
        for _ in range(self._max_tokens):
            self._decode([beam.tokens for beam in beams])
            self._searched |= {self._vocabulary.decode(b.tokens).lower(): b.tokens for b in beams}
            finished += [self._ended(beam) for beam in beams if beam.tokens]
            beams = self._merged([longer for beam in beams for longer in self._extended(beam)])
            floor = max(beam.promise for beam in beams + finished) - BEAM_WIDTH
            beams = [beam for beam in beams[:BEAMS] if beam.promise > floor]
            if not beams:
                break
        return [
            (self._vocabulary.decode(beam.tokens).strip(), beam.log_probability)
            for beam in self._merged(finished)[:HYPOTHESES]
            if beam.promise > floor
        ]

    def score(self, texts: Sequence[str]) -> list[float]:
        paths = [self._path(text) for text in texts]
        self._decode([path[:length] for path in paths for length in range(len(path) + 1)])
        return [
            sum(self._step(path[:length], token) for length, token in enumerate(path))
            + math.log(self._next[path][END])
            for path in paths
        ]

    def _path(self, text: str) -> Tokens:
        """Its tokens, in the search's own letter case as far as the search got with these words."""
        words = text.split()
        for count in range(len(words), 0, -1):
            if known := self._searched.get(" " + " ".join(words[:count]).lower()):
                return known + self._vocabulary.writable(words[count:])
        return self._vocabulary.writable(words)

    def _decode(self, paths: list[Tokens]) -> None:
        if new := [path for path in dict.fromkeys(paths) if path not in self._next]:
            logits = self._tree.grow([self._start + path for path in new])["logits"]
            self._next |= zip(new, map(_word_probabilities, logits), strict=True)

    def _step(self, path: Tokens, token: int) -> float:
        return math.log(self._next[path][self._vocabulary.cases(token)].sum())

    def _ended(self, beam: Beam) -> Beam:
        return Beam(beam.tokens, beam.log_probability + math.log(self._next[beam.tokens][END]))

    def _extended(self, beam: Beam) -> list[Beam]:
        following = self._next[beam.tokens]
        likely = np.flatnonzero(following > following.max() * math.exp(-BEAM_WIDTH))
        likely = likely[np.argsort(-following[likely])[: 2 * BEAMS]]
        return [
            Beam(
                (*beam.tokens, int(self._vocabulary.tokens[column])),
                beam.log_probability + math.log(following[column]),
            )
            for column in likely
            if column != END
        ]

    def _merged(self, beams: list[Beam]) -> list[Beam]:
        """Best first, with those that differ only in letter case counted as one."""
        merged: dict[str, Beam] = {}
        for beam in sorted(beams, key=lambda beam: -beam.promise):
            text = self._vocabulary.decode(beam.tokens).lower()
            if better := merged.get(text):
                total = np.logaddexp(better.log_probability, beam.log_probability)
                beam = Beam(better.tokens, float(total))
            merged[text] = beam
        return sorted(merged.values(), key=lambda beam: -beam.promise)


def _word_probabilities(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    logits[:END] = -np.inf
    return _softmax(logits)


def _softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    weights: NDArray[np.float32] = np.exp(np.maximum(logits - logits.max(), -60))
    weights /= weights.sum()
    return weights
