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
_DIP_WITHIN = 60  # speech never fills a band for this long
_SETTLING = 24  # after the press, until the earcon is over and the music is down

# Above the lower quartile of the noise.
_FAINT_DB = 8.0  # this might be speech
_PLAIN_DB = 10.0  # this is, if webrtcvad agrees
_CLEAR_DB = 24.0  # with a voice this strong, its weak sounds show
_VERY_CLEAR_DB = 32.0  # and so does their fading
_MOST_GUST_DB = 5.0  # added to the first two in noise that comes and goes, such as rain
# Below the loudest of the voice.
_FAINT_RANGE_DB = 35.0  # further down there is only its echo
_PLAIN_RANGE_DB = 30.0  # or people talking in the back

_BAND_EDGES = (np.geomspace(200, 7000, 13) * 2 * BLOCK / SAMPLE_RATE).astype(int)
_WINDOW = np.hanning(2 * BLOCK)


class SpeechDetector:
    """Counts the blocks since there may have been speech, and since there surely was."""

    def __init__(self, history: Sequence[Audio], unsettled: int) -> None:
        """For the first `unsettled` blocks after the history, music may still be playing."""
        self.spoken = 0
        self.since_faint = self.since_plain = 0
        self._unsettled = unsettled
        self._vad = webrtcvad.Vad(1)
        self._previous: Audio = np.zeros(BLOCK, np.float32)
        self._spectra: deque[Spectrum] = deque(maxlen=HISTORY)
        self._faint_run = self._plain_run = 0
        for block in history or [self._previous]:
            self._measure(block)
        self._noise_before = self._floor = self._running_noise()
        self._levels: deque[Spectrum] = deque(maxlen=_DIP_WITHIN)
        self._voice = np.full_like(self._floor, -np.inf)  # the loudest that it has been
        gusts = np.quantile([_above(spectrum, self._floor) for spectrum in self._spectra], 0.95)
        self._faint_db = min(max(gusts, _FAINT_DB), _FAINT_DB + _MOST_GUST_DB)
        self._plain_db = min(max(gusts + 1, _PLAIN_DB), _PLAIN_DB + _MOST_GUST_DB)

    @property
    def voice_db(self) -> float:
        """How far the voice stands out from the noise."""
        return _above(self._voice, self._floor)

    def hear(self, block: Audio) -> None:
        voiced = self._measure(block)
        self._follow_floor()
        spectrum, noise = self._spectra[-1], self._running_noise()
        below_voice = self._voice.max() - spectrum.max()
        # Long speech raises the running noise, which would hide a weak last sound.
        faint = _above(spectrum, np.minimum(noise, self._floor)) > self._faint_db
        plain = _above(spectrum, np.maximum(noise, self._floor)) > self._plain_db and voiced
        self._faint_run = self._faint_run + 1 if faint and below_voice < _FAINT_RANGE_DB else 0
        self._plain_run = self._plain_run + 1 if plain and below_voice < _PLAIN_RANGE_DB else 0

        # Windows overlap, so any real sound is in two of them.
        self.since_faint = 0 if self._faint_run >= 2 else self.since_faint + 1
        self.since_plain += 1
        if self._plain_run >= _SYLLABLE:
            self.since_plain = 0
            self.spoken += _SYLLABLE if self._plain_run == _SYLLABLE else 1
            self._voice = np.maximum(self._voice, spectrum)

    def _follow_floor(self) -> None:
        """The noise between words.

        While music plays, the echo canceller takes out some noise too, so there may be more than
        there seemed to be before the press. There is at least the deepest dip of late.
        """
        self._unsettled -= 1
        if self._unsettled < 0:
            self._levels.append(np.mean(list(self._spectra)[-_SYLLABLE:], axis=0))
            self._floor = np.maximum(self._noise_before, np.min(self._levels, axis=0))

    def _measure(self, block: Audio) -> bool:
        power = np.abs(np.fft.rfft(np.concatenate([self._previous, block]) * _WINDOW)) ** 2
        self._previous = block
        self._spectra.append(10 * np.log10(np.add.reduceat(power, _BAND_EDGES)[:-1] + 1e-5))
        pcm = (block.clip(-1, 1) * 32767).astype(np.int16)
        return bool(self._vad.is_speech(pcm.tobytes(), SAMPLE_RATE))

    def _running_noise(self) -> Spectrum:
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
        self._detector = SpeechDetector(history[:start], len(history) - start + _SETTLING)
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
        voice_db = self._detector.voice_db
        long_enough = self._detector.since_faint >= (_PAUSE if voice_db > _VERY_CLEAR_DB else _GAP)
        return self.has_speech and voice_db > _CLEAR_DB and long_enough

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
        last_word = length - detector.since_plain - self._pressed
        if not self.has_speech or (last_word < _SETTLING and detector.spoken < 2 * _WORD):
            return length - self._pressed >= WAIT_FOR_SPEECH and detector.since_plain > _PAUSE
        sure = detector.voice_db > _CLEAR_DB and last_word >= _SETTLING
        return detector.since_plain >= (_END if sure else _UNSURE_END)
