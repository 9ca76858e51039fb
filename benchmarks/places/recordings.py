"""Sentences as clips at 10 dB, spoken once and kept."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from benchmarks.hearings import save_clip
from benchmarks.learning.studio import Studio
from benchmarks.measuring import CONDITIONS, WORK


def clip(text: str, take: int = 0) -> Path:
    """Each take of a text has its own voice and noise."""
    digest = sha256(f"{take} {text}".encode()).hexdigest()[:16]
    path = WORK / "place-clips" / f"{digest}.wav"
    if not path.exists():
        studio = _studio()
        studio.random = np.random.default_rng(int(digest, 16))
        save_clip(path, studio.record(text, CONDITIONS["road"]))
    return path


@cache
def _studio() -> Studio:
    return Studio(seed=7)
