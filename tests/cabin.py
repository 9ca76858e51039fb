"""What a microphone in a car might hear. The voice is synthetic."""

from functools import cache

import numpy as np
from piper import PiperVoice, SynthesisConfig
from scipy.signal import lfilter

from commute.model.audio import SAMPLE_RATE
from commute.speech.endpoint import BLOCK
from commute.speech.hub import PIPER_VOICES
from commute.speech.synthesiser import VOICE
from commute.speech.voice import resample


@cache
def _piper():
    PIPER_VOICES.fetch(f"{VOICE}.json")
    return PiperVoice.load(PIPER_VOICES.fetch(VOICE))


@cache
def spoken(text):
    """From the first sound to the last. Without Piper's randomness, so the same on every run."""
    chunks = _piper().synthesize(text, SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0))
    speech = resample(np.concatenate([c.audio_float_array for c in chunks]) / 2, SAMPLE_RATE)
    loud = np.flatnonzero(np.abs(speech) > 0.02)
    return speech[loud[0] : loud[-1]]


def road_noise(seconds, loudness):
    white = np.random.default_rng(0).normal(size=round(seconds * SAMPLE_RATE))
    rumble = lfilter([1], [1, -0.95], white)
    return (rumble * loudness / rumble.std()).astype(np.float32)


def blocks(sound):
    return list(np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK))
