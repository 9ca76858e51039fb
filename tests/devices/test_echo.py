import numpy as np
import pytest
from scipy.signal import resample_poly

from commute.devices.echo import EchoCanceller
from commute.devices.microphone import BLOCK
from commute.devices.sound import CHANNELS, FRAMES, RATE, silence


@pytest.mark.parametrize("head_start", [0, 40], ids=["together", "the microphone opens late"])
def test_the_echo_of_what_is_played_is_taken_out(head_start):
    beats = np.tile(np.geomspace(0.3, 0.001, RATE // 2), 16)
    music = np.random.default_rng(0).normal(0, beats).astype(np.float32)
    played = np.repeat(music, CHANNELS).reshape(-1, FRAMES, CHANNELS)
    echo = np.roll(resample_poly(music, 1, 3), 8 * BLOCK + 37).reshape(-1, BLOCK) / 2
    canceller, left = EchoCanceller(), []
    for number, (block, heard) in enumerate(zip(played, echo, strict=True)):
        canceller.played(block)
        if number >= head_start:
            left.append(canceller.clean(heard))
    assert np.std(left[-50:]) < np.std(echo) / 10


def test_speech_is_untouched_while_no_more_than_a_beep_plays():
    canceller = EchoCanceller()
    speech = np.random.default_rng(0).normal(0, 0.1, BLOCK).astype(np.float32)
    passed = []
    for block in [silence() + 0.2] * 3 + [silence()] * 30:
        canceller.played(block)
        passed.append(canceller.clean(speech))
    assert np.tile(speech, 32).tobytes() in np.concatenate(passed).tobytes()
