"""Takes what the speaker played out of what the microphone hears."""

import math
from collections import deque
from statistics import fmean

import numpy as np
from pywebrtc_audio import EchoCanceller as WebRtcCanceller

from commute.devices.microphone import BLOCK
from commute.devices.sound import CHANNELS, RATE, Stereo
from commute.devices.stream import BLOCK_S
from commute.model.audio import SAMPLE_RATE, Audio

_STEP = RATE // SAMPLE_RATE
_TAPS = np.sinc(np.arange(-24, 25) * 0.9 / _STEP) * np.hamming(49)
_LOW_PASS = (_TAPS / _TAPS.sum() / CHANNELS).astype(np.float32)

_ECHO_BLOCKS = round(0.4 / BLOCK_S)  # how long after it is rendered a sound may still be heard
_BEEP_BLOCKS = 4  # so short a sound does the recogniser no harm
_DRIFT_BLOCKS = round(2.0 / BLOCK_S)
_SPARE_BLOCKS = 1
_LAG = 128  # samples by which WebRTC's output trails its input
_FORGETTING = 0.995  # a block
_DROWNED_DB = (9.0, 15.0)  # the sound above the echo: from all cancelled to all as it was heard
_NOTHING = np.zeros(BLOCK, np.float32)
_RAMP = np.linspace(0, 1, BLOCK, dtype=np.float32)


class EchoCanceller:
    """`played` belongs to the speaker's thread and `clean` to the microphone's, a block a call.

    A block is given to `played` before it sounds, so the reference leads its echo, as it must.
    Cancelling also takes bites out of speech, which is worse than an echo that the speech drowns.
    So wherever the echo is that faint, as it is once ducked, the sound is passed on as it was.
    """

    def __init__(self) -> None:
        self._canceller = WebRtcCanceller(SAMPLE_RATE)
        self._references: deque[Stereo] = deque(maxlen=_DRIFT_BLOCKS)
        self._backlogs: list[int] = []
        self._tail = np.zeros(len(_LOW_PASS) - 1, np.float32)
        self._lagging = np.zeros(_LAG, np.float32)
        self._played_powers: deque[float] = deque(maxlen=_ECHO_BLOCKS)
        self._heard_by_played = self._played_squared = 0.0
        self._share = 0.0  # of the cancelled sound in the last block

    def played(self, block: Stereo) -> None:
        self._references.append(block)

    def clean(self, heard: Audio) -> Audio:
        reference = self._next_reference()
        far = _NOTHING if reference is None else self._downsample(reference)
        self._played_powers.append(0.0 if reference is None else _power(far))
        plain, self._lagging = np.concatenate([self._lagging, heard[:-_LAG]]), heard[-_LAG:]
        if not any(self._played_powers):
            self._share = 0.0
            return plain
        cancelled = self._canceller.process(heard, far)
        before, self._share = self._share, self._share_to_cancel(_power(plain))
        mixed: Audio = plain + (cancelled - plain) * (before + (self._share - before) * _RAMP)
        return mixed

    def _share_to_cancel(self, heard: float) -> float:
        """The echo's strength is fitted by least squares, so it is learned while music is loud."""
        if sum(map(bool, self._played_powers)) <= _BEEP_BLOCKS:
            return 0.0
        played = fmean(self._played_powers)
        self._heard_by_played = _FORGETTING * self._heard_by_played + heard * played
        self._played_squared = _FORGETTING * self._played_squared + played**2
        echo = played * self._heard_by_played / self._played_squared
        return float(np.interp(10 * math.log10(heard / echo), _DROWNED_DB, (1, 0)))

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


def _power(audio: Audio) -> float:
    """Of the differences between samples, so that the road's rumble counts for little."""
    steps = np.diff(audio)
    return float(steps @ steps) + 1e-12
