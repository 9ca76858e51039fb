import shutil
from functools import cache

import pytest
from piper import PiperVoice, SynthesisConfig
from scipy.io import wavfile
from scipy.signal import resample_poly

from commute.apps.music import demo
from commute.runtime.assistant import Assistant
from commute.speech.hub import PIPER_VOICES
from commute.speech.synthesiser import RATE, VOICE
from commute.store.home import Home
from tests.virtual_audio import MICROPHONE_RATE, VirtualAudio


@pytest.fixture(scope="module")
def audio():
    with VirtualAudio() as devices:
        yield devices


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """Makes homes with the sample music, no history, and these settings."""
    original = Home.at(tmp_path_factory.mktemp("samples"))
    demo.install(original)
    Assistant(original.root).refresh()

    def make(settings=""):
        home = Home.at(tmp_path_factory.mktemp("home"))
        shutil.copytree(
            original.root, home.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("samples")
        )
        home.settings.write_text(settings)
        return home

    return make


@pytest.fixture(scope="session")
def spoken():
    """Text as Piper says it, without its randomness, so that every run hears the same."""
    voice = PiperVoice.load(PIPER_VOICES.fetch(VOICE), PIPER_VOICES.fetch(f"{VOICE}.json"))
    steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)

    @cache
    def say(text):
        [sentence] = voice.synthesize(text, steady)
        return 0.5 * resample_poly(sentence.audio_float_array, MICROPHONE_RATE, RATE)

    return say


@pytest.fixture(scope="session")
def clip(spoken, tmp_path_factory):
    """A file in which Rock the Casbah is asked for."""
    path = tmp_path_factory.mktemp("clip") / "request.wav"
    wavfile.write(path, MICROPHONE_RATE, spoken("Play Rock the Casbah by The Clash."))
    return path
