import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from commute.devices.microphone import PortAudioMicrophone
from commute.devices.sound import FRAMES
from commute.devices.speaker import PortAudioSpeaker
from commute.runtime.sound_system import SoundSystem
from tests.virtual_audio import VirtualAudio, wait_for


class CountingSpeaker:
    """Plays a block a millisecond, and knows how many more than that it has been given."""

    ahead = 0

    def play(self, render):
        while True:
            yield False
            self.ahead += len(render()) - 1
            threading.Event().wait(0.001)


def test_stocking_up_gets_ahead_of_the_speaker_only_for_a_moment():
    sound, speaker, stop = (
        SoundSystem(lambda: None, print, False),
        CountingSpeaker(),
        threading.Event(),
    )
    thread = threading.Thread(target=sound.play, args=(speaker, print, stop))
    thread.start()
    try:
        wait_for(lambda: sound.stock_up() or speaker.ahead >= 25)
        wait_for(lambda: speaker.ahead == 0)
    finally:
        stop.set()
        thread.join()


def test_music_is_cancelled_through_real_streams_whose_microphone_hears_the_speaker(monkeypatch):
    chance = np.random.default_rng(0)
    loudness = itertools.cycle(np.geomspace(1, 0.05, 20))

    def drums():
        return chance.normal(0, 0.5 * next(loudness), (FRAMES, 1)).repeat(2, 1).astype(np.float32)

    left, stop = [], threading.Event()
    sound = SoundSystem(drums, left.append, cancel_echo=True)
    heard = []
    capture = sound.capture
    sound.capture = lambda block: (capture(block), heard.append(block))
    with VirtualAudio() as audio, ThreadPoolExecutor() as pool:
        for name, value in (audio.environment | {"PULSE_SOURCE": "spk.monitor"}).items():
            monkeypatch.setenv(name, value)
        pool.submit(sound.play, PortAudioSpeaker(), print, stop)
        pool.submit(sound.record, PortAudioMicrophone(), print, stop)
        try:
            wait_for(lambda: len(heard) > 100 and np.std(left[-50:]) < np.std(heard[-50:]) / 5)
        finally:
            stop.set()
