"""One request, typed or heard, as every app is given it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from commute.model.context import Context
from commute.speech.recogniser import Hearing, Hypothesis

NO_SPEECH = 0.35  # above this the recogniser's words are its own invention


@dataclass(frozen=True)
class Request:
    hypotheses: Sequence[Hypothesis]  # best first; none if nobody spoke
    context: Context
    hearing: Hearing | None = None

    @classmethod
    def typed(cls, text: str, context: Context) -> Self:
        return cls([(text, 0.0)], context)

    @classmethod
    def heard(cls, hearing: Hearing, context: Context) -> Self:
        return cls(hearing.hypotheses if hearing.no_speech <= NO_SPEECH else (), context, hearing)

    @property
    def text(self) -> str:
        return self.hypotheses[0][0] if self.hypotheses else ""
