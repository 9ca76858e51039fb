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

Spectrum = NDArray[np.float64]  # decibels in each band

# Durations are in blocks of 20 ms.
BLOCK = SAMPLE_RATE // 50
HISTORY = 75  # from before the press, to know the noise by
CAP = 600
WAIT_FOR_SPEECH = 250
_PRE_ROLL = 18
_SYLLABLE = 3  # a click or a raindrop is shorter
_WORD = 5
_PAUSE = 5  # worth a guess
_GAP = 10  # longer than any inside a phrase
_LATE_WORD = 13  # how long after the release a word may end unseen
_LAST_WORD = 40  # and how long if it is seen
_END = 40  # of silence, with no button to go by
_UNSURE_END = 75
_DUCKED = 14  # after the press, the microphone hears the music fall
_EARCON = 22  # how long after the press it may be heard

# Above the lower quartile of the noise.
_FAINT_DB = 8.0  # this might be speech
_PLAIN_DB = 10.0  # this is, if webrtcvad agrees
_CLEAR_DB = 22.0  # with a voice this strong, even its weak sounds show
_MOST_GUST_DB = 5.0  # added to the first two in noise that comes and goes, such as rain
# Below the loudest of the voice.
_FAINT_RANGE_DB = 35.0  # further down there is only its echo
_PLAIN_RANGE_DB = 30.0  # or people talking in the back

_BAND_EDGES = (np.geomspace(200, 7000, 13) * 2 * BLOCK / SAMPLE_RATE).astype(int)
_WINDOW = np.hanning(2 * BLOCK)


class SpeechDetector:
    """Counts the blocks since there may have been speech, and since there surely was."""

    def __init__(self, history: Sequence[Audio]) -> None:
        self.spoken = 0
        self.since_faint = self.since_plain = 0
        self.clear = False
        self._vad = webrtcvad.Vad(1)
        self._previous: Audio = np.zeros(BLOCK, np.float32)
        self._spectra: deque[Spectrum] = deque(maxlen=HISTORY)
        self._run = self._heard = 0
        self._dip: Spectrum | None = None
        self._loudest = -np.inf
        for block in history or [self._previous]:
            self._measure(block)
        self._first_noise = self._noise()
        gusts = np.quantile([_above(s, self._first_noise) for s in self._spectra], 0.95)
        self._plain_db = min(max(gusts + 1, _PLAIN_DB), _PLAIN_DB + _MOST_GUST_DB)
        self._faint_db = min(max(gusts, _FAINT_DB), _FAINT_DB + _MOST_GUST_DB)
        self._was_faint = False

    def hear(self, block: Audio) -> None:
        voiced = self._measure(block)
        spectrum, noise = self._spectra[-1], self._noise()
        above, loudness = _above(spectrum, noise), float(spectrum.max())
        faint = _above(spectrum, np.minimum(noise, self._noise_between_words())) > self._faint_db
        faint &= loudness > self._loudest - _FAINT_RANGE_DB
        plain = voiced and above > self._plain_db and loudness > self._loudest - _PLAIN_RANGE_DB

        self.since_faint = 0 if faint and self._was_faint else self.since_faint + 1
        self._was_faint = faint  # windows overlap, so any real sound is in two of them
        self.since_plain += 1
        self._run = self._run + 1 if plain else 0
        if self._run >= _SYLLABLE:
            self.since_plain = 0
            self.spoken += _SYLLABLE if self._run == _SYLLABLE else 1
            self.clear |= above > _CLEAR_DB
            self._loudest = max(self._loudest, loudness)

    def _measure(self, block: Audio) -> bool:
        power = np.abs(np.fft.rfft(np.concatenate([self._previous, block]) * _WINDOW)) ** 2
        self._previous = block
        self._spectra.append(10 * np.log10(np.add.reduceat(power, _BAND_EDGES)[:-1] + 1e-5))
        pcm = (block.clip(-1, 1) * 32767).astype(np.int16)
        return bool(self._vad.is_speech(pcm.tobytes(), SAMPLE_RATE))

    def _noise_between_words(self) -> Spectrum:
        """Long speech raises the running estimate of the noise, which would hide a weak last sound.

        The noise before the press is no sure guide either: while loud music plays, the echo
        canceller takes out some noise too. So the deepest dip since the ducking counts as well.
        """
        self._heard += 1
        if self._heard > _PRE_ROLL + _DUCKED:
            recent = np.mean([self._spectra[-n] for n in range(1, _SYLLABLE + 1)], axis=0)
            self._dip = recent if self._dip is None else np.minimum(self._dip, recent)
        return self._first_noise if self._dip is None else np.maximum(self._first_noise, self._dip)

    def _noise(self) -> Spectrum:
        quartile: Spectrum = np.sort(self._spectra, axis=0)[len(self._spectra) // 4]
        return quartile


def _above(spectrum: Spectrum, noise: Spectrum) -> float:
    """In the bands where it stands out most: a vowel is low, and an "s" is high."""
    return float(np.sort(spectrum - noise)[-4:].mean())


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
        return self._detector.spoken >= _WORD

    @property
    def extent(self) -> int:
        """Where the last sound that might be speech ended. A guess holds while this stays put."""
        return len(self._blocks) - self._detector.since_faint

    @property
    def paused(self) -> bool:
        """Whether to recognise it now. Under a weak voice, a pause may hide the last word."""
        return self.has_speech and self._detector.clear and self._detector.since_faint >= _PAUSE

    @property
    def over(self) -> bool:
        detector, length = self._detector, len(self._blocks)
        if length >= CAP:
            return True
        if self._released is not None:
            after = length - self._released
            ended = after >= _LATE_WORD and detector.since_plain >= _GAP
            return ended or (self.paused and detector.since_faint >= _GAP) or after >= _LAST_WORD
        if self.held:
            return False
        if not self.has_speech:
            return length - self._pressed >= WAIT_FOR_SPEECH and detector.since_plain > _PAUSE
        if length - detector.since_plain - self._pressed < _EARCON:  # the driver may not have begun
            return detector.since_plain >= 2 * _UNSURE_END
        return detector.since_plain >= (_END if detector.clear else _UNSURE_END)
