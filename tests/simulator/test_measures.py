"""The measures that need more than a log, on drives whose answers are known."""

import math
from random import Random

import numpy as np
import pytest
from pytest import approx

from commute.model.errors import CommuteError
from simulator.course import Line, basic_path, lay_signs
from simulator.measures.glances import read_gaze
from simulator.measures.lane_change import adaptive_path, lane_keeping
from simulator.measures.log import Log, mean_deviation
from simulator.measures.responses import response_times
from simulator.measures.tasks import glance_measures, on_trackers_clock, shutter_open_s, task_rows
from simulator.protocol import Analysis, Driving
from simulator.report.criteria import verdicts
from tests.simulator.studies import study_in

DRIVING = Driving()
BASIC, SIGNS = basic_path(DRIVING), lay_signs(DRIVING, Random(1))
SPEED = 3000 / 180
EVEN = np.arange(0, 180, 0.02)
CLOCKS = pytest.mark.parametrize(
    "times",
    [EVEN, np.sort(np.random.default_rng(0).uniform(0, 180, 9000)), EVEN[(EVEN < 2) | (EVEN > 8)]],
    ids=["even", "uneven", "gap"],
)


def along(path, times, weave_m=0.0):
    lateral = path.along(SIGNS, SPEED * times) + weave_m * np.sin(2 * np.pi * times)
    speed = np.full_like(times, SPEED)
    return Log(
        {"time_s": times, "distance_m": SPEED * times, "speed_mps": speed, "lateral_m": lateral}
    )


@CLOCKS
def test_mdev_of_late_changes_is_their_area_over_the_length_of_the_road(times):
    log = along(BASIC._replace(start_m=BASIC.start_m - 20), times)
    lanes_crossed = 3 * (4 * 1 + 2 * 2)
    length_m = SPEED * log.signal(times).covered_s
    expected = 20 * 3.85 * lanes_crossed / length_m
    assert mean_deviation(log, BASIC.along(SIGNS, log["distance_m"])) == approx(expected, rel=0.002)


@CLOCKS
def test_the_adaptive_path_is_the_drivers_own_and_leaves_only_their_weaving(times):
    own = Line(22, 41, -3.6, 0.2, 4.0)
    log = along(own, times, weave_m=0.2)
    fitted = adaptive_path([(log, SIGNS)], BASIC, DRIVING.sign_spacing_m)
    assert fitted == approx(own, abs=0.15)
    found = mean_deviation(log, fitted.along(SIGNS, log["distance_m"]))
    assert found == approx(0.2 * 2 / math.pi, rel=0.01)


@CLOCKS
def test_lane_keeping_leaves_the_changes_out(times):
    log = along(BASIC._replace(start_m=15, length_m=50), times, weave_m=0.2)
    assert lane_keeping((log, SIGNS), BASIC, 40) == approx(0.2 / math.sqrt(2), rel=0.01)


def test_a_hit_is_a_first_press_within_the_window():
    presses = [0.5, 4.05, 4.6, 8.1, 14.5, 18.6, 24.3]
    found = response_times([0, 4, 8, 12, 16, 20, 24], presses, (0.1, 2.5), end_s=25)
    assert found == approx({0: 0.5, 4: None, 8: 0.1, 12: 2.5, 16: None, 20: None})


def test_the_shutter_is_open_for_half_of_each_whole_cycle():
    flips = [{"t": 10 + 1.5 * n, "type": "shutter", "shut": n % 2 == 1} for n in range(1, 5)]
    task = [{"t": 10, "type": "task_started"}, *flips, {"t": 17, "type": "task_ended"}]
    assert shutter_open_s(task) == approx(1.5 + 1.5 + 1)


def test_each_tasks_exchange_is_judged_from_its_turns(tmp_path):
    def task(start, *turns):
        results = ({"heard": heard, "decision": decision} for heard, decision in turns)
        return [
            {"t": start, "type": "task_started", "task": 1},
            *(
                {"t": start + 4 * n, "type": "event", "event": {"type": "understood", "result": r}}
                for n, r in enumerate(results, 1)
            ),
            {"t": start + 20, "type": "task_ended", "outcome": "timed_out"},
        ]

    wrong = (
        ("play hey jude", "reject"),
        ("no I said hey jude", "reject"),
        ("that's wrong", "reject"),
    )
    records = [*task(0, *wrong), *task(21, ("play hey jude", "act")), *task(42, ("", "reject"))]
    protocol = study_in(tmp_path).protocol
    bad, good, silent = task_rows(records, protocol, protocol.conditions[0], None, None)
    assert bad["exchange_outcome"] == "failed" != good["exchange_outcome"]
    assert (bad["turns"], silent["turns"], silent["exchange_outcome"]) == (3, 0, "")


AWAY = [(2, 3), (5, 7.5), (9, 9.5)]


def gaze_of(tmp_path, lines):
    (path := tmp_path / "gaze.csv").write_text("\n".join(lines))
    return read_gaze(path)


def samples(times, lost=(0, 0)):
    def target(time):
        away = any(start <= time < end for start, end in AWAY)
        return (
            ""
            if lost[0] <= time < lost[1]
            else ["Screen", "mirror"][int(time > 6)]
            if away
            else "Road"
        )

    return ["Time_s;Target", *(f"{time:.4f};{target(time)}".replace(".", ",") for time in times)]


@pytest.mark.parametrize(
    "lines",
    [
        samples(np.arange(0, 12, 0.01)),
        samples(np.random.default_rng(0).uniform(0, 12, 3000)),
        samples(np.arange(0, 12, 0.01), lost=(5.5, 5.7)),
        samples(np.r_[0:0.2:0.01, 1.5:12:0.01]),
        [
            "time_s,duration_s,target",
            *(f"{start},{end - start},screen" for start, end in AWAY),
            *("0,2,road", "3,2,road", "7.5,1.5,road", "9.5,2.5,road"),
        ],
    ],
    ids=["even", "uneven", "blink", "gap", "glances"],
)
def test_glances_are_the_same_however_the_tracker_saved_them(tmp_path, lines):
    found = glance_measures(gaze_of(tmp_path, lines).glances([(0, 12)]), long_s=2)
    assert found == approx(
        {"glances": 3, "eyes_off_road_s": 4, "mean_glance_s": 4 / 3, "long_glance_share": 1 / 3},
        abs=0.05,
    )


def test_a_task_that_the_tracker_missed_has_no_glances_rather_than_none_away(tmp_path):
    gaze = gaze_of(tmp_path, samples(np.arange(0, 12, 0.01), lost=(4, 8)))
    assert gaze.glances([(0, 12)]) is None
    assert gaze.glances([(100, 110)]) is None
    assert gaze.glances([(0, 1.5)]) == []


def test_a_pause_is_cut_out_of_the_trackers_time(tmp_path):
    records = [{"t": 0, "monotonic_s": 1}, {"t": 3, "monotonic_s": 8}, {"t": 6}]
    gaze = gaze_of(tmp_path, samples(np.arange(0, 12, 0.01)))
    assert on_trackers_clock((0.5, 5), records, gaze) == [(1.5, 4), (8, 10)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["time_s,target", "0,windscreen", "0.1,screen"], 'no row has the target "road"'),
        (["time_s,target", "0,road", "16,road"], "give times in seconds"),
        (["time_s,duration_s,target", "0,-1,road"], "line 2: duration_s is negative"),
    ],
)
def test_a_trackers_file_that_would_mislead_is_refused(tmp_path, lines, cause):
    with pytest.raises(CommuteError, match=cause):
        gaze_of(tmp_path, lines)


@pytest.mark.parametrize(("within", "met"), [(21, True), (20, False)])
def test_the_criteria_ask_for_21_of_24(within, met):
    seconds = {f"P{n}": 12.0 if n < within else 12.1 for n in range(24)}
    [verdict] = verdicts({"eyes_off_road_s": {"manual": seconds}}, Analysis())
    assert (verdict.within, verdict.met) == (within, met)
