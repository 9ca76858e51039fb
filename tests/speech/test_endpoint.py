import numpy as np
import pytest

from commute.speech.endpoint import BLOCK, CAP, HISTORY, WAIT_FOR_SPEECH, Utterance
from tests.cabin import blocks, road_noise, spoken

SECOND = 50  # blocks


def blocks_until_over(sound):
    """`sound` begins at a tap, after as much of its own beginning as history."""
    utterance = Utterance(blocks(sound)[:HISTORY], pre_roll=True)
    for count, block in enumerate(blocks(sound)[HISTORY:]):
        utterance.add(block)
        if utterance.over:
            return count, utterance
    raise AssertionError("it never ended")


def request_in(noise, after=HISTORY + SECOND // 2):
    speech = spoken("Play Rock the Casbah by The Clash")
    noise[after * BLOCK :][: len(speech)] += speech
    return after - HISTORY + len(speech) // BLOCK


@pytest.mark.parametrize("loudness", [0, 0.003, 0.03])
def test_it_ends_soon_after_the_last_word_in_steady_noise(loudness):
    sound = road_noise(10, loudness)
    end = request_in(sound)
    count, utterance = blocks_until_over(sound)
    assert end < count < end + 1.6 * SECOND and utterance.has_speech


def test_it_ends_promptly_when_speech_is_followed_by_noise_that_never_stops():
    sound = road_noise(14, 0.001)
    end = request_in(sound)
    sound[(HISTORY + end) * BLOCK :] *= 80
    assert end < blocks_until_over(sound)[0] < end + 2.2 * SECOND


def test_noise_alone_is_not_speech_and_is_given_up_on():
    count, utterance = blocks_until_over(road_noise(8, 0.08))
    assert (count + 1, utterance.has_speech) == (WAIT_FOR_SPEECH, False)


def test_talk_that_never_stops_meets_the_cap():
    talk = np.resize(spoken("Play Rock the Casbah by The Clash"), (CAP + HISTORY) * BLOCK)
    _, utterance = blocks_until_over(np.concatenate([road_noise(2, 0.001), talk]))
    assert len(utterance.audio) == CAP * BLOCK


def test_a_pause_is_seen_in_noise_that_rose_after_the_press():
    sound = road_noise(8, 0.02)
    sound[: (HISTORY + SECOND) * BLOCK] = 0
    end = request_in(sound, after=HISTORY + SECOND + 15)
    utterance = Utterance(blocks(sound)[:HISTORY], pre_roll=True)
    for block in blocks(sound)[HISTORY:][: end + 15]:
        utterance.add(block)
    utterance.release()
    assert utterance.over
