from dataclasses import replace

import pytest

from commute.model import effects, events, phone
from commute.model.context import Message
from commute.model.events import Pressed
from commute.model.listing import Listing
from commute.model.phone import Call, CallChanged, Dial, SendMessage
from commute.model.result import Meaning
from commute.model.view import Card
from tests.dialog.driver import (
    ANNA,
    CHATTER,
    FOUR,
    FROM_MUM,
    LATE,
    MUM,
    PLAYING,
    SECRET,
    SILENCE,
    SONG,
    SOON,
    Driver,
    result,
)

REACHING = Dial | SendMessage | phone.RetryMessage
RINGING = CallChanged(Call("ringing", "555-0130", "Mum"))
TALKING = CallChanged(Call("active", "555-0130", "Mum"))
UNSENT = phone.Unsent(7, "555-0130", "Mum", "I'm running late.")


@pytest.fixture
def car():
    return Driver(motion_source="socket").send(events.PlaybackChanged(PLAYING))


@pytest.fixture
def calling(car):
    return car.say(result("call", "confirm", (MUM, ANNA)))


def test_a_call_is_offered_by_name_and_number(calling):
    assert calling.said == ["Call Mum, mobile?"] and not calling.did(REACHING)
    assert (calling.view.card.title, calling.view.card.subtitle) == ("Mum", "Mobile · 555-0130")


@pytest.mark.parametrize(
    "confirm",
    [
        lambda car: car.wait(1).touch("confirm"),
        lambda car: car.wait(1).press("select"),
        lambda car: car.hear_out().answer(result("yes")),
        lambda car: car.wait(14).say(result("yes")),
    ],
    ids=["touch", "button", "voice", "after a press"],
)
def test_confirming_twice_dials_once(calling, confirm):
    assert confirm(calling).did(REACHING) == [Dial("555-0130")]
    assert not confirm(calling).did(REACHING)


def test_a_result_that_says_act_is_still_confirmed_first(car):
    for meaning in result("call", "act", (MUM,)), result("message", "act", (LATE,)):
        assert car.say(meaning).view.page == "confirm" and not car.did(REACHING)


def test_a_confirmation_lapses_after_15_s_even_during_a_request(calling):
    assert calling.wait(14.9).press("talk").wait(0.2).view.page == "listening"
    assert not calling.answer(result("yes")).did(REACHING)
    assert calling.view.page == "home"


@pytest.mark.parametrize(
    "talk", [SILENCE, CHATTER, result("yes", "reject"), result("play", "reject")]
)
def test_unrelated_talk_confirms_nothing(calling, talk):
    assert calling.hear_out().answer(talk).effects == (effects.Duck(False),)
    assert calling.view.page == "confirm"


def test_a_doubtful_yes_confirms_nothing(calling):
    assert not calling.say(result("yes", "choose")).did(REACHING)


def test_a_confirmation_that_was_left_cannot_be_gone_back_to(calling):
    calling.say(result("show", page="contacts")).press("cancel")
    assert calling.view.page == "home"


def test_the_press_that_picks_a_row_cannot_confirm_it_however_long_it_repeats(car):
    car.say(result("call", "choose", (MUM, ANNA))).press("down").send(Pressed("select"))
    for delay in [0.66, *[0.04] * 100]:
        assert not car.wait(delay).send(Pressed("select")).did(REACHING)
    assert car.wait(1).press("select").did(REACHING) == [Dial("555-0136")]


def test_a_double_tap_neither_confirms_a_call_nor_ends_it(car):
    car.say(result("call", "choose", (MUM, ANNA))).touch("row:1").wait(0.3)
    assert not car.touch("confirm").did(REACHING)
    car.wait(1).touch("confirm").send(CallChanged(Call("dialling", "555-0130", "Mum")))
    assert not car.wait(0.3).press("select").did(phone.HangUp)
    assert car.press("cancel").did(phone.HangUp)


def test_a_row_of_a_mixed_list_does_what_its_own_meaning_says(car):
    meanings = Meaning("play", SONG), Meaning("message", MUM, question="What shall I say?")
    mixed = replace(result("play", "choose", (SONG, MUM, ANNA)), meanings=meanings)
    assert car.say(mixed).touch("row:1").did(effects.Start)[0].choice == SONG
    assert car.say(mixed).touch("row:2").hear_out().context().reply_to.sender == "Mum"
    assert car.say(mixed).touch("row:3").view.card.title == "Anna Lee"


def test_contacts_are_reached_and_called_by_touch_alone(car):
    (order,) = car.touch("phone", "row:1").did(effects.Fetch)
    assert order.source == "contacts"
    car.send(events.Listed(order.ticket, Listing(0, 2, (ANNA, MUM)))).touch("row:2")
    assert car.wait(1).touch("confirm").did(REACHING) == [Dial("555-0130")]


@pytest.mark.parametrize(
    ("respond", "order"),
    [
        (lambda car: car.press("select"), phone.Answer()),
        (lambda car: car.touch("answer"), phone.Answer()),
        (lambda car: car.hear_out().answer(result("yes")), phone.Answer()),
        (lambda car: car.say(result("answer")), phone.Answer()),
        (lambda car: car.press("cancel"), phone.HangUp()),
        (lambda car: car.touch("decline"), phone.HangUp()),
        (lambda car: car.hear_out().answer(result("no")), phone.HangUp()),
        (lambda car: car.say(result("decline")), phone.HangUp()),
    ],
)
def test_a_ringing_call_is_answered_or_declined(car, respond, order):
    assert car.send(RINGING).said == ["Call from Mum. Answer it?"]
    assert respond(car.wait(1)).did(phone.PhoneEffect) == [order]


def test_the_music_waits_for_a_call_and_the_page_comes_back(car):
    car.touch("browse")
    assert car.send(RINGING, TALKING).did(effects.Hold) == [effects.Hold(True)]
    assert not car.say(result("play", choices=FOUR)).did(effects.Start)
    assert not car.say(result("no")).did(phone.HangUp)
    assert car.wait(1).touch("mute_call").did(phone.PhoneEffect) == [phone.MuteCall(True)]
    assert car.send(CallChanged(None)).did(effects.Hold | effects.Transport) == [
        effects.Hold(False)
    ]
    assert car.view.page == "browse"


def test_a_second_call_does_not_take_a_yes_that_is_meant_for_the_first(car):
    car.send(TALKING, CallChanged(Call("ringing", "5550136")))
    assert car.said == ["5 5 5, 0 1 3 6 is calling too"]
    assert not car.hear_out().view.listening


def test_a_message_is_announced_by_its_sender_and_read_only_when_asked(car):
    assert car.send(FROM_MUM).said == ["Message from Mum. Read it?"]
    assert not car.hear_out().answer(result("play", choices=FOUR)).did(effects.Start | effects.Say)
    assert car.press("select").said == [f"Mum says: {SECRET}"]
    assert SECRET not in repr(car.view) + repr(car.say(result("repeat")).view)
    assert car.send(events.MotionSensed(False)).view.card.body == SECRET


def test_a_message_waits_until_the_driver_is_free(calling):
    assert not calling.send(FROM_MUM).said and calling.view.page == "confirm"
    assert calling.press("cancel").wait(3).said == ["Message from Mum. Read it?"]
    calling.wait(16).touch("phone")
    assert calling.view.rows[1].subtitle == "1 new"


def test_a_message_does_not_cut_off_what_is_being_said(car):
    assert not car.say(result("whats_playing")).send(FROM_MUM).did(effects.Interrupt)
    assert car.hear_out().wait(3).view.page == "message"


def test_a_reply_is_chosen_read_back_and_sent_and_its_words_leave_the_screen(car):
    car.send(FROM_MUM).say(result("read_message")).press("talk")
    assert car.context().reply_to == Message("Mum", SECRET, "555-0130")
    car.answer(replace(result("message", "choose", (SOON, LATE)), heard="running late")).hear_out()
    assert car.context().reply_to is None  # "the second one" is no reply
    assert car.answer(result("select", row=2)).said == ["To Mum: I'm running late. Send it?"]
    (order,) = car.hear_out().answer(result("yes")).did(REACHING)
    assert (order.number, order.text) == ("555-0130", "I'm running late.")
    assert "late" not in repr(car.view) + repr(car.press("cancel").view)


def test_replies_that_nobody_picks_leave_the_screen(car):
    car.say(replace(result("message", "choose", (SOON, LATE)), heard="running late"))
    assert "late" not in repr(car.wait(31).view)


def test_a_reply_by_buttons_alone(car):
    car.send(FROM_MUM).press("select", "select", "down", "select").wait(1).press("select")
    assert [order.text for order in car.did(REACHING)] == ["On my way."]


def test_a_failed_send_is_announced_and_sent_again_only_when_confirmed(car):
    car.send(phone.UnsentChanged((UNSENT,)), phone.SendFailed(UNSENT, "No signal"))
    assert car.said == ["Your message to Mum. Not sent: No signal. Send it again?"]
    assert not car.wait(20).did(REACHING)
    assert not car.say(result("retry_message")).did(REACHING)
    assert car.say(result("yes")).did(REACHING) == [phone.RetryMessage(7)]
    car.wait(1).touch("phone", "row:2", "row:1").wait(1)
    assert car.touch("discard").did(phone.PhoneEffect) == [phone.DiscardMessage(7)]


def test_a_send_that_may_have_gone_is_not_called_unsent(car):
    car.send(phone.SendFailed(replace(UNSENT, uncertain=True), "The phone left"))
    assert car.view.card.subtitle == "May not have been sent: The phone left"


def test_only_the_demo_can_make_its_phone_ring(car):
    assert len(car.touch("phone").view.rows) == 2
    demo = Driver(demo=True).touch("phone", "row:3", "row:4")
    assert demo.did(phone.PhoneEffect) == [phone.PretendCall(), phone.PretendMessage()]


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        ("+12025550143", "+1 202-555-0143"),
        ("+447700900123", "+44 7700 900123"),
        ("2025550143", "202 555 0143"),
        ("5550143", "555 0143"),
        ("+9991234567", "+999 123 4567"),  # no country has this code
        ("(202) 555-0143", "(202) 555-0143"),
        ("112", "112"),
    ],
)
def test_a_number_is_spaced_on_the_screen_and_dialled_as_it_came(car, number, shown):
    assert car.send(CallChanged(Call("ringing", number))).view.card.title == shown
    assert car.send(CallChanged(Call("ringing", number, "Zoë"))).view.card.subtitle == shown
    car.send(CallChanged(None), phone.MessageArrived(number, "", "Ring me")).hear_out()
    assert car.wait(5).view.card.title == shown
    assert car.touch("call_back").view.card == Card("call", shown)
    assert car.wait(1).touch("confirm").did(Dial) == [Dial(number)]


def test_a_press_meant_for_a_list_does_not_answer_a_call_that_has_just_come(car):
    assert not car.touch("browse").send(RINGING).press("select").did(phone.Answer)
    assert car.wait(1).press("select").did(phone.Answer)


def test_a_message_waits_while_the_driver_works_through_a_list(car):
    car.touch("browse").send(FROM_MUM)
    for _ in range(5):
        assert car.wait(3).press("down").view.page == "browse"
    assert car.wait(5).view.page == "message"


def test_a_call_that_ends_a_confirmation_says_that_the_message_has_not_gone(car):
    car.say(result("message", "confirm", (LATE,))).send(RINGING)
    assert car.view.notice == "Your message to Mum has not been sent"
