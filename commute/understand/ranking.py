"""From evidence to calibrated probabilities: a product of stages, each to a learned power."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from commute.understand.evidence import Evidence
from commute.understand.search import Match

LEARNED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Ranking:
    weights: Mapping[str, float]

    @classmethod
    def load(cls, name: str) -> Self:
        """The weights for "typed" requests, or for those heard by the named speech model."""
        return cls(json.loads(LEARNED.read_bytes())[name])

    def __call__(self, evidence: Evidence) -> list[tuple[Match, float]]:
        """Best first. What the probabilities leave short of one is "none of these"."""
        outcomes = [*(match.scores for match in evidence.matches), evidence.against]
        logits = np.array(
            [sum(self.weights.get(k, 0) * v for k, v in scores.items()) for scores in outcomes]
        )
        probabilities = np.exp(logits - np.logaddexp.reduce(logits))[:-1].tolist()
        ranked = sorted(
            zip(evidence.matches, probabilities, strict=True), key=lambda pair: -pair[1]
        )
        return ranked + [(match, 0.0) for match in evidence.also_ran]
