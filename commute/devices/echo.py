"""Takes what the speaker played out of what the microphone hears."""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller as WebRtcCanceller

from commute.devices.microphone import BLOCK
from commute.devices.sound import CHANNELS, RATE, Stereo
from commute.devices.stream import BLOCK_S
from commute.model.audio import SAMPLE_RATE, Audio

_STEP = RATE // SAMPLE_RATE
_TAPS = np.sinc(np.arange(-24, 25) * 0.9 / _STEP) * np.hamming(49)
_LOW_PASS = (_TAPS / _TAPS.sum() / CHANNELS).astype(np.float32)

_ECHO_BLOCKS = round(0.6 / BLOCK_S)  # how long after it is rendered a sound may still be heard
_DRIFT_BLOCKS = round(2.0 / BLOCK_S)
_SPARE_BLOCKS = 1


class EchoCanceller:
    """`played` belongs to the speaker's thread and `clean` to the microphone's, a block a call.

    A block is given to `played` before it sounds, so the reference leads its echo, as it must.
    """

    def __init__(self) -> None:
        self._canceller = WebRtcCanceller(SAMPLE_RATE)
        self._references: deque[Stereo] = deque(maxlen=_DRIFT_BLOCKS)
        self._backlogs: list[int] = []
        self._tail = np.zeros(len(_LOW_PASS) - 1, np.float32)
        self._silent_blocks = _ECHO_BLOCKS

    def played(self, block: Stereo) -> None:
        self._references.append(block)

    def clean(self, heard: Audio) -> Audio:
        """`heard` itself while nothing plays, since cancelling also takes some of the speech."""
        reference = self._next_reference()
        self._silent_blocks = self._silent_blocks + 1 if reference is None else 0
        if self._silent_blocks > _ECHO_BLOCKS:
            return heard
        far = np.zeros(BLOCK, np.float32) if reference is None else self._downsample(reference)
        return self._canceller.process(heard, far)

    def _next_reference(self) -> Stereo | None:
        """None for silence. A backlog that lasts would put the reference behind its echo."""
        self._backlogs.append(len(self._references))
        if len(self._backlogs) == _DRIFT_BLOCKS:
            for _ in range(min(self._backlogs) - 1 - _SPARE_BLOCKS):
                self._references.popleft()
            self._backlogs.clear()
        block = self._references.popleft() if self._references else None
        return block if block is not None and block.any() else None

    def _downsample(self, block: Stereo) -> Audio:
        samples = np.concatenate([self._tail, block[:, 0] + block[:, 1]])
        self._tail = samples[-len(self._tail) :]
        return np.ascontiguousarray(np.convolve(samples, _LOW_PASS, "valid")[::_STEP], np.float32)
