"""The speaker, a block at a time."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from commute.devices import earcons, portaudio
from commute.devices.mixer import Mixer
from commute.devices.sound import CHANNELS, RATE, Stereo, silence
from commute.devices.stream import BLOCK_S, FULL_SCALE, Stream

# Blocks on their way to the device. More would ride out a longer stall, and duck later.
_AHEAD = 5

# Called as each block is played. It gives one more; or several to get ahead, and later none.
Render = Callable[[], list[Stereo]]


class Speaker(Protocol):
    def play(self, render: Render) -> Generator[bool, None, None]:
        """A Feed that plays what `render` gives, and says of each block whether it came late."""


@dataclass(frozen=True)
class PortAudioSpeaker:
    name: str = ""

    def play(self, render: Render) -> Generator[bool, None, None]:
        with closing(Stream("play", self.name, RATE, CHANNELS)) as stream:
            for _ in range(_AHEAD):  # nothing is rendered, and so lost, until the device is open
                stream.write(_encode(silence()))
            while True:
                yield stream.read(1) == portaudio.UNDERRUN
                for block in render():
                    stream.write(_encode(block))


def play_test_sound(name: str) -> None:
    mixer = Mixer(lambda: None)
    mixer.add(earcons.sound("done"))
    with closing(PortAudioSpeaker(name).play(lambda: [mixer.render()])) as blocks:
        list(islice(blocks, round(1 / BLOCK_S)))


def _encode(block: Stereo) -> bytes:
    return (block * FULL_SCALE).astype(np.int16).tobytes()
