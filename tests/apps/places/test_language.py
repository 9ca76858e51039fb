from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.places.language import lsa, times
from commute.apps.places.language.numbers import digits
from commute.apps.places.language.parser import parse_example
from commute.apps.places.resolving.names import tempered
from commute.understand.decision import ACT
from lm.spoken import SpokenForms

SPOKEN = SpokenForms()
NOW = datetime(2024, 3, 5, 14, 10)  # a Tuesday


def said(text):
    return " ".join(SPOKEN.words(text))


@given(st.integers(1, 9999))
def test_a_house_number_comes_back_as_it_was_written(number):
    assert digits(said(str(number))) == str(number)


@pytest.mark.parametrize(
    ("text", "references"),
    [
        ("from here to these three cafés", [("here", "", 1), ("these", "café", 3)]),
        ("are both of these open", [("these", "", 2)]),
        ("is there a bus along this street", [("street", "", 1)]),
        ("work out the way to work", [("work", "", 1)]),
        ("the nearest gas station to Home Depot", [("kind", "petrol station", 1), ("name", "", 1)]),
        ("how much petrol to those hotels", [("these", "hotel", None)]),
    ],
)
def test_a_reference_has_a_form_a_kind_and_a_number(text, references):
    found = parse_example(text, SPOKEN).references
    assert [(r.form, r.kind, r.number) for r in found] == references


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("in 25 minutes", 25), ("in half an hour", 30), ("2 hours 10 minutes", 130), ("by 5", None),
     ("in 1.5 hours", 90), ("an hour and a half", 90), ("three quarters of an hour", 45)],
)  # fmt: skip
def test_lengths_of_time(text, minutes):
    assert times.duration(said(text)) == (minutes and timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("text", "moment"),
    [("by 5:30", "05 17:30"), ("at 9:05 am", "06 09:05"), ("by 17:00", "05 17:00"),
     ("by quarter to four", "05 15:45"), ("at nine on Friday", "08 09:00"),
     ("at 3 tomorrow", "06 15:00"), ("before midnight", "06 00:00"),
     ("by 7.30", "05 19:30"), ("at 9.15pm", "05 21:15"), ("by ten to five", "05 16:50"),
     ("at twenty five past three", "05 15:25"),
     ("less than twenty five minutes", None), ("by 99", None)],
)  # fmt: skip
def test_times_of_day(text, moment):
    found = times.moment(said(text), NOW)
    assert (found and f"{found:%d %H:%M}") == moment


@pytest.mark.parametrize(
    ("text", "day"),
    [("on the 21st", "03-21"), ("on the 2nd", "04-02"), ("on Friday the 3rd of May", "05-03"),
     ("on June 1st", "06-01"), ("on Christmas Eve", "12-24"), ("the second one", "")],
)  # fmt: skip
def test_dates(text, day):
    assert "".join(f"{each:%m-%d}" for each in times.days(said(text), NOW.date())) == day


def test_a_match_that_only_its_setting_makes_likely_is_offered_and_not_acted_on():
    assert tempered({"waterloohotel": 0.89})["waterloohotel"] < ACT
    assert tempered(sure := {"waterloohotel": 0.97}) == sure


def test_the_projection_is_the_papers_equations_worked_densely():
    chance = np.random.default_rng(0)
    inquiries = [list(map(str, chance.integers(25, size=chance.integers(2, 7)))) for _ in range(40)]
    goals = list(map(str, chance.integers(3, size=40)))
    terms = sorted(set().union(*inquiries))
    counts = np.array([[inquiry.count(term) for inquiry in inquiries] for term in terms])
    shares = counts / counts.sum(axis=1, keepdims=True)
    entropy = -(shares * np.log(np.where(counts, shares, 1))).sum(axis=1) / np.log(len(inquiries))
    g = (1 - entropy)[:, None] * counts / counts.sum(axis=0)
    u, s, _ = np.linalg.svd(g, full_matrices=False)
    u = u[:, : np.argmax(s.cumsum() >= lsa.RETAINED * s.sum()) + 1]
    h = np.array([[goal == name for goal in goals] for name in "012"])
    expected = h @ np.linalg.pinv(u.T @ g) @ u.T @ g

    projection = lsa.Projection.learn(inquiries, goals)
    found = [list(projection(inquiry).values()) for inquiry in inquiries]
    assert np.transpose(found) == pytest.approx(expected, abs=1e-6)
