"""How a turn was said: statistics of its power, pitch and MFCCs."""

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.whisper.features import FILTERS, HANN, WINDOW
from index.ragged import Floats

CEPSTRA = 12
MAX_FRAMES = 200  # spread over the clip, so that a long one costs no more
SPEECH_DB = 15  # frames that are further below the loudest are pauses
PERIODS = slice(SAMPLE_RATE // 400, SAMPLE_RATE // 70)  # of a voice, in samples

# SciPy has this transform, but would cost the light setting 14 MB to import.
_BANDS = len(FILTERS)
_ANGLES = np.outer(np.arange(_BANDS) + 0.5, np.arange(1, 1 + CEPSTRA)) * np.pi / _BANDS
_DCT = np.sqrt(2 / _BANDS) * np.cos(_ANGLES)


def prosody(audio: Audio) -> Floats | None:
    """The maximum, minimum, mean and deviation of each. None for a clip with nothing in it."""
    if len(audio) < 2 * WINDOW:
        return None
    # The difference of neighbouring samples leaves out most of the road's rumble.
    frames = sliding_window_view(np.diff(audio), WINDOW)
    frames = frames[:: max(WINDOW // 2, len(frames) // MAX_FRAMES)]
    power = (frames**2).mean(axis=1)
    if not 0 < power.max() < np.inf:
        return None
    spoken = power > power.max() / 10 ** (SPEECH_DB / 10)
    spectra = np.abs(fft.rfft(frames[spoken] * HANN, 2 * WINDOW)) ** 2
    period = PERIODS.start + fft.irfft(np.sqrt(spectra))[:, PERIODS].argmax(axis=1)
    mel = np.einsum("tf,bf->tb", spectra[:, ::2], FILTERS)
    cepstra = np.log(mel + 1e-10) @ _DCT
    tracks = np.column_stack([np.log(power[spoken]), np.log(SAMPLE_RATE / period), cepstra])
    return np.concatenate(
        [summary(tracks, axis=0) for summary in (np.max, np.min, np.mean, np.std)]
    )
