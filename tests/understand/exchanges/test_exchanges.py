import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.model.audio import SAMPLE_RATE
from commute.store.database import Database
from commute.understand.exchanges import Exchanges, Turn, experience
from commute.understand.exchanges.prosody import prosody
from commute.understand.exchanges.space import Moments, Space
from commute.understand.exchanges.turn import OUTCOMES

QUARREL = [
    ("play Joni Mitchell", "choose"),
    ("no, Joni Mitchell", "reject"),
    ("no, you have got it wrong again", "choose"),
]


def follow(exchanges, turns, start=0):
    return [exchanges.judge(Turn(*turn, start + 5 * n)) for n, turn in enumerate(turns)]


def voice(hertz, level=0.1):
    seconds = np.arange(SAMPLE_RATE) / SAMPLE_RATE
    harmonics = (np.sin(2 * np.pi * n * hertz * seconds) / n for n in range(1, 12))
    return (level * sum(harmonics)).astype(np.float32)


def test_a_call_is_pending_until_it_is_confirmed():
    judged = follow(Exchanges(), [("call Ines", "confirm"), ("yes", "act")])
    assert [(j.exchange, j.turns, j.outcome) for j in judged] == [
        (1, 1, "pending"),
        (1, 2, "succeeded"),
    ]


def test_a_quarrel_is_failing():
    first, _, last = follow(Exchanges(), QUARREL)
    assert not first.is_failing
    assert last.is_failing and (last.exchange, last.turns) == (1, 3)


@pytest.mark.parametrize("decision", ["act", "choose", "confirm", "reject"])
@pytest.mark.parametrize("text", ["ring Theo at work", "where is the nearest bakery", "play Bach"])
def test_a_fresh_request_is_not_blamed_for_the_quarrel_before_it(text, decision):
    last = follow(Exchanges(), [*QUARREL, (text, decision)])[-1]
    assert (last.exchange, last.turns, last.is_failing) == (2, 1, False)


@given(st.text(max_size=300), st.sampled_from(["act", "choose", "confirm", "reject"]))
def test_no_first_turn_is_failing(text, decision):
    assert not Exchanges().judge(Turn(text, decision, 0, voice(200, 0.5))).is_failing


def test_a_long_silence_or_a_recorded_outcome_ends_an_exchange():
    exchanges = Exchanges()
    follow(exchanges, QUARREL)
    assert follow(exchanges, QUARREL[2:], start=200)[0].exchange == 2
    exchanges.record("failed")
    assert follow(exchanges, QUARREL[2:], start=201)[0].exchange == 3


def test_it_learns_this_drivers_ways_and_keeps_only_bounded_sums(tmp_path, monkeypatch):
    habit = [("play Joni Mitchell", "choose"), ("Joni Mitchell", "choose")]
    database = Database(tmp_path / "commute.db")
    exchanges = Exchanges(database=database)
    exchanges.record("failed")
    assert database.recall(experience.KEY) is None
    assert not follow(Exchanges(), habit)[-1].is_failing

    monkeypatch.setattr(experience, "MEMORY", 250)
    for number in range(150):
        follow(exchanges, habit, start=100 * number)
        exchanges.record("failed")
    stored = database.recall(experience.KEY)

    assert follow(Exchanges(database=database), habit)[-1].is_failing
    assert sum(stored["words"][0]) < 250
    assert "joni" not in json.dumps(stored).lower()

    database.remember(experience.KEY, stored | {"version": [0, "another model"]})
    assert not follow(Exchanges(database=database), habit)[-1].is_failing


def test_prosody_follows_power_and_pitch():
    calm, cross = (prosody(clip).reshape(4, -1)[2] for clip in (voice(120), voice(180, 0.2)))
    assert np.exp([calm[1], cross[1]]) == pytest.approx([120, 180], rel=0.03)
    assert cross[0] > calm[0] + np.log(4)


@pytest.mark.parametrize("clip", [np.zeros(0), np.zeros(9000), np.full(9000, np.nan)])
def test_a_clip_with_nothing_in_it_has_no_prosody(clip):
    assert prosody(clip.astype(np.float32)) is None


@given(st.integers(0, 1000))
def test_distances_are_the_papers_with_the_magnitude_of_its_weights(seed):
    chance = np.random.default_rng(seed)
    labels = np.arange(60) % 3
    rows = chance.normal(size=(60, 5)) + 3 * chance.normal(size=(3, 5))[labels]
    outcomes = [OUTCOMES[label] for label in labels]
    halves = Moments.of(rows[:25], outcomes[:25]).plus(Moments.of(rows[25:], outcomes[25:]))

    normalised = (rows - rows.mean(axis=0)) / rows.std(axis=0)
    projected = normalised @ np.linalg.svd(normalised).Vh.T
    expected = []
    for label in range(3):
        centroid = projected[labels == label].mean(axis=0)
        weights = np.abs(centroid) / np.abs(centroid).max()
        weights[weights <= 0.1] = 0
        expected.append(
            weights @ (centroid - projected[0]) ** 2 / (weights @ projected.var(axis=0))
        )
    assert Space(halves).distances(rows[0]) == pytest.approx(np.sqrt(expected))
