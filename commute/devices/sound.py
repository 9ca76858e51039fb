"""The form of all that is played."""

import numpy as np
from numpy.typing import NDArray

from commute.devices.stream import BLOCK_S

Mono = NDArray[np.float32]  # (frames,) at RATE
Stereo = NDArray[np.float32]  # (frames, CHANNELS) at RATE

RATE = 48_000
CHANNELS = 2
FRAMES = round(RATE * BLOCK_S)


def silence(frames: int = FRAMES) -> Stereo:
    return np.zeros((frames, CHANNELS), np.float32)


def amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))
