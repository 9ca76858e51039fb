from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.calls.dialling import numbers_in
from commute.model.context import Context
from commute.understand.request import Request
from lm.spoken.numbers import one_by_one


def typed(text):
    return next((d for d, p in numbers_in(Request.typed(text, Context())).items() if p > 0.5), None)


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("dial (202) 555-0147, please", "2025550147"),
        ("ring oh one six three two nine six oh nine double four", "01632960944"),
        ("call triple five oh one double 2", "5550122"),
        ("call one eight hundred five five five one two one two", "18005551212"),
        ("call five five five one thousand", "5551000"),
        ("call five five five three hundred and twelve", "555312"),
        ("call five fifty-five, twenty-one forty", "5552140"),
        ("call plus four four seven seven double oh nine hundred 123", "+447700900123"),
        ("call +44 (0)20 7946 0018", "+442079460018"),
        ("dial star eight six", "*86"),
        ("make a call to 555 0123 for me", "5550123"),
        ("call 555 oh one to three", "5550123"),
        ("call five five five oh one two for", "5550124"),
        ("oh call 555 0123", "5550123"),
        ("oh five five five oh one two three", "05550123"),
        ("call 911", "911"),
        ("two six eight four four one eight", "2684418"),
        ("1999", None),
        ("call one", None),
        ("call room 101", None),
        ("call 555 banana 0123", None),
        ("call 555 0123 double", None),
        ("call " + "6" * 21, None),
        ("the mortgage balance is 2500000", None),
    ],
)
def test_ways_of_giving_a_number(text, digits):
    assert typed(text) == digits


@given(st.from_regex(r"[0-9]{3,15}", fullmatch=True), st.sampled_from(["oh", "zero"]))
def test_any_number_read_out_comes_back(digits, zero):
    assert typed(f"call {' '.join(one_by_one(digits, zero))}") == digits


@dataclass
class Scripted:
    """A clip whose search missed the spelling that fits it best."""

    hypotheses: list
    truth: str
    no_speech = 0.0

    def more_hypotheses(self):
        return self.hypotheses

    def score(self, texts):
        return [
            0.0 if text == self.truth else dict(self.hypotheses).get(text, -20) for text in texts
        ]


@pytest.mark.parametrize(
    ("heard", "digits"),
    [
        ([("call 555 0129", -3), ("call 555 0125", -3.5)], "5550125"),
        ([("call 55 0123", -1)], "5550123"),
    ],
    ids=["a close rival", "a lost repeat"],
)
def test_the_audio_decides(heard, digits):
    hearing = Scripted(heard, f"call {' '.join(one_by_one(digits))}")
    assert next(iter(numbers_in(Request.heard(hearing, Context())))) == digits
