from dataclasses import replace

import pytest

from commute.model.events import Pressed, Released, Touched, Typed
from tests.ui.screen.views import CHOICES, VIEWS
from ui.screen.console import MAX_DRAFT, Console

HOME = VIEWS["home"]


@pytest.fixture
def sent():
    return []


@pytest.fixture
def console(sent):
    console = Console(sent.append, {"spacebar": "talk", "f1": "talk", "enter": "select"})
    console.show(HOME)
    return console


def test_a_row_that_changes_under_the_finger_is_not_chosen(console, sent):
    console.touch_down(400, 120)
    console.show(CHOICES)
    console.touch_up(400, 120)
    assert sent == []


def test_the_typing_box_closes_when_the_car_moves_off(console, sent):
    console.type("abba")
    console.show(replace(HOME, moving=True, can_type=False))
    console.key_down("enter")
    assert sent == [Pressed("select")]


def test_a_held_enter_sends_the_text_and_selects_nothing(console, sent):
    console.type("abba")
    for _ in range(3):
        console.key_down("enter")
    console.key_up("enter")
    assert sent == [Typed("abba")]


def test_a_button_that_types_nothing_still_works_while_typing(console, sent):
    console.type("abba")
    console.key_down("f1")
    console.key_up("f1")
    assert sent == [Pressed("talk"), Released("talk")]


def test_a_draft_has_a_limit(console, sent):
    console.type("a" * 10_000)
    console.key_down("enter")
    assert sent == [Typed("a" * MAX_DRAFT)]


def test_a_finger_points_as_it_lands_and_chooses_nothing_when_it_lifts(console, sent):
    console.show(CHOICES)
    console.touch_down(400, 120)
    console.show(VIEWS["pointing"])  # the talk button was pressed with the finger on a row
    console.touch_up(400, 120)
    console.touch_down(400, 200)
    console.show(CHOICES)
    console.touch_up(400, 200)
    assert sent == [Touched("row:0"), Touched("row:1")]


def test_a_call_closes_the_typing_box(console, sent):
    console.type("abba")
    console.show(replace(VIEWS["ringing"], can_type=True))
    console.key_down("enter")
    assert sent == [Pressed("select")]
