"""From evidence to calibrated probabilities, by the weights that the replies benchmark fits."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from commute.apps.messages.wordings import Evidence
from index.ragged import Floats

LEARNED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Odds:
    """One log-linear model of the wordings and of "none of these"."""

    weights: Mapping[str, float]

    @classmethod
    def load(cls, name: str) -> Self:
        """The weights for "mix" or for "dictation"."""
        return cls(json.loads(LEARNED.read_bytes())[name])

    def __call__(self, evidence: Evidence) -> Floats:
        """Of each wording. What they leave short of one is "none of these"."""
        rows = [*(wording.scores for wording in evidence.wordings), evidence.request]
        nats = [sum(self.weights.get(name, 0) * x for name, x in row.items()) for row in rows]
        return np.asarray(np.exp(nats - np.logaddexp.reduce(nats))[:-1])
