import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commute.model.errors import CommuteError
from commute.model.events import Commanded, Input, Listed, Sought, Understood
from commute.model.listing import Listing
from commute.model.map import Camera, Drawn, Located, Looked
from commute.model.result import Choice, Result
from commute.runtime.plain import encode, write_event
from tests.ui.screen.views import VIEWS
from ui.control.messages import decode, read_event

SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=5)
KEYS = st.sampled_from(["button", "target", "text", "intent", "slots", "position_s", "taken"])
TYPES = st.sampled_from(["pressed", "said", "commanded", "sought", "audio_focused", "prepared"])
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))
NUMBER = st.floats(-90, 90)
WITH_NUMBERS = {
    Sought: st.builds(Sought, NUMBER),
    Located: st.builds(Located, NUMBER, NUMBER),
    Drawn: st.builds(Drawn, st.lists(st.tuples(NUMBER, NUMBER, NUMBER), max_size=9).map(tuple)),
    Looked: st.builds(Looked, st.builds(Camera, st.tuples(NUMBER, NUMBER), NUMBER)),
}


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.one_of(*(WITH_NUMBERS.get(kind, st.builds(kind)) for kind in get_args(Input))))
def test_an_event_survives_the_journey(event):
    assert read_event(decode(encode(write_event(event)))) == event


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TYPES, st.dictionaries(KEYS, VALUES, max_size=2))
def test_anything_else_is_an_event_or_a_clear_error(kind, fields):
    try:
        assert isinstance(read_event({"type": kind, **fields}), Input)
    except CommuteError as error:
        assert str(error).endswith(".")


def test_slots_keep_their_types():
    slots = {"on": True, "level": 1, "mode": "1"}
    event = read_event({"type": "commanded", "intent": "x", "slots": slots})
    assert event == Commanded("x", slots)
    assert [type(slot) for slot in event.slots.values()] == [bool, int, str]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"type": "understood", "turn": 1}, "one of: pressed"),
        ({"type": "pressed", "button": "horn"}, 'Bad "button"'),
        ({"type": "pressed"}, 'Bad "button"'),
        ({"type": "said", "text": "a", "txet": "b"}, 'no field "txet"'),
        ({"type": "motion_sensed", "moving": "no"}, 'Bad "moving"'),
        ({"type": "said", "text": "a" * 5000}, "at most 4096"),
        ({"type": "commanded", "intent": "seek", "slots": {"to": 10**400}}, "at most"),
        ({"type": "sought", "position_s": float("inf")}, "at most"),
        ("pressed", "is an object"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(body, cause):
    with pytest.raises(CommuteError, match=cause):
        read_event(body)


@pytest.mark.parametrize("text", ["", "[1]", '{"a": NaN}', "[" * 100_000, b"\xff"], ids=len)
def test_what_is_not_a_json_object_is_refused(text):
    with pytest.raises(CommuteError, match="JSON"):
        decode(text)


def test_views_and_reports_are_plain_json():
    choice = Choice("key", "track", "Help!", "The Beatles", matched=frozenset({"Help!"}))
    understood = write_event(Understood(1, Result("help", "play", "act", (choice,))))
    assert json.loads(encode(understood))["result"]["choices"][0]["name"] == "Help!"
    listed = write_event(Listed(1, Listing(choices=(choice,))))
    assert json.loads(encode(listed))["listing"]["choices"][0]["matched"] == ["Help!"]
    assert json.loads(encode({"view": VIEWS["queue"]}))["view"]["playing"]["title"] == "Hey Jude"
