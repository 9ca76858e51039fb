"""What a study changes about how the driver's turns are understood."""

import wave
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from commute.model.audio import SAMPLE_RATE, Audio
from commute.model.context import Context, Replies
from commute.model.result import Result
from commute.runtime.requests import Ask

_REQUESTS = ("play", "call", "message", "manual", "place", "none")


@dataclass(frozen=True)
class Treatment:
    """It holds for every turn until it is replaced, because one turn may be heard several times."""

    replies: Replies | None = None
    heard: str | None = None  # stands in for whatever is requested
    clip: Path | None = None  # a WAV file in which to keep the turn's sound


def is_request(heard: str, intent: str) -> bool:
    """Not silence, nor a command such as "yes" or "louder": no script replaces those."""
    return bool(heard) and intent in _REQUESTS


class Conditions:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.treatment = Treatment()

    def ask(self, request: str | Audio, context: Context) -> Result:
        treatment = self.treatment
        if treatment.clip and not isinstance(request, str):
            _keep(request, treatment.clip)
        context = replace(context, replies=treatment.replies or context.replies)
        result = self._ask(request, context)
        if treatment.heard and is_request(result.heard, result.intent):
            return self._ask(treatment.heard, context)
        return result


def _keep(audio: Audio, path: Path) -> None:
    path.touch(0o600)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes())
