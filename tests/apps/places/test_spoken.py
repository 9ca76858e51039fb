"""Synthetic speech through the real recogniser."""

import numpy as np
import pytest

from commute.model.audio import SAMPLE_RATE
from tests.apps.places.hand import circle, context
from tests.cabin import road_noise, spoken


@pytest.mark.parametrize(
    ("text", "strokes", "goal", "stops"),
    [
        ("Are these two open?", [circle((-95, 0), 60)], "opening_hours", 2),
        ("Take me to Crusten Crum.", [], "route", 1),
    ],
)
def test_speech_with_a_gesture_or_a_mumbled_name(town, text, strokes, goal, stops):
    speech = np.pad(spoken(text), SAMPLE_RATE // 4)
    result = town.ask(speech + road_noise(len(speech) / SAMPLE_RATE, 0.01), context(*strokes))
    assert (result.details["goal"], len(result.details["stops"])) == (goal, stops)
    assert result.choices[0].name in ("Bean There", "The Copper Kettle", "Crust and Crumb")
