"""Synthetic speech through the real recogniser."""

import threading

import numpy as np
import pytest

from commute.apps.music.demo import SAMPLE_REQUESTS
from commute.model.audio import MAX_SECONDS, SAMPLE_RATE
from commute.model.errors import CommuteError
from commute.speech.stopping import stopped_by
from tests.cabin import road_noise, spoken


def in_the_car(text, loudness=0.01):
    speech = np.pad(spoken(text), SAMPLE_RATE // 4)
    return speech + road_noise(len(speech) / SAMPLE_RATE, loudness)


@pytest.mark.parametrize("text", SAMPLE_REQUESTS)
def test_the_demos_samples_find_what_they_do_when_typed(assistant, text):
    result = assistant.ask(in_the_car(text))
    assert result.decision != "reject"
    assert result.choices[0].key == assistant.ask(text).choices[0].key


def test_every_stage_explains_itself(assistant):
    choice = assistant.ask(in_the_car("Play Lithium by Nirvana", loudness=0.05)).choices[0]
    assert choice.name == "Lithium"
    assert choice.scores.keys() >= {"lm", "bm25f", "hmmir", "acoustic", "prior"}


@pytest.mark.parametrize(
    ("seconds", "loudness"), [(0, 0), (0.01, 0.1), (2, 0), (1, 0.01), (3, 0.2)]
)
def test_noise_alone_is_not_the_song_thank_you(assistant, seconds, loudness):
    noise = road_noise(3, loudness)[: round(seconds * SAMPLE_RATE)]
    result = assistant.ask(noise)
    assert (result.intent, result.decision, result.heard) == ("none", "reject", "")


def test_but_asking_for_that_song_works(assistant):
    result = assistant.ask(in_the_car("Play Thank You"))
    assert (result.decision, result.choices[0].name) == ("act", "Thank You")


def test_a_title_track_and_its_album_are_both_offered(assistant):
    result = assistant.ask(in_the_car("Play Yellow Submarine"))
    assert result.decision == "choose"
    assert {choice.kind for choice in result.choices[:2]} == {"track", "album"}


def test_unrelated_talk_does_nothing(assistant):
    assert assistant.ask(in_the_car("Did you remember to lock the back door?")).decision == "reject"


def test_with_no_time_to_spare_there_is_still_a_ranking(assistant):
    result = assistant.ask(in_the_car("Any chance of some Creedence Clearwater"), within_s=0)
    assert result.choices[0].name == "Creedence Clearwater Revival"
    assert sum(meaning.probability for meaning in result.meanings) <= 1 + 1e-6


def test_a_recognition_can_be_stopped_and_the_next_is_unharmed(assistant):
    clip, overtaken = in_the_car("Play Lithium by Nirvana"), threading.Event()
    with stopped_by(overtaken):
        first = assistant.ask(clip)
        overtaken.set()
        with pytest.raises(CommuteError, match="stopped"):
            assistant.ask(clip)
    assert assistant.ask(clip).choices == first.choices


def test_a_command_is_heard(assistant):
    assert assistant.ask(in_the_car("Set the volume to thirty")).slots == {"level": 30}


def test_an_artist_added_a_moment_ago_is_found(fresh, tmp_path):
    clip = in_the_car("Play Marmalade Harbour")
    assert fresh.ask(clip).decision != "act"
    (tmp_path / "new.csv").write_text("title,artist\nTides,Marmalade Harbour\n")
    fresh.library.add([tmp_path / "new.csv"])
    fresh.refresh()
    assert fresh.ask(clip).choices[0].name == "Marmalade Harbour"


@pytest.mark.parametrize(
    "audio",
    [np.zeros((100, 2)), np.full(100, np.nan), np.zeros(MAX_SECONDS * SAMPLE_RATE + 1)],
    ids=["stereo", "not finite", "too long"],
)
def test_bad_audio_is_refused(assistant, audio):
    with pytest.raises(CommuteError):
        assistant.ask(audio)
