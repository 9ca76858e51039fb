"""Speaks a script in synthetic voices, in a synthetic car.

The voices and the noises are none of those in the measuring set, which so stays a fair test.
"""

import io
import subprocess
import wave
from pathlib import Path

import av
import numpy as np
from piper import PiperVoice, SynthesisConfig
from scipy import signal

from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.hub import PIPER_VOICES

PIPER = {
    "bryce": "en/en_US/bryce/medium/en_US-bryce-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
VOICES = {"bryce": 0.3, "ljspeech": 0.3, "cori": 0.1, "rms": 0.18, "kal16": 0.12}
SPEECH_BAND = signal.butter(4, 200, "highpass", fs=SAMPLE_RATE, output="sos")


class Studio:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.piper = {}
        for name, path in PIPER.items():
            PIPER_VOICES.fetch(f"{path}.json")
            self.piper[name] = PiperVoice.load(PIPER_VOICES.fetch(path))
        self.voices_heard = [self._speak("We could stop for lunch at the next town, if you like.")]

    def record(self, text: str, snr_db: float) -> Audio:
        """The text between short pauses, in the cabin's echo and noise. No text is noise alone."""
        if not text:
            return _scaled(self._noise(int(self.random.uniform(1, 4) * SAMPLE_RATE)), 0.2)
        speech = self._speak(text)
        self.voices_heard = [*self.voices_heard[-40:], speech]
        before, after = (self.random.uniform(0.1, 0.5, 2) * SAMPLE_RATE).astype(int)
        clip = self._echo(np.pad(speech, (before, after)))
        noise = self._noise(len(clip))
        gain = _level(clip[before:-after]) / _level(noise) / 10 ** (snr_db / 20)
        return _scaled(clip + gain * noise, self.random.uniform(0.1, 0.9))

    def _speak(self, text: str) -> np.ndarray:
        voice = self.random.choice(list(VOICES), p=list(VOICES.values()))
        if voice in self.piper:
            config = SynthesisConfig(length_scale=self.random.uniform(0.8, 1.05))
            chunks = list(self.piper[voice].synthesize(text, config))
            samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
            rate = chunks[0].sample_rate
        else:
            command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
            with wave.open(io.BytesIO(subprocess.check_output(command))) as file:
                samples = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 2**15
                rate = file.getframerate()
        # Playing it a little fast or slow moves pitch and formants, which makes another speaker.
        stretch = self.random.uniform(0.9, 1.1)
        return signal.resample(samples, int(len(samples) * stretch * SAMPLE_RATE / rate))

    def _echo(self, clip: np.ndarray) -> np.ndarray:
        seconds = np.arange(SAMPLE_RATE // 12) / SAMPLE_RATE
        response = self.random.normal(0, 0.06, len(seconds))
        response *= np.exp(-seconds / self.random.uniform(0.005, 0.015))
        response[0] = 1
        return signal.fftconvolve(clip, response)[: len(clip)]

    def _noise(self, length: int) -> np.ndarray:
        """Road rumble, sometimes under raindrops or passengers' babble."""
        chance = self.random
        hertz = np.fft.rfftfreq(length, 1 / SAMPLE_RATE) + 40
        bumps = np.interp(np.log(hertz), np.linspace(3.7, 9, 12), chance.normal(0, 0.4, 12))
        shape = hertz ** -chance.uniform(0.4, 1.3) * np.exp(bumps)
        noise = np.fft.irfft(np.fft.rfft(chance.normal(size=length)) * shape, length)
        noise /= _level(noise)
        extra = np.zeros(length)
        if (weather := chance.random()) < 0.2:
            drops = chance.normal(size=length) ** 3 * (chance.random(length) < 0.01)
            extra = signal.fftconvolve(drops, chance.normal(size=60) * np.geomspace(1, 0.02, 60))
        elif weather < 0.35:
            for index in chance.integers(len(self.voices_heard), size=12):
                voice = self.voices_heard[index]
                extra += (
                    np.resize(np.roll(voice, chance.integers(len(voice))), length) / voice.std()
                )
        return noise + 2 * extra[:length] / (_level(extra) + 1e-9)


class RecordedCar(Studio):
    """With the recorded noises in a folder, in place of synthetic ones."""

    def __init__(self, seed: int, noises: Path) -> None:
        super().__init__(seed)
        self._noises = [_whole(file) for file in sorted(noises.glob("*.flac"))]

    def _noise(self, length: int) -> np.ndarray:
        noise = self._noises[self.random.integers(len(self._noises))]
        return np.resize(np.roll(noise, self.random.integers(len(noise))), length)


def _whole(file: Path) -> np.ndarray:
    """Longer than a request may be."""
    resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
    with av.open(file) as container:
        frames = [part for frame in container.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def _level(samples: np.ndarray) -> float:
    return float(signal.sosfilt(SPEECH_BAND, samples).std())


def _scaled(samples: np.ndarray, peak: float) -> Audio:
    return (samples * peak / np.abs(samples).max()).astype(np.float32)
