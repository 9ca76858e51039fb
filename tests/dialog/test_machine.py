from dataclasses import replace

import pytest

from commute.dialog import wording
from commute.model import effects, events
from commute.model.effects import Duck, Record, SetVolume, Start
from commute.model.events import Pressed, Released, TimerFired, Touched
from commute.model.listing import Listing
from tests.dialog.driver import (
    ALBUM,
    CHATTER,
    FOUR,
    LIVE,
    PLAYING,
    SILENCE,
    SONG,
    Driver,
    result,
)


@pytest.fixture
def car():
    return Driver().send(events.PlaybackChanged(PLAYING))


@pytest.fixture
def asked(car):
    """Four choices are shown, and the microphone has reopened."""
    return car.say(result("play", "choose", FOUR)).hear_out()


def listed(car, *choices, total=None):
    order = car.did(effects.Fetch)[-1]
    listing = Listing(order.start, total or len(choices), choices)
    return car.send(events.Listed(order.ticket, listing))


def test_a_press_ducks_before_it_listens_and_cuts_off_any_prompt(car):
    car.send(Pressed("talk"))
    kinds = [type(effect) for effect in car.effects]
    assert kinds[:3] == [Duck, effects.Interrupt, effects.Listen]
    assert car.view.page == "listening"


def test_a_long_press_ends_at_release_and_a_tap_at_silence(car):
    car.send(Pressed("talk"), TimerFired("hold"), Pressed("talk"), Released("talk"))
    assert len(car.did(effects.Listen)) == 1
    assert car.effects[-1] == effects.FinishListening()

    car.answer(SILENCE).press("talk")
    assert car.effects[-1] == effects.AwaitSilence()
    assert car.send(Touched("talk")).effects == (effects.FinishListening(),)


def test_it_announces_what_was_found_and_not_what_was_asked(car):
    car.say(replace(result("play", choices=FOUR[1:]), heard="mellow submarine")).start()
    assert car.said == ["Playing the album Yellow Submarine by The Beatles"]
    assert (car.view.page, car.view.notice) == ("playing", car.said[0])
    assert car.did(Record) == [Record(ALBUM.key, "played")]


def test_an_absent_song_is_said_to_be_so_and_the_music_goes_on(car):
    car.say(result("play", "reject", FOUR))
    assert car.said == ["That is not in your library"]
    assert not car.did(Start | effects.Transport)
    assert car.did(Duck) == [Duck(False)]


def test_rows_of_one_name_can_be_told_apart(asked):
    assert [row.subtitle for row in asked.view.rows] == [
        "Song · The Beatles",
        "Album · The Beatles",
        "Song · Live · Ringo Starr",
        "Artist",
    ]
    assert asked.view.rows[0].matched == {"Yellow"}


def test_the_microphone_reopens_after_a_question_with_its_rows_in_context(asked):
    (listen,) = asked.did(effects.Listen)
    assert listen.after_prompt and listen.context.shown == FOUR
    assert (asked.view.page, asked.view.listening) == ("choices", True)


@pytest.mark.parametrize(
    "choose",
    [
        lambda car: car.send(Touched("row:2")),
        lambda car: car.press("down", "select"),
        lambda car: car.answer(result("select", row=2)),
        lambda car: car.answer(result("play", choices=(ALBUM,))),
        lambda car: car.say(result("select", row=2)),
    ],
    ids=["touch", "buttons", "number", "name", "after a press"],
)
def test_the_second_row_plays_however_it_is_chosen(asked, choose):
    choose(asked)
    assert [order.choice for order in asked.did(Start)] == [ALBUM]
    assert asked.did(Record) == [Record(ALBUM.key, "chosen")]


@pytest.mark.parametrize("noise", [SILENCE, CHATTER, result("yes", "reject")])
def test_silence_and_unrelated_talk_at_a_question_do_nothing(asked, noise):
    before = asked.view
    asked.answer(noise)
    assert asked.effects == (Duck(False),)
    assert asked.view == replace(before, listening=False)


def test_passengers_cannot_keep_the_microphone_open(asked):
    reopened = [asked.answer(result("play", "choose", FOUR)).hear_out().view for _ in range(2)]
    assert [view.listening for view in reopened] == [True, False]


def test_a_lone_choice_is_confirmed_by_yes(car):
    car.say(result("play", "confirm", (LIVE,), shuffle=True))
    assert car.said == ["Did you mean Yellow Submarine by Ringo Starr, live?"]
    (order,) = car.hear_out().answer(result("yes")).did(Start)
    assert (order.choice, order.shuffle) == (LIVE, True)


@pytest.mark.parametrize("ending", [["cancel"], ["talk", "cancel", "talk"]])
def test_the_result_of_a_cancelled_or_replaced_request_is_dropped(car, ending):
    stale = events.Understood(car.press("talk").state.turn, result("play", choices=FOUR))
    assert car.press(*ending).send(stale).effects == ()


@pytest.mark.parametrize("take_back", [lambda c: c.press("cancel"), lambda c: c.say(result("no"))])
def test_cancelling_an_act_restores_the_music_and_shows_the_others(car, take_back):
    (order,) = car.say(result("play", choices=FOUR)).did(Start)
    take_back(car.start())
    assert car.did(effects.Undo) == [effects.Undo(order.turn)]
    assert car.did(Record) == [Record(SONG.key, "cancelled")]
    assert [row.icon for row in car.view.rows] == ["album", "track", "artist"]


def test_a_later_cancel_only_goes_back(car):
    car.say(result("play", choices=FOUR)).start().send(TimerFired("undo")).press("cancel")
    assert not car.did(effects.Undo | Record)
    assert car.view.page == "home"


def test_two_failures_bring_an_offer(car):
    assert car.say(CHATTER).view.page == "home"
    listed(car.say(result("play", "reject")), *FOUR)
    assert [row.icon for row in car.view.rows] == ["track", "album", "track", "browse"]
    assert car.send(Touched("row:4")).view.title == "Browse"


def test_a_success_between_failures_starts_the_count_again(car):
    assert car.say(CHATTER).say(result("next")).say(CHATTER).view.page == "home"


@pytest.mark.parametrize(
    ("intent", "slots", "effect"),
    [
        ("pause", {}, effects.SetPaused(True)),
        ("resume", {}, effects.SetPaused(False)),
        ("next", {}, effects.Skip(1)),
        ("previous", {}, effects.Seek(0)),
        ("seek", {"seconds": -30}, effects.Seek(-30, relative=True)),
        ("seek", {"to": 0}, effects.Seek(0)),
        ("shuffle", {"on": True}, effects.SetShuffle(True)),
        ("loop", {"mode": "one"}, effects.SetRepeat("one")),
        ("volume", {"step": -1}, SetVolume(40, False)),
        ("volume", {"mute": True}, SetVolume(50, True)),
    ],
)
def test_commands(car, intent, slots, effect):
    assert effect in car.say(result(intent, **slots)).effects
    assert effects.Chime("done") in car.effects


@pytest.mark.parametrize(
    ("before", "asked_for", "after"), [(50, 100, 70), (20, 50, 50), (0, 90, 50), (90, 10, 10)]
)
def test_one_spoken_command_raises_the_volume_by_a_bounded_step(before, asked_for, after):
    assert Driver(before).say(result("volume", level=asked_for)).view.volume == after


def test_a_client_sets_any_volume_in_silence(car):
    car.send(events.Commanded("volume", {"level": 100}))
    assert car.did(SetVolume | effects.Say | effects.Chime) == [SetVolume(100, False)]


def test_it_says_what_is_playing_and_says_it_again(car):
    assert car.say(result("whats_playing")).said == ["This is Creep by Radiohead"]
    assert car.say(result("repeat")).said == ["This is Creep by Radiohead"]


def test_help_gives_examples_from_the_library_that_can_be_tapped(car):
    listed(car.say(result("help")), ALBUM)
    assert car.view.rows[0].title == "Play the album Yellow Submarine by The Beatles"
    assert car.send(Touched("row:1")).did(Start)[0].choice == ALBUM


def test_a_row_of_the_queue_is_jumped_to_and_the_queue_is_kept(car):
    listed(car.say(result("show", page="queue")), SONG, LIVE)
    car.say(result("play", choices=(LIVE,)))
    assert car.did(Start | effects.Skip) == [effects.Skip(1)]


def test_the_buttons_reach_every_row_and_control(car):
    for page in ("playing", "browse", "home"):
        shown = car.send(Touched(page)).view
        every = {row.target for row in shown.rows} | set(shown.controls)
        assert {car.press("down").view.focus for _ in every} == every


def test_lists_are_short_and_typing_is_refused_while_moving():
    car = Driver(motion_source="socket").say(result("show", page="recent"))
    listed(car, replace(SONG, name="la " * 100), total=40)
    assert len(car.view.rows[0].title) <= 60
    starts = [car.send(Touched("page_down")).did(effects.Fetch)[0].start for _ in range(3)]
    assert starts == [4, 8, 0]
    assert (car.touch("page_up").view.part, car.view.parts) == (3, 3)
    assert not car.send(events.Typed("abba")).did(effects.Understand)
    assert car.send(events.MotionSensed(False), events.Typed("abba")).did(effects.Understand)


def test_a_silent_source_of_motion_counts_as_moving():
    car = Driver(motion_source="can")
    assert car.send(events.MotionSensed(False, "socket")).view.moving
    assert not car.send(events.MotionSensed(False, "can")).view.moving
    assert car.send(TimerFired("motion")).view.moving


def test_with_no_source_of_motion_the_setting_is_named():
    shown = Driver().send(events.MotionSensed(False, "none")).view
    assert shown.moving and "motion.source" in shown.hint
    assert Driver(motion_source="parked").view.can_type


def test_only_the_demo_has_a_switch_for_motion():
    assert Driver(demo=True).send(Touched("motion")).view.moving
    assert Driver().send(Touched("motion")).view.moving


def test_the_theme_follows_the_setting_then_the_sensor_then_the_clock():
    dusk = events.ClockRead(True)
    assert Driver().send(dusk).view.night
    assert not Driver().send(events.LightSensed(False), dusk).view.night
    assert not Driver(theme="day").send(events.LightSensed(True), dusk).view.night


def test_a_clients_audio_focus_outlasts_a_turn(car):
    assert car.send(events.AudioFocused(True)).effects == (Duck(True),)
    assert not car.say(SILENCE).did(Duck)
    assert car.send(events.AudioFocused(False)).effects == (Duck(False),)


def test_losing_the_microphone_ends_listening_until_it_is_back(car):
    car.press("talk").send(events.FaultChanged("microphone", "No microphone"))
    assert (car.view.faults, car.did(Duck)) == (("No microphone",), [Duck(False)])
    assert not car.press("talk").view.listening
    assert car.send(events.FaultChanged("microphone", "")).press("talk").view.listening


def test_braces_in_a_name_are_only_text():
    assert wording.announcement(replace(SONG, name="{0} {x}")).text.startswith("Playing {0} {x} by")


def test_music_that_is_asked_for_next_is_queued_if_a_song_is_under_way():
    wish = result("play", choices=(SONG,), queue=True)
    ended = replace(PLAYING, paused=True, position_s=0)
    for playing, queued in (None, False), (ended, False), (PLAYING, True):
        car = Driver().send(events.PlaybackChanged(playing)).say(wish)
        assert car.did(effects.Start)[0].queued == queued
    assert car.start().said == ["Next: Yellow Submarine by The Beatles"]
    assert car.view.page == "queue" and car.press("cancel").did(effects.Undo)

    car.say(result("play", "choose", FOUR, queue=True)).touch("row:2")
    assert car.did(effects.Start)[0].queued
