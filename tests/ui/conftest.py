import shutil

import numpy as np
import pytest
from scipy.io import wavfile

from commute.apps.music import demo
from commute.runtime.assistant import Assistant
from commute.store.home import Home
from tests import cabin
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
    return lambda text: np.pad(cabin.spoken(text), MICROPHONE_RATE // 10)


@pytest.fixture(scope="session")
def clip(spoken, tmp_path_factory):
    """A file in which Rock the Casbah is asked for."""
    path = tmp_path_factory.mktemp("clip") / "request.wav"
    wavfile.write(path, MICROPHONE_RATE, spoken("Play Rock the Casbah by The Clash."))
    return path
