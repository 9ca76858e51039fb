from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.dialog import leaves
from commute.model import events
from commute.model.map import Drawn, Located, Navigate, SavePlace
from tests.dialog.driver import CAFE, MUM, MUSEUM, SONG, TYRES, Driver, result

TAP = ((51.01, 0.0, 0.0),)
LINE = (*TAP, (51.02, 0.0, 0.5))


def answered(**details):
    return replace(result("place"), answer="It is near.", details={**CAFE.details, **details})


@pytest.fixture
def car():
    return Driver(demo=True).send(events.MapChanged((51.0, 0.0)), Located(51.0, 0.0))


def test_a_passage_is_read_when_parked_and_only_heard_when_moving(car):
    assert car.say(result("manual", choices=(TYRES,))).said == [f"{TYRES.name}. Stop."]
    parts = [car.view.passage.text, car.touch("page_down").view.passage.text]
    assert " ".join(parts).split() == TYRES.details["text"].split()
    moving = car.send(events.Pictured(TYRES.key, "12.png")).touch("motion").view
    assert "jack" not in repr(moving) and "12.png" not in repr(moving)
    assert (moving.card.title, moving.card.subtitle) == ("Changing a tyre", "Park to read page 12")
    assert car.touch("motion", "picture").view.passage.pictured


@given(st.lists(st.lists(st.text("abW-", min_size=1, max_size=20)).map(" ".join)).map("\n".join))
def test_no_word_of_a_passage_is_lost_between_screenfuls(text):
    assert " ".join(leaves.split(text)).split() == text.split()


def test_places_are_listed_beside_their_markers_and_a_pick_is_answered(car):
    shown = car.say(result("place", "choose", (CAFE, MUSEUM))).view
    assert [m.name for m in shown.map.markers] == [row.title for row in shown.rows]
    assert car.touch("row:2").said == ["The Museum is near."] == [car.view.answer]
    assert not car.did(Navigate)
    assert car.press("select").did(Navigate) == [Navigate((51.02, 0.0))]


def test_an_unlikely_row_from_another_app_is_left_off_the_list(car):
    choices = CAFE, replace(MUM, probability=0.1), MUSEUM, replace(SONG, probability=0.001)
    shown = car.say(result("place", "choose", choices)).view
    assert [row.icon for row in shown.rows] == ["place", "contact", "place"]
    assert [marker.number for marker in shown.map.markers] == [1, 3]


def test_saying_go_or_saving_home_is_carried_out(car):
    assert car.say(answered(go=True)).did(Navigate) == [Navigate((51.01, 0.0))]
    assert car.say(answered(save="home")).did(SavePlace)[0].saved == "home"


def test_a_map_command_keeps_the_list(car):
    before = car.say(result("place", "choose", (CAFE, MUSEUM))).view
    after = car.say(replace(result("place"), details={"command": "zoom_out"})).view
    assert (after.rows, after.map.camera.span_m) == (before.rows, 2 * before.map.camera.span_m)


def test_strokes_before_and_during_speech_belong_to_that_request_alone(car):
    car.touch("map").send(Drawn(TAP)).press("talk").send(Drawn(LINE))
    assert (car.context().strokes, car.context().position) == ((TAP, LINE), (51.0, 0.0))
    assert car.view.behind == "map"
    assert car.answer(answered()).press("talk").context().strokes == ()


def test_while_moving_there_is_one_tap_and_no_drawing(car):
    car.touch("map", "motion").send(Drawn(TAP), Drawn(TAP), Drawn(LINE)).press("talk")
    assert car.context().strokes == (TAP,) and "map:draw" not in car.view.controls


@pytest.mark.parametrize("event", [Located(91, 0), Located(0, float("nan")), Drawn(())])
def test_a_place_that_is_not_on_earth_is_ignored(car, event):
    assert car.state == car.send(event).state


def test_with_no_map_its_page_says_how_to_add_one():
    assert "commute add map" in Driver().touch("map").view.hint
