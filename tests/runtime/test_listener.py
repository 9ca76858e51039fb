"""Which audio goes to the recogniser, and when."""

from concurrent.futures import Future

import numpy as np
import pytest

from commute.model.context import Context
from commute.model.effects import Listen, Reconsider
from commute.model.events import Understood
from commute.model.result import Result
from commute.runtime.listener import Listener
from tests.cabin import blocks, road_noise, spoken
from tests.dialog.driver import ALBUM

FIFTH = 10  # of a second, in blocks


class Rig:
    def __init__(self):
        self.clips, self.events = [], []
        self.listener = Listener(self._recognise, self.events.append)
        self.wait(2)

    def _recognise(self, audio, _):
        self.clips.append(audio)
        future = Future()
        future.set_result(Result(f"clip {len(self.clips)}", "play", "act"))
        return future

    def press(self, **manner):
        self.listener.listen(Listen(1, Context(), **manner))

    def hear(self, some_blocks):
        for block in some_blocks:
            self.listener.hear(block)

    def wait(self, seconds):
        self.hear(blocks(road_noise(seconds, 0.001)))

    @property
    def results(self):
        return [event.result.heard for event in self.events if isinstance(event, Understood)]

    def used_all_of(self, speech):
        assert self.results == [f"clip {len(self.clips)}"]
        return np.concatenate(speech).tobytes() in self.clips[-1].tobytes()


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def speech():
    return blocks(spoken("Play Rock the Casbah by The Clash"))


def test_words_just_before_the_press_and_just_after_the_release_are_heard(rig, speech):
    rig.hear(speech[:FIFTH])
    rig.press(held=True)
    rig.hear(speech[FIFTH:-FIFTH])
    rig.listener.finish()
    rig.hear(speech[-FIFTH:])
    rig.wait(0.5)
    assert rig.used_all_of(speech)


def test_recognition_starts_at_the_pause_and_is_used_at_the_release(rig, speech):
    rig.press(held=True)
    rig.hear(speech)
    rig.wait(0.3)
    guesses = len(rig.clips)
    assert guesses and not rig.results
    rig.listener.finish()
    rig.wait(0.02)
    assert len(rig.clips) == guesses and rig.used_all_of(speech)


def test_a_guess_is_dropped_when_even_a_quiet_word_follows(rig, speech):
    afterthought = blocks(spoken("live") / 10)
    rig.press(held=True)
    rig.hear(speech)
    rig.wait(1.5)
    rig.hear(afterthought)
    rig.listener.finish()
    rig.wait(0.5)
    assert rig.used_all_of(afterthought) and rig.used_all_of(speech)


def test_after_a_question_it_waits_five_seconds_and_recognises_nothing(rig, speech):
    rig.hear(speech)  # the unit's own voice
    rig.press(after_prompt=True)
    rig.wait(4.9)
    assert not rig.results
    rig.wait(0.2)
    assert (rig.results, rig.clips) == ([""], [])


def test_nothing_is_recognised_once_the_turn_is_abandoned(rig, speech):
    rig.press()
    rig.listener.abandon()
    rig.hear(speech)
    rig.wait(2)
    assert (rig.clips, rig.events) == ([], [])


@pytest.mark.parametrize(
    "after_s", [0.5, 3], ids=["in the pause", "once the microphone has closed"]
)
def test_a_touch_has_the_speech_understood_again_and_only_that_result_is_sent(after_s):
    asked, events = [], []
    listener = Listener(
        lambda _, context: asked.append((context, Future())) or asked[-1][1], events.append
    )

    def hear(sound):
        for block in blocks(sound):
            listener.hear(block)

    hear(road_noise(2, 0.001))
    listener.listen(Listen(1, Context()))
    hear(np.concatenate([spoken("Play this album"), road_noise(after_s, 0.001)]))
    ((_, first),) = asked
    first.set_running_or_notify_cancel()
    touched = Context(salient=(ALBUM,))
    listener.reconsider(Reconsider(1, touched))
    hear(road_noise(2, 0.001))
    for context, future in asked:
        future.set_result(Result("this album", "play", "act", context.salient))
    assert [e.result.choices for e in events if isinstance(e, Understood)] == [(ALBUM,)]
