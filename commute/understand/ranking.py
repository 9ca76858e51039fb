"""From evidence to calibrated probabilities: a product of stages, each to a learned power."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from commute.understand.evidence import Evidence
from commute.understand.search import Match
from index.ragged import Floats

LEARNED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Ranking:
    """P(match) = P(it, if any of these) * P(any of these). Both are log-linear."""

    which: Mapping[str, float]
    whether: Mapping[str, float]

    @classmethod
    def load(cls, name: str) -> Self:
        """The weights for "typed" or for "spoken" requests."""
        return cls(**json.loads(LEARNED.read_bytes())[name])

    def __call__(self, evidence: Evidence) -> list[tuple[Match, float]]:
        """Best first. What the probabilities leave short of one is "none of these"."""
        if not evidence.matches:
            return []
        shares = self.shares(evidence)
        (logit,) = _weigh([summary(evidence, shares)], self.whether)
        probabilities = shares * np.exp(-np.logaddexp(0, -logit))
        ranked = [
            (evidence.matches[i], float(probabilities[i]))
            for i in np.argsort(-shares, kind="stable")
        ]
        return ranked + [(match, 0.0) for match in evidence.also_ran]

    def shares(self, evidence: Evidence) -> Floats:
        logits = _weigh([match.scores for match in evidence.matches], self.which)
        return np.asarray(np.exp(logits - np.logaddexp.reduce(logits)))


def summary(evidence: Evidence, shares: Floats) -> dict[str, float]:
    """The request's own scores, and the matches' averaged by their shares."""
    names = list(evidence.matches[0].scores)
    means = shares @ [[match.scores[name] for name in names] for match in evidence.matches]
    spread = float(-shares @ np.log(shares + 1e-12))
    return evidence.request | dict(zip(names, means.tolist(), strict=True)) | {"spread": spread}


def _weigh(rows: Sequence[Mapping[str, float]], weights: Mapping[str, float]) -> Floats:
    return np.array([sum(row[name] * weight for name, weight in weights.items()) for row in rows])
