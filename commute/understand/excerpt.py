"""A part of a request, such as a message or a name, as a request of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from commute.speech.recogniser import Expected, Hearing, Hypothesis
from commute.understand.request import Request


def excerpt(request: Request, before: str, part: str, after: str) -> Request:
    """The three parts make up one of the request's hypotheses."""
    if not request.hearing:
        return replace(request, hypotheses=[(part, 0.0)])
    if not any(map(str.isalnum, before + after)):
        return request
    hearing = _Excerpt(request.hearing, before.strip(), part, after.strip())
    return replace(request, hypotheses=hearing.hypotheses, hearing=hearing)


@dataclass(frozen=True)
class _Excerpt:
    """Asks the whole clip about each wording, between the words that were heard around it."""

    whole: Hearing
    before: str
    part: str
    after: str

    @property
    def no_speech(self) -> float:
        return self.whole.no_speech

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self._cut(self.whole.hypotheses)

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        return self._cut(self.whole.more_hypotheses())

    def expecting(self, expected: Expected) -> Sequence[Hypothesis]:
        return self._cut(self.whole.expecting(expected))

    def score(self, texts: Sequence[str]) -> Sequence[float]:
        return self.whole.score(list(map(self._framed, texts)))

    def prejudice(self, texts: Sequence[str]) -> Sequence[float]:
        return self.whole.prejudice(list(map(self._framed, texts)))

    def _framed(self, text: str) -> str:
        return f"{self.before} {text} {self.after}".strip()

    def _cut(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        found: dict[str, float] = {}
        for text, score in hypotheses:
            words = text.split()
            words = words[_length(self.before, words) :]
            end = len(words) - _length(self.after[::-1], [word[::-1] for word in words[::-1]])
            if part := " ".join(words[:end]):
                found[part] = float(np.logaddexp(found.get(part, -np.inf), score))
        return list(found.items())


def _length(opening: str, words: Sequence[str]) -> int:
    """How many of the words are their way of writing this opening."""
    distances = [
        Levenshtein.distance(opening.lower(), " ".join(words[:count]).lower())
        for count in range(len(words) + 1)
    ]
    return distances.index(min(distances))
