import numpy as np
import pytest

from commute.devices.mixer import DUCK_DB, Mixer
from commute.devices.sound import FRAMES, amplitude, silence


@pytest.fixture
def mixer():
    mixer = Mixer(lambda: silence() + 1)
    mixer.render()
    return mixer


def settled(mixer, blocks=50):
    return [mixer.render() for _ in range(blocks)][-1][-1, 0]


def test_ducking_is_done_in_one_block_and_leaves_no_trace(mixer):
    usual = settled(mixer)
    for _ in range(3):
        mixer.ducked = True
        assert settled(mixer, 1) == pytest.approx(usual * amplitude(DUCK_DB), rel=1e-4)
        mixer.ducked = False
        settled(mixer, 5)
    assert settled(mixer) == usual


def test_a_prompt_ducks_the_music_and_can_be_cut_off(mixer):
    usual, ended = settled(mixer), []
    mixer.add(np.zeros(3 * FRAMES, np.float32), ducks=True, ended=lambda: ended.append("first"))
    mixer.add(np.zeros(99 * FRAMES, np.float32), ducks=True, ended=lambda: ended.append("second"))
    assert settled(mixer, 5) < usual / 10
    mixer.hush()
    assert (settled(mixer, 200), ended) == (usual, ["first"])


def test_an_earcon_is_heard_while_the_music_is_muted(mixer):
    mixer.muted = True
    assert settled(mixer) == 0
    mixer.add(np.ones(FRAMES, np.float32))
    assert settled(mixer, 1) > 0
