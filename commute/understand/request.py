"""One request, typed or heard, as every app is given it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from commute.model.context import Context
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.loading import working_time

NO_SPEECH = 0.35  # above this the recogniser's words are its own invention
ACOUSTIC_POWER = 0.6  # it is too sure of its best guess
BEST_FEW = 4


@dataclass(frozen=True)
class Request:
    hypotheses: Sequence[Hypothesis]  # best first; none if nobody spoke
    context: Context
    hearing: Hearing | None = None
    deadline: float = math.inf  # on the clock of `working_time`

    @classmethod
    def typed(cls, text: str, context: Context) -> Self:
        return cls([(text, 0.0)], context)

    @classmethod
    def heard(cls, hearing: Hearing, context: Context) -> Self:
        return cls(hearing.hypotheses if hearing.no_speech <= NO_SPEECH else (), context, hearing)

    def hurried(self) -> Self:
        """With no time left for the slow steps."""
        return replace(self, deadline=-math.inf)

    @property
    def posteriors(self) -> list[tuple[str, float]]:
        """The best few hypotheses, with probabilities that sum to one."""
        best = self.hypotheses[:BEST_FEW]
        odds = [math.exp(ACOUSTIC_POWER * (score - best[0][1])) for _, score in best]
        return [(text, odd / sum(odds)) for (text, _), odd in zip(best, odds, strict=True)]

    @property
    def is_late(self) -> bool:
        """Whether to make do with the best answer so far."""
        return working_time() >= self.deadline

    @property
    def text(self) -> str:
        return self.hypotheses[0][0] if self.hypotheses else ""
