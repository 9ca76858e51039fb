"""Requests about the demo's town, through the whole interpreter."""

import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute import Assistant
from commute.apps.places import demo
from commute.apps.places.answers.lines import leading_to
from commute.apps.places.app import Places
from commute.model.errors import CommuteError
from commute.model.map import Navigate, map_effects
from commute.model.result import Choice, Meaning
from commute.store.settings import Places as Preferences
from commute.store.settings import Settings
from commute.understand.request import Request
from tests.apps.places.hand import (
    BEAN,
    CENTRAL,
    CINEMA,
    HALT,
    HOSPITAL,
    HOTEL,
    KETTLE,
    LIBRARY,
    LUIGI,
    MARKET,
    MUSEUM,
    PHARMACY,
    circle,
    context,
    line,
    tap,
)  # fmt: skip
from tests.virtual_audio import wait_for

CAFES = circle((-95, 0), 60)


@pytest.mark.parametrize(
    ("text", "strokes", "goal", "words"),
    [
        ("what's this", [tap(LUIGI)], "find", "Luigi's, restaurant, near High Street"),
        ("where is the copper kettle", [], "find", "The Copper Kettle, café"),
        ("where am I", [], "find", "You are on High Street"),
        ("what's the phone number for Luigi's", [], "find", "+44 1632 960102"),
        ("take me here", [tap(MUSEUM)], "route", "to Millbrook Museum is 6"),
        ("when would I get to the hospital", [], "travel_time", "arrive at about 5:2"),
        ("how long is the walk to this", [tap(HOSPITAL)], "travel_time", "16 minutes on foot"),
        ("can I get there in ten minutes", [tap(HOTEL)], "time_constraint", "You can make it."),
        ("can I walk there in 5 minutes", [tap(HOSPITAL)], "time_constraint", "would not make it"),
        ("can I be at the library by 5:21 pm", [], "time_constraint", "at about 5:2"),
        ("will I get to Dog Ear Books before it closes", [], "time_constraint", "until 5:30 pm"),
        ("can I get to Millbrook Museum before it closes", [], "time_constraint", "would not"),
        ("is this open", [tap(KETTLE)], "opening_hours", "open until 6 pm"),
        ("is Bean There open", [], "opening_hours", "closed, and opens at 7 am tomorrow"),
        ("is this open", [tap((222, -90))], "opening_hours", "open until 1 am"),
        ("is Luigi's open on Monday", [], "opening_hours", "closed on Monday"),
        ("when is Luigi's open on Friday", [], "opening_hours", "noon to 2:30 pm and from 6 pm"),
        ("is Golden Lantern open on Friday", [], "opening_hours", "from 5 pm to 1 am on Friday"),
        ("will this be open at 8 pm", [tap(KETTLE)], "opening_hours", "At 8 pm today, The Copper"),
        ("is this open", [tap(CINEMA)], "opening_hours", "no opening hours for Regal Cinema"),
        ("which buses run along this street", [line((-500, 5), (-50, -4))], "bus", "Bus 1 runs"),
        ("which buses run along Elm Street", [], "bus", "no bus line along Elm Street"),
        ("what buses are there in this area", [circle((0, 0), 120)], "bus", "Buses 1 and 7"),
        ("is there a bus from here to the hospital", [], "bus", "short walk of both ends"),
        ("when is the next bus from here", [], "bus", "The map has no timetables."),
        ("where does the number 7 bus go", [], "bus", "from Quarry Road to Millbrook Central"),
        ("where's the nearest train station", [], "rail", "Lines through it: Valley Line"),
        ("is there a train from here to here", [line(CENTRAL, HALT)], "rail", "both of the"),
        ("what does it cost to drive to the hospital", [], "cost", "0.13 litres of fuel"),
        ("what would this cost", [line(HOTEL, (870, -420))], "cost", "toll of 2 EUR on Quarry"),
        ("how much is parking at Market Car Park", [], "cost", "costs 1.50 EUR/hour"),
        ("how much is the bus fare to the hospital", [], "cost", "The map has no fare"),
        ("should I walk or drive there", [tap(HOSPITAL)], "vehicle_choice", "on foot. Bus 1"),
        ("which is closer, Luigi's or the hospital", [], "travel_time", "to Luigi's and"),
        ("when would I reach Luigi's if I left at 8 pm", [], "travel_time", "at about 8 pm"),
        ("when must I leave to be at the hospital by 7.30", [], "time_constraint", "leave by 7:2"),
        ("is there a chemist open on Sunday", [], "opening_hours", "open all day on Sunday"),
        ("find a bakery that's open late", [], "find", "no bakery that is open at 9 pm"),
        ("is there free parking near here", [], "find", "no car park that is free"),
        ("does the number 7 bus run along High Street", [], "bus", "no bus 7 along High Street"),
        ("where can I catch a bus", [], "bus", "Market Cross, bus stop"),
        ("take me to the town centre", [], "route", "to Millbrook is"),
        ("how far is it to Meadow Halt", [], "travel_time", "to Meadow Halt station"),
        ("is the Copper Kettle open in an hour", [], "opening_hours", "At 6:20 pm today"),
        ("how far is it to the hospital and back", [], "travel_time", "and back is 2."),
        ("take me to 999 Elm Street", [], "route", "Number 999 is not on the map."),
        ("take me home", [], "route", "Home is not saved yet."),
    ],
)
def test_each_goal_has_a_real_answer(town, text, strokes, goal, words):
    result = town.ask(text, context(*strokes))
    assert (result.intent, result.decision, result.details["goal"]) == ("place", "act", goal)
    assert words in result.answer


@pytest.mark.parametrize(
    ("text", "strokes", "stops", "first_stop"),
    [
        ("how long from here to these two", [CAFES], "Bean|The Copper", 0),
        ("how long from here to these two", [tap(HOTEL), CAFES], "River|The Copper|Bean", 1),
        ("route to these two", [tap(MUSEUM), tap(MARKET)], "Millbrook Mu|Harvest", 0),
        ("how far from here to there", [line(MARKET, MUSEUM)], "Harvest|Millbrook Mu", 1),
        ("fastest route", [line(MARKET, MUSEUM, HOTEL)], "Harvest|Millbrook Mu|River", 1),
        ("are Bean There and the Copper Kettle open", [CAFES], "Bean|The Copper", 0),
        ("opening hours", [tap(LUIGI), tap(LIBRARY)], "Luigi|Millbrook Li", 0),
        ("is this restaurant open", [tap((85, -5))], "Luigi", 0),
        ("take me to this from Luigi's", [tap(HOTEL)], "Luigi|River", 1),
        ("take me to the hospital via this", [tap(MARKET)], "Harvest|Millbrook Ho", 0),
        ("take me to harvist market", [], "Harvest", 0),
        ("take me to 12 Elm Street", [], "12 Elm Street", 0),
        ("find the corner of Elm Street and Mill Lane", [], "Elm Street and Mill Lane", 0),
        ("is the Copper Kettle open at the moment", [], "The Copper", 0),
        ("how much would fuel be from here to here", [line(MARKET, HOTEL)], "Harvest|River", 1),
        ("are there trains near this", [tap(HOTEL)], "River", 0),
        ("Golden Lantern", [], "Golden", 0),
    ],
)
def test_references_and_gestures_give_the_stops_in_order(town, text, strokes, stops, first_stop):
    details = town.ask(text, context(*strokes)).details
    starts = stops.split("|")
    assert [stop[: len(s)] for stop, s in zip(details["stops"], starts, strict=True)] == starts
    assert details.get("first_stop", 0) == first_stop


def test_a_kind_lists_the_nearest_first_and_each_has_its_own_answer(town):
    result = town.ask("take me to a petrol station", context())
    near, far = (choice.details for choice in result.choices)
    assert result.decision == "choose"
    assert near["seconds"] < far["seconds"]
    assert near["answer"] == result.answer != far["answer"]
    assert town.ask("take me to the nearest petrol station", context()).decision == "act"


@pytest.mark.parametrize(
    ("text", "strokes", "late"),
    [
        ("find Wellway on Park Avenue", [], False),
        ("find a pharmacy near here", [tap((-400, 300))], False),
        ("find a pharmacy that's open", [], True),
    ],
)
def test_a_further_branch_can_be_asked_for(town, text, strokes, late):
    around = context(*strokes)
    around = replace(around, time=around.time.replace(hour=22)) if late else around
    assert town.ask(text, around).choices[0].details["number"] == "+44 1632 960106"


def test_a_place_is_called_only_after_a_confirmation(town):
    result = town.ask("call the Wellway on High Street", context())
    assert (result.intent, result.decision) == ("call", "confirm")
    assert result.choices[0].details["number"] == "+44 1632 960105"
    unlisted = town.ask("call this place", context(tap(CINEMA)))
    assert "no telephone number" in unlisted.answer


@pytest.mark.parametrize("text", ["redial", "call her back", "call Elm Street", "ring Reggie"])
def test_a_call_to_a_person_is_not_taken_for_one_to_a_place(town, text):
    assert not town.places.interpret(Request.typed(text, context()), [Meaning("call")])


def test_what_the_map_lacks_is_refused(town):
    result = town.ask("directions to the Eiffel Tower", context())
    assert (result.intent, result.decision) == ("place", "reject")
    assert town.ask("find a zoo", context()).answer == "The map has no zoo."
    assert "position is not known" in town.ask("take me to Luigi's", context(position=None)).answer
    assert "no way to" in town.ask("take me to Luigi's", context(position=(10, 10))).answer


@pytest.mark.parametrize(
    "text",
    [
        "take me to Millbrook Zoo",
        "take me to Church Street Station",
        "is slater hotel open",
        "is there a tannery around here",
    ],
)
def test_some_other_place_is_not_acted_on_for_one_that_is_absent(town, text):
    assert town.ask(text, context()).decision != "act"


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("is Luigi's open", "what about Monday", "Luigi's is closed on Monday"),
        ("is Luigi's open", "and Harvest Market?", "Harvest Market is open until 10 pm"),
        ("how long to the hospital", "and on foot?", "16 minutes on foot"),
    ],
)
def test_a_follow_up_may_leave_its_question_unsaid(town, first, second, words):
    assert words in town.ask(second, context().after(town.ask(first, context()))).answer


def test_a_toll_is_avoided_on_request(town):
    trip = context(line(HOTEL, (870, -420)))
    direct, avoiding = (
        town.ask(f"route from here to here {wish}", trip) for wish in ("", "avoiding tolls")
    )
    assert avoiding.details["metres"] > 1.5 * direct.details["metres"]
    assert "toll of 2 EUR" in town.ask("are there no tolls on this route", trip).answer


def test_a_line_is_found_by_where_it_ends(town):
    assert leading_to(town.places.guide.atlas, "bus", "a bus to quarry") == "Buses to Quarry: 7."


def test_a_missing_place_is_asked_for_and_the_goal_is_kept(town):
    asked = town.ask("is it open", context())
    assert (asked.decision, asked.question) == ("choose", "Which place?")
    assert town.ask("Luigi's", context().after(asked)).details["goal"] == "opening_hours"


def test_this_means_the_place_that_was_touched_or_last_found(town):
    touched = context(salient=(Choice("", "place", "Luigi's"),))
    assert town.ask("is this open", touched).details["stops"] == ["Luigi's"]
    found = town.ask("where is Harvest Market", context())
    assert "10 pm" in town.ask("when does it close", context().after(found)).answer


def test_go_leads_to_the_first_stop_ahead(town):
    shown = town.ask("fastest route", context(line(MARKET, MUSEUM, HOTEL)))
    assert not map_effects(shown.details)
    going = town.ask("start navigation", context().after(shown))
    assert map_effects(going.details) == [Navigate(tuple(shown.details["points"][1]))]


def test_while_moving_there_is_one_tap_and_no_drawing(town):
    assert town.ask("is this open", context(tap(LUIGI), moving=True)).decision == "act"
    for strokes in [CAFES], [tap(KETTLE), tap(BEAN)]:
        result = town.ask("are these open", context(*strokes, moving=True))
        assert "parked" in result.question
        assert not result.details["stops"]


def test_seven_stops_are_too_many(town):
    taps = map(tap, (KETTLE, BEAN, LUIGI, MARKET, MUSEUM, HOTEL, PHARMACY))
    assert "Six places" in town.ask("take me to these", context(*taps)).question


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("zoom in", "zoom_in"),
        ("zoom right out", "zoom_out"),
        ("move the map left", "west"),
        ("show the whole route", "overview"),
        ("centre the map on me", "car"),
        ("centre the map on Luigi's", "show"),
        ("clear the map", "clear"),
    ],
)
def test_map_commands(town, text, command):
    assert town.ask(text, context()).details["command"] == command


def test_home_is_saved_by_its_effect_and_not_by_asking(tmp_path):
    demo.install((assistant := Assistant(tmp_path)).home)
    saving = assistant.ask("save this as home", context(tap(HOTEL)))
    assert "not saved" in assistant.ask("take me home", context()).answer
    assistant.places.carry_out(*map_effects(saving.details))
    details = Assistant(tmp_path).ask("take me home", context()).details
    assert (details["stops"], details["points"]) == (["Home"], saving.details["points"])


def test_the_navigator_is_given_one_argument_and_no_shell(town, tmp_path):
    def places(*program):
        return Places(town.home, Settings(places=Preferences(navigator=program)), town.database)

    noted, order = tmp_path / "a; b", Navigate((51.5, -3.0))
    note = "import sys; print(sys.argv[2:], file=open(sys.argv[1], 'w'), flush=True)"
    assert places(sys.executable, "-c", note, str(noted)).carry_out(order)
    wait_for(lambda: noted.exists() and noted.read_text() == "['geo:51.500000,-3.000000']\n")
    assert not places().carry_out(order)
    with pytest.raises(CommuteError, match="Cannot start"):
        places(str(tmp_path / "missing")).carry_out(order)


def test_with_no_map_there_is_nothing(tmp_path):
    places, request = Assistant(tmp_path).places, Request.typed("take me to Luigi's", context())
    assert (places.interpret(request, []), places.named(request), places.centre) == ([], [], None)


@pytest.mark.parametrize("text", demo.REQUESTS)
def test_the_demos_requests_are_answered(town, text):
    result = town.ask(text, context())
    assert (result.intent, result.decision) == ("place", "act")


_PHRASES = (
    "take me to|how long|is|open|from|to|via|and|near|here|this|these two|these|this street|"
    "this route|Luigi's|a pharmacy|the station|Elm Street|twelve|by five|in ten minutes|bus|train|"
    "this area|cost|zoom|walk or drive|save as work|Zanzibar|hundred point"
)
_POINTS = st.tuples(st.integers(-900, 1200), st.integers(-700, 700))
_STROKES = st.one_of(
    st.builds(tap, _POINTS),
    st.builds(circle, _POINTS, st.integers(0, 600)),
    st.lists(_POINTS, min_size=2, max_size=5).map(lambda corners: line(*corners)),
)


@given(
    st.lists(st.sampled_from(_PHRASES.split("|")), min_size=1, max_size=7),
    st.lists(_STROKES, max_size=3),
    st.sampled_from([demo.CAR, None]),
)
def test_any_words_with_any_strokes_give_sound_meanings(town, phrases, strokes, car):
    request = Request.typed(" ".join(phrases), context(*strokes, position=car))
    meanings = town.places.interpret(request, [])
    assert sum(meaning.probability for meaning in meanings) < 1.001
    assert all(m.answer or m.question or m.details["command"] for m in meanings)
