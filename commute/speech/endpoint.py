"""Whether someone is speaking, and so when a request has paused and when it is over.

webrtcvad alone takes loud road noise for speech, so a block must also stand out from the noise of
the last moments. Noise that starts and stays soon becomes that background.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np
import webrtcvad
from numpy.typing import NDArray

from commute.model.audio import SAMPLE_RATE, Audio

BLOCK = SAMPLE_RATE // 50  # durations below are in blocks of 20 ms
HISTORY = 75  # from before the press, to know the noise by

_PRE_ROLL = 18
_WAIT_FOR_SPEECH = 250
_CAP = 600
_SHORTEST_WORD = 5
_EARCON_OVER = 22

_FAINT_DB = 5.0  # above the noise: this might be speech
_PLAIN_DB = 8.0  # this is, if webrtcvad agrees
_CLEAR_DB = 22.0  # with a voice this far above the noise, even its weak sounds show
_RANGE_DB = 30.0  # below the voice's peak there are only echoes and passengers

_BAND_EDGES = (np.geomspace(200, 7000, 13) * 2 * BLOCK / SAMPLE_RATE).astype(int)
_WINDOW = np.hanning(2 * BLOCK)


class SpeechDetector:
    """Counts the blocks since there may have been speech, and since there surely was."""

    def __init__(self, history: Sequence[Audio]) -> None:
        self._vad = webrtcvad.Vad(2)
        self._previous: Audio = np.zeros(BLOCK, np.float32)
        self._bands: deque[NDArray[np.float64]] = deque(maxlen=HISTORY)
        self._run = 0
        self.peak_db = 0.0
        self.spoken = 0
        self.since_faint = self.since_plain = 0
        for block in history:
            self._measure(block)

    def hear(self, block: Audio) -> None:
        voiced = self._measure(block)
        above = self._above_noise()
        floor = self.peak_db - _RANGE_DB
        self._run = self._run + 1 if voiced and above > max(_PLAIN_DB, floor) else 0
        self.since_faint = 0 if above > max(_FAINT_DB, floor) else self.since_faint + 1
        self.since_plain += 1
        if self._run >= 3:  # a click or a raindrop is shorter
            self.spoken += 3 if self._run == 3 else 1
            self.since_plain, self.peak_db = 0, max(self.peak_db, above)

    def _measure(self, block: Audio) -> bool:
        power = np.abs(np.fft.rfft(np.concatenate([self._previous, block]) * _WINDOW)) ** 2
        self._previous = block
        self._bands.append(10 * np.log10(np.add.reduceat(power, _BAND_EDGES)[:-1] + 1e-5))
        pcm = (block.clip(-1, 1) * 32767).astype(np.int16)
        return bool(self._vad.is_speech(pcm.tobytes(), SAMPLE_RATE))

    def _above_noise(self) -> float:
        noise = np.sort(self._bands, axis=0)[len(self._bands) // 4]
        return float(np.sort(self._bands[-1] - noise)[-4:].mean()) - 3


class Utterance:
    """One request as it is captured. It is never trimmed: in noise, that would cut words."""

    def __init__(self, history: Sequence[Audio], pre_roll: bool) -> None:
        """`history` is the blocks before the press, of which the last few may hold a first word."""
        start = max(0, len(history) - _PRE_ROLL) if pre_roll else len(history)
        self.held = False  # while the button is down, silence does not end it
        self._detector = SpeechDetector(history[:start])
        self._blocks: list[Audio] = []
        self._released: int | None = None
        for block in history[start:]:
            self.add(block)
        self._pressed = len(self._blocks)

    def add(self, block: Audio) -> None:
        self._blocks.append(block)
        self._detector.hear(block)

    def release(self) -> None:
        if self._released is None:
            self._released = len(self._blocks)

    @property
    def audio(self) -> Audio:
        return np.concatenate(self._blocks)

    @property
    def has_speech(self) -> bool:
        return self._detector.spoken >= _SHORTEST_WORD

    @property
    def extent(self) -> int:
        """Where the last sound that might be speech ended. A guess holds while this stays put."""
        return len(self._blocks) - self._detector.since_faint

    @property
    def paused(self) -> bool:
        """Whether what has been captured is worth recognising now."""
        return self.has_speech and self._detector.since_faint >= (5 if self._clear else 10)

    @property
    def over(self) -> bool:
        detector, length = self._detector, len(self._blocks)
        if length >= _CAP:
            return True
        if self._released is not None:
            after = length - self._released
            settled = self.has_speech and detector.since_faint >= (10 if self._clear else 13)
            return settled or (after >= 15 and detector.since_plain >= 5) or after >= 40
        if self.held:
            return False
        if not self.has_speech:
            return length - self._pressed >= _WAIT_FOR_SPEECH and detector.since_plain > 5
        only_earcon = length - detector.since_plain - self._pressed < _EARCON_OVER
        return detector.since_plain >= (100 if only_earcon else 40 if self._clear else 50)

    @property
    def _clear(self) -> bool:
        return self._detector.peak_db >= _CLEAR_DB
