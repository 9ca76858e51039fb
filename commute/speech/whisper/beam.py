"""Beam search in which spellings that differ only in letter case are one path."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from commute.speech.whisper.engine import Tokens
from commute.speech.whisper.vocabulary import END, Distribution, Vocabulary

TOKEN_BONUS = 0.5  # in noise every token is costly, and a path that gave up early would win


@dataclass(frozen=True)
class Beam:
    tokens: Tokens = ()
    text: str = ""
    log_probability: float = 0.0

    @property
    def promise(self) -> float:
        return self.log_probability + TOKEN_BONUS * len(self.tokens)


@dataclass(frozen=True)
class BeamSearch:
    vocabulary: Vocabulary
    beams: int
    width: float  # nats behind the best at which a path is dropped
    max_tokens: int

    def run(self, following: Callable[[Sequence[Tokens]], Sequence[Distribution]]) -> list[Beam]:
        """The finished paths, best first. `following` gives what comes after each path."""
        beams, floor = [Beam()], -math.inf
        finished: list[Beam] = []
        for _ in range(self.max_tokens):
            longer = []
            for beam, after in zip(beams, following([b.tokens for b in beams]), strict=True):
                longer += self._extended(beam, after)
                if beam.tokens:
                    ending = beam.log_probability + math.log(after[END])
                    finished.append(Beam(beam.tokens, beam.text, ending))
            longer = _merged(longer)[: self.beams]
            floor = max((beam.promise for beam in longer + finished), default=0) - self.width
            if not (beams := [beam for beam in longer if beam.promise > floor]):
                break
        return [beam for beam in _merged(finished) if beam.promise > floor][: 2 * self.beams]

    def _extended(self, beam: Beam, after: Distribution) -> list[Beam]:
        likely = np.flatnonzero(after > after.max() * math.exp(-self.width))
        columns = [c for c in likely[np.argsort(-after[likely])[: 2 * self.beams]] if c != END]
        return [
            Beam(
                (*beam.tokens, token),
                beam.text + self.vocabulary.piece(token),
                beam.log_probability + math.log(after[column]),
            )
            for column, token in zip(columns, self.vocabulary.tokens[columns].tolist(), strict=True)
        ]


def _merged(beams: list[Beam]) -> list[Beam]:
    merged: dict[str, Beam] = {}
    for beam in sorted(beams, key=lambda beam: -beam.promise):
        if better := merged.get(text := beam.text.lower()):
            total = float(np.logaddexp(better.log_probability, beam.log_probability))
            beam = Beam(better.tokens, better.text, total)
        merged[text] = beam
    return sorted(merged.values(), key=lambda beam: -beam.promise)
