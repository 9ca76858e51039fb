"""What the interpreter needs of a speech recogniser."""

from collections.abc import Sequence
from typing import Protocol

from commute.model.audio import Audio


class Hearing(Protocol):
    """One clip, heard once, which can be asked about other wordings at little cost."""

    @property
    def hypotheses(self) -> Sequence[tuple[str, float]]:
        """Different wordings with their log probabilities, best first. Empty for no words."""

    @property
    def no_speech(self) -> float:
        """The probability that nobody spoke."""

    def score(self, texts: Sequence[str]) -> Sequence[float]:
        """The log probability that each text is what was said, on the scale of `hypotheses`."""


class Recogniser(Protocol):
    def hear(self, audio: Audio) -> Hearing: ...
