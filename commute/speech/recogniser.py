"""What the interpreter needs of a speech recogniser."""

from collections.abc import Sequence
from typing import Protocol

from commute.model.audio import Audio

Hypothesis = tuple[str, float]  # a wording and its log probability
Expected = tuple[tuple[str, float], ...]  # sentences, each with its weight


class Hearing(Protocol):
    """One clip, heard once, which can be asked about again at less cost."""

    @property
    def no_speech(self) -> float:
        """The probability that nobody spoke."""

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """From a quick search, best first."""

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        """From a slow one, which favours how it sounded over what people usually say."""

    def expecting(self, expected: Expected) -> Sequence[Hypothesis]:
        """From a slow one, which favours the sort of thing that is expected."""
        return self.more_hypotheses()

    def score(self, texts: Sequence[str]) -> Sequence[float]:
        """The log probability that each text is what was said."""

    def prejudice(self, texts: Sequence[str]) -> Sequence[float]:
        """The same without the audio: how much the recogniser expects each text anyway."""


class Recogniser(Protocol):
    def hear(self, audio: Audio) -> Hearing: ...
