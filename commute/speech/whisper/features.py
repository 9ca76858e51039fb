"""Whisper's log-mel spectrogram, shifted so that silence looks the same after every clip."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from commute.model.audio import SAMPLE_RATE, Audio

BANDS = 80
WINDOW = SAMPLE_RATE * 25 // 1000
HOP = SAMPLE_RATE * 10 // 1000
SAMPLES_PER_POSITION = 2 * HOP  # the encoder halves the frame rate
PEAK = 1.4  # log10 power of the loudest bin: typical of the recordings that Whisper learned from
RANGE = 8.0


def _mel_filters() -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale: linear to 1 kHz (15 mel), logarithmic above."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / log_step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    hertz = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, corners, [0, 2 / (corners[2] - corners[0]), 0])
        for corners in sliding_window_view(edges, 3)
    ]
    return np.array(triangles, np.float32)


FILTERS = _mel_filters()
HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def log_mel(audio: Audio, positions: int) -> NDArray[np.float32]:
    """[2 * positions, BANDS] for the clip, and for silence from its end on."""
    padded = np.zeros(positions * SAMPLES_PER_POSITION + WINDOW - 1, np.float32)
    padded[WINDOW // 2 : WINDOW // 2 + len(audio)] = audio
    power = np.abs(np.fft.rfft(sliding_window_view(padded, WINDOW)[::HOP] * HANN)) ** 2
    # Not `@`: BLAS would wake threads that then spin against ONNX Runtime's.
    level = np.log10(np.einsum("tf,bf->tb", power, FILTERS) + 1e-20)
    level = np.maximum(level - level.max(), -RANGE) + PEAK
    mel: NDArray[np.float32] = ((level + 4) / 4).astype(np.float32)
    return mel
