"""What a microphone in a car might hear. The voice is synthetic."""

from functools import cache

import numpy as np
from scipy.signal import lfilter

from commute.model.audio import SAMPLE_RATE
from commute.speech.endpoint import BLOCK
from commute.speech.voice import Voice
from commute.store.settings import Speech
from lm.spoken import SpokenForms

_voice = Voice(Speech(), [], SpokenForms())  # Piper ends when the tests do


@cache
def spoken(text):
    """From the first sound to the last."""
    speech = _voice.read(text, SAMPLE_RATE) * np.float32(0.5)
    loud = np.flatnonzero(np.abs(speech) > 0.02)
    return speech[loud[0] : loud[-1]]


def road_noise(seconds, loudness):
    white = np.random.default_rng(0).normal(size=round(seconds * SAMPLE_RATE))
    rumble = lfilter([1], [1, -0.95], white)
    return (rumble * loudness / rumble.std()).astype(np.float32)


def blocks(sound):
    return list(np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK))
