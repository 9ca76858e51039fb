"""Touch with speech, follow-ups, and exchanges that go badly."""

from dataclasses import replace

import pytest

from commute.model import effects, events
from tests.dialog.driver import (
    ALBUM,
    ANNA,
    BAND,
    FOUR,
    FROM_MUM,
    LIVE,
    MUM,
    PLAYING,
    SONG,
    Driver,
    result,
)


@pytest.fixture
def car():
    return Driver().send(events.PlaybackChanged(PLAYING))


@pytest.fixture
def listed(car):
    return car.say(result("play", "choose", FOUR))


def shares(car):
    return {choice.key or choice.name: choice.probability for choice in car.context().salient}


def test_while_the_driver_speaks_the_rows_stay_and_a_touch_only_points(listed):
    rows = listed.view.rows
    listed.press("talk").touch("row:2")
    assert [type(effect) for effect in listed.effects] == [effects.StartTimer, effects.Reconsider]
    assert (listed.view.rows, listed.view.pointed, listed.view.listening) == (rows, "row:2", True)
    assert list(shares(listed)) == [ALBUM.key, "Creep", SONG.key, LIVE.key]
    assert shares(listed)[ALBUM.key] > 0.75 and sum(shares(listed).values()) <= 1 + 1e-9


def test_the_later_of_two_touches_counts_for_more_even_after_the_speech_has_ended(listed):
    listed.press("talk").touch("row:1").send(events.SpeechEnded(listed.state.turn)).touch("row:4")
    assert list(shares(listed))[:2] == [BAND.key, SONG.key]


def test_the_row_that_the_wheel_is_on_counts_as_touched_and_fades(listed):
    listed.press("down")
    after = [shares(listed.press("cancel", "talk")).get(ALBUM.key, 0)]
    for seconds in 6, 60:
        after.append(shares(listed.press("cancel").wait(seconds).press("talk")).get(ALBUM.key, 0))
    assert after == [pytest.approx(0.8, abs=0.05), pytest.approx(0.4, abs=0.05), 0]


def test_a_new_song_takes_over_from_what_was_touched(listed):
    listed.touch("row:2").send(events.PlaybackChanged(replace(PLAYING, title="Help!")))
    assert list(shares(listed.press("talk"))) == ["Help!"]


def test_whoever_was_just_named_comes_before_the_last_sender(car):
    car.send(FROM_MUM).press("cancel").say(result("call", "confirm", (ANNA,))).press("cancel")
    people = [c for c in car.press("talk").context().salient if c.kind == "contact"]
    assert [(c.name, c.details["number"]) for c in people] == [
        ("Anna Lee", "555-0136"),
        ("Mum", "555-0130"),
    ]


def test_an_act_can_be_followed_up_for_a_while_and_past_a_change_of_volume(car):
    played = result("play", choices=FOUR)
    car.say(played).start().say(result("volume", step=1))
    assert car.wait(20).press("talk").context().before == played
    assert car.press("cancel").wait(20).press("talk").context().before is None


def test_after_a_pick_the_last_result_has_that_choice_first(listed):
    assert listed.hear_out().context().before.decision == "choose"
    before = listed.touch("row:3").start().press("talk").context().before
    assert (before.decision, before.choices) == ("act", (LIVE, SONG, ALBUM, BAND))


def test_a_question_is_asked_and_its_answer_is_heard_as_a_follow_up(car):
    partial = replace(result("call", "choose"), question="Who do you want to call?")
    assert car.say(partial).said == [partial.question] == [car.view.card.title]
    assert car.hear_out().context().before == partial
    assert car.answer(result("call", "confirm", (MUM,))).press("cancel").view.page == "home"


def test_an_answer_in_words_is_said(car):
    assert car.say(replace(result("whats_playing"), answer="That is Help!")).said == [
        "That is Help!"
    ]


def test_a_visible_list_is_not_reordered(listed):
    rows = listed.view.rows
    listed.answer(result("play", "choose", FOUR[::-1])).send(events.LibraryChanged())
    assert listed.view.rows == rows


def test_a_failing_exchange_keeps_the_list_and_asks_no_more(listed):
    (judge,) = listed.did(effects.Judge)
    assert listed.send(events.Judged(judge.turn, True)).said == ["Try one of these"]
    assert not listed.hear_out().view.listening and len(listed.view.rows) == 4
    assert listed.touch("row:1").did(effects.Learn) == [effects.Learn("succeeded")]


def test_failing_to_find_a_person_offers_the_contacts(car):
    assert car.say(result("call", "reject")).said == ["I can't find them in your contacts"]
    assert car.send(events.Judged(car.state.turn, True)).view.title == "Contacts"
    assert car.did(effects.Learn) == [effects.Learn("failed")]


def test_an_act_has_succeeded_only_once_it_can_no_longer_be_taken_back(car):
    assert not car.say(result("play", choices=FOUR)).did(effects.Learn)
    assert car.start().wait(9).did(effects.Learn) == [effects.Learn("succeeded")]
