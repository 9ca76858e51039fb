"""A short tune over one steady note, by which a listener or a test can tell it from the others."""

from pathlib import Path

import av
import numpy as np
from numpy.typing import ArrayLike

SECONDS = 30

_RATE = 8000
_NOTES_PER_SECOND = 4
_PHRASE_SECONDS = 2
_SCALE = (3 / 4, 5 / 6, 9 / 8, 5 / 4, 3 / 2, 5 / 3)  # pentatonic, as ratios to the steady note
_FADE_SAMPLES = _RATE // 50


def write_tune(path: Path, pitch_hz: int) -> None:
    """A whole number of hertz lets the phrase repeat without a click."""
    time = np.arange(_PHRASE_SECONDS * _RATE) / _RATE
    note, elapsed = np.divmod(time * _NOTES_PER_SECOND, 1)
    ratios = np.random.default_rng(pitch_hz).choice(_SCALE, _PHRASE_SECONDS * _NOTES_PER_SECOND)
    pluck = np.minimum(elapsed * 30, 1) * (1 - elapsed) ** 2
    melody = pluck * np.sin(2 * np.pi * pitch_hz * ratios[note.astype(int)] * time)
    phrase = 0.15 * (np.sin(2 * np.pi * pitch_hz * time) + melody)
    samples = np.tile((phrase * 2**15).astype(np.int16), SECONDS // _PHRASE_SECONDS)
    for edge in (samples[:_FADE_SAMPLES], samples[: -_FADE_SAMPLES - 1 : -1]):
        edge[:] = edge * np.linspace(0, 1, _FADE_SAMPLES)
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="s16", layout="mono")
    frame.sample_rate = _RATE
    with av.open(path, "w") as file:
        stream = file.add_stream("flac", _RATE, {"frame_size": "4096"}, layout="mono")
        assert isinstance(stream, av.AudioStream)
        file.mux(stream.encode(frame) + stream.encode(None))


def strongest_hz(samples: ArrayLike, rate: int) -> float:
    """To a quarter of a hertz; 0 for silence."""
    sound = np.asarray(samples, dtype=float)
    size = max(len(sound), 4 * rate)
    return float(np.abs(np.fft.rfft(sound * np.hanning(len(sound)), size)).argmax() * rate / size)
