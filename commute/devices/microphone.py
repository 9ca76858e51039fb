"""The microphone, a block at a time."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from commute.devices.stream import BLOCK_S, FULL_SCALE, Stream
from commute.model.audio import SAMPLE_RATE, Audio

BLOCK = round(SAMPLE_RATE * BLOCK_S)

_METER_FLOOR_DB = -60
_METER_TOP_DB = -10


class Microphone(Protocol):
    def blocks(self) -> Generator[Audio, None, None]:
        """A Feed of BLOCK samples at a time, as they are heard."""


@dataclass(frozen=True)
class PortAudioMicrophone:
    name: str = ""

    def blocks(self) -> Generator[Audio, None, None]:
        with closing(Stream("record", self.name, SAMPLE_RATE, 1)) as stream:
            while True:
                samples = np.frombuffer(stream.read(2 * BLOCK), np.int16)
                yield samples.astype(np.float32) / np.float32(FULL_SCALE)


def level(audio: Audio) -> float:
    """Loudness for a meter, from 0 to 1."""
    decibels = 10 * math.log10(float(np.mean(audio**2)) + 1e-12)
    return min(max((decibels - _METER_FLOOR_DB) / (_METER_TOP_DB - _METER_FLOOR_DB), 0.0), 1.0)


def measure_level(name: str, seconds: float) -> Iterator[float]:
    with closing(PortAudioMicrophone(name).blocks()) as blocks:
        yield from map(level, islice(blocks, round(seconds / BLOCK_S)))
