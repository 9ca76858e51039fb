"""Sentences as clips at 10 dB, spoken once and kept."""

import wave
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from benchmarks.learning.studio import Studio
from benchmarks.measuring import CONDITIONS, WORK
from commute.model.audio import SAMPLE_RATE


def clip(text: str, take: int = 0) -> Path:
    """Each take of a text has its own voice and noise."""
    digest = sha256(f"{take} {text}".encode()).hexdigest()[:16]
    path = WORK / "place-clips" / f"{digest}.wav"
    if not path.exists():
        studio = _studio()
        studio.random = np.random.default_rng(int(digest, 16))
        samples = studio.record(text, CONDITIONS["road"])
        path.parent.mkdir(parents=True, exist_ok=True)
        with wave.open(str(draft := path.with_suffix(".part")), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes((samples * 32767).astype("<i2").tobytes())
        draft.rename(path)
    return path


@cache
def _studio() -> Studio:
    return Studio(seed=7)
