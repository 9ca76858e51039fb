import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.places.pointing.gestures import Gesture
from tests.apps.places.hand import line, stroke


@given(st.floats(30, 400), st.floats(0.35, 1), st.floats(0.87, 2), st.floats(0, 7), st.booleans())
def test_an_ellipse_is_a_circle_though_open_or_overdrawn(radius, flatness, laps, start, backward):
    angles = start + np.linspace(0, 2 * np.pi * laps, 60) * (-1 if backward else 1)
    points = radius * np.column_stack([np.cos(angles), flatness * np.sin(angles)])
    tremor = np.random.default_rng(0).normal(0, radius / 60, points.shape)
    assert Gesture.of(stroke(points + tremor)).kind == "circle"


@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (300, 10)],
        [(0, 0), (30, 300), (60, 0)],
        [(0, 0), (0, 300), (300, 300), (300, 0)],
        [(0, 0), (200, 300), (400, 0), (60, 0)],
        [(0, 0), (300, 0), (0, 200), (300, 200)],
    ],
)
def test_a_stroke_keeps_its_ends_and_turns(corners):
    gesture = Gesture.of(line(*corners))
    assert (gesture.kind, len(gesture.corners(0.03))) == ("stroke", len(corners))


@pytest.mark.parametrize(
    "points", [[(0, 0)], [(0, 0)] * 30, [(0, 0), (3, 4)] * 9, [(0, 0), (25, 0)]]
)
def test_a_still_finger_or_a_flick_is_a_point(points):
    assert Gesture.of(stroke(points)).kind == "point"
