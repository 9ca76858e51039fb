from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.model.errors import CommuteError
from commute.store.home import Home
from simulator.cabin import furnish
from simulator.course import lay_signs
from simulator.plan import balanced_square, plan
from simulator.protocol import Driving, Task, read_protocol
from simulator.study import PROTOCOL, Study
from simulator.tasks import conveys, errors
from tests.simulator.studies import MANUAL, TASKS, VOICE, study_in
from tests.ui.docs import examples

REPLY = {"message": "When?", "reply": "In ten minutes", "means": ["ten|10", "minutes"]}


@pytest.mark.parametrize("size", range(1, 9))
def test_each_condition_has_each_place_and_each_forerunner_equally_often(size):
    square = balanced_square(size)
    places = Counter(pair for row in square for pair in enumerate(row))
    neighbours = Counter(pair for row in square for pair in pairwise(row))
    assert (len(places), len(neighbours)) == (size * size, size * (size - 1))
    assert len({*places.values(), *neighbours.values()}) == 1


def test_a_plan_has_practice_baselines_and_a_questionnaire_after_each_condition(tmp_path):
    extras = {"practice_s": 30, "baselines": 2, "workload": True, "trials": 2}
    protocol = study_in(tmp_path, conditions=[VOICE, MANUAL], **extras).protocol
    first, second = plan(protocol, "P01"), plan(protocol, "P02")
    block = ["practice", "trial", "trial", "workload"]
    assert [step.kind for step in first] == ["practice", "baseline", *block, *block, "baseline"]
    assert (first[2].group, first[6].group) == (second[6].group, second[2].group)
    assert first == plan(protocol, "P01")


@pytest.mark.parametrize("name", ["Maria", "MARIA1", "../P01", "P01\n", ""])
def test_a_participant_has_a_code_and_not_a_name(tmp_path, name):
    with pytest.raises(CommuteError, match="a code such as P01"):
        plan(study_in(tmp_path).protocol, name)


@given(st.integers())
def test_the_road_asks_for_each_of_the_six_changes_three_times(seed):
    signs = lay_signs(Driving(), Random(seed))
    changes = Counter(pairwise([0, *(sign.lane for sign in signs)]))
    assert sorted(changes.values()) == [3] * 6
    assert all(130 <= b.distance_m - a.distance_m <= 170.1 for a, b in pairwise(signs))


@given(st.floats(0, 1), st.integers())
def test_the_error_rate_is_kept_to_within_one_request(rate, seed):
    assert sum(islice(errors(rate, Random(seed)), 50)) == pytest.approx(50 * rate, abs=1)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("in ten minutes!", True),
        ("Give me 10 minutes.", True),
        ("In 100 minutes", False),
        ("", False),
    ],
)
def test_a_reply_is_right_if_it_has_the_words_that_matter(text, right):
    assert conveys(Task(**REPLY), text) == right


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"trails": 2}, "trails: there is no such key"),
        ({"version": 2}, "version: Input should be 1"),
        ({"conditions": [VOICE, VOICE]}, "a name of its own"),
        ({"conditions": [VOICE, {"name": "b", "error_rate": 50}]}, "conditions.2.error_rate"),
        ({"conditions": [{"name": "b", "error_rate": 0.5}], "tasks": TASKS[:1]}, "two tasks"),
        ({"conditions": [MANUAL], "tasks": [REPLY]}, "voice = false"),
        ({"tasks": [{"reply": "Yes"}]}, "tasks.1: a task has either"),
        ({"driving": {"task": "external"}}, "need each other"),
        ({"driving": {"task": "standing"}}, "tasks_per_trial"),
        ({"driving": {"length_m": float("nan")}}, "driving.length_m"),
    ],
)
def test_a_bad_protocol_is_refused_with_its_key(tmp_path, changes, cause):
    with pytest.raises(CommuteError, match=cause):
        study_in(tmp_path, **changes)


def test_the_guides_protocol_is_accepted_as_notepad_saves_it(tmp_path):
    text = "\n".join(examples("studies.md", "toml")[:1])
    (tmp_path / PROTOCOL).write_text(text, "utf-16", newline="\r\n")
    assert len(read_protocol(tmp_path / PROTOCOL).conditions) == 2


def test_a_new_study_does_not_replace_another(tmp_path):
    study_in(tmp_path)
    with pytest.raises(CommuteError, match="already holds another study"):
        Study.create(tmp_path, "voice-vs-manual")


def test_the_studys_unit_has_its_own_music_and_only_the_researchers_devices(tmp_path):
    (tmp_path / "songs.csv").write_text("title,artist\nHey Jude,The Beatles\n")
    own = Home.at(tmp_path / "own")
    own.settings.write_text('[screen]\ntheme = "night"\n[motion]\nsource = "parked"\n', "utf-16")
    study = study_in(tmp_path, music=["songs.csv"], tasks=TASKS[:1])
    settings = furnish(study, tmp_path / "unit", own).settings
    assert (settings.screen.theme, settings.motion.source) == ("night", "socket")
    assert not settings.music.drives
    with pytest.raises(CommuteError, match=r"Rock the Casbah.* lacks"):
        furnish(study_in(tmp_path, music=["songs.csv"]), tmp_path / "unit", own)
