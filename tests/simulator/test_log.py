import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import signal
from typer.testing import CliRunner

from commute.model.errors import CommuteError
from simulator.measures.log import Log, measure, read_log
from ui.cli import app

EVEN = np.arange(0, 400, 0.05)
_JITTERED = np.sort(np.random.default_rng(0).uniform(0, 400, 8000))
CLOCKS = {
    "even": EVEN,
    "uneven": _JITTERED,
    "two rates": np.r_[np.arange(0, 105, 0.01), np.arange(105, 400, 0.2)],
    "gaps": EVEN[((EVEN < 100) | (EVEN >= 140)) & ((EVEN < 300) | (EVEN >= 320))],
    "unix time": EVEN + 1.7e9,
}


def wave(times, hz, lag_s=0.0):
    return np.sin(2 * np.pi * hz * (times - times[0] - lag_s))


def drive(times, **columns):
    known = {
        "time_s": times,
        "lateral_m": 1.5 + 0.3 * wave(times, 0.1),
        "steering_deg": 5 * wave(times, 0.2),
        "speed_mps": 24 + 2.4 * wave(times, 0.033, lag_s=1.7),
        "lead_speed_mps": 25 + 3 * wave(times, 0.033),
    }
    return Log(known | columns)


@pytest.mark.parametrize("times", CLOCKS.values(), ids=CLOCKS)
def test_sinusoids_give_their_closed_forms_however_they_are_sampled(times):
    found = measure(drive(times))
    assert found["sdlp_m"] == approx(0.3 / math.sqrt(2), rel=0.005)
    assert found["mean_lateral_m"] == approx(1.5, abs=0.002)
    assert found["sd_steering_deg"] == approx(5 / math.sqrt(2), rel=0.005)
    assert found["reversals_per_min"] == approx(2 * 0.2 * 60, abs=0.3)
    assert found["cognitive_reversals_per_min"] == approx(2 * 0.2 * 60, abs=0.5)
    assert found["lead_frequency_hz"] == approx(0.033, rel=1e-3)
    assert found["coherence"] == approx(1, abs=1e-4)
    assert found["gain"] == approx(0.8, rel=1e-3)
    assert found["delay_s"] == approx(1.7, abs=0.005)


@pytest.mark.parametrize("times", CLOCKS.values(), ids=CLOCKS)
def test_speed_and_headway(times):
    speed = 20 + 2 * wave(times, 0.1)
    found = measure(drive(times, speed_mps=speed, headway_m=1.5 * speed))
    assert found["mean_speed_mps"] == approx(20, abs=0.02)
    assert found["sd_speed_mps"] == approx(2 / math.sqrt(2), rel=0.005)
    assert found["mean_headway_m"] == approx(30, abs=0.03)
    assert found["min_headway_m"] == approx(27, abs=0.01)
    assert found["mean_headway_s"] == approx(1.5)


def test_even_sampling_gives_the_sample_deviation_exactly():
    lateral = np.random.default_rng(1).normal(size=12)
    assert measure(drive(EVEN[:12], lateral_m=lateral))["sdlp_m"] == approx(lateral.std(ddof=1))


def test_a_gap_counts_neither_as_time_nor_as_a_reversal():
    times = CLOCKS["gaps"]
    found = measure(drive(times, steering_deg=np.where((times > 120) & (times < 310), 30.0, 0)))
    assert (found["gaps"], found["reversals_per_min"]) == (2, 0)
    assert found["duration_s"] == approx(340, abs=0.2)


@pytest.mark.parametrize(
    ("amplitude", "hz", "visual", "cognitive"),
    [(1.4, 0.1, 0, 12), (1.6, 0.1, 12, 12), (5, 1.5, 0, 180), (0.04, 0.5, 0, 0), (1, 8, 0, 0)],
)
def test_each_reversal_setting_has_its_gap_and_its_filter(amplitude, hz, visual, cognitive):
    times = np.arange(0, 400, 0.01)
    found = measure(drive(times, steering_deg=amplitude * wave(times, hz)))
    assert found["reversals_per_min"] == approx(visual, abs=0.2)
    assert found["cognitive_reversals_per_min"] == approx(cognitive, abs=0.2)


def test_mdev_is_taken_over_distance():
    first = EVEN < 200  # 1 m off for a quarter of the road, which takes half of the time
    log = drive(EVEN, lateral_m=-1.0 * first, speed_mps=30.0 - 20 * first, reference_m=0 * EVEN)
    assert measure(log)["mdev_m"] == approx(0.25)


def test_gain_and_delay_are_those_of_the_strongest_swing():
    lead = 25 + 3 * wave(EVEN, 0.04) + 2 * wave(EVEN, 0.023) + wave(EVEN, 0.11) + EVEN / 100
    lag = signal.lti([1], [2.0, 1])
    own = 25 + lag.output(lead - 25, EVEN)[1]
    found, turn = measure(drive(EVEN, lead_speed_mps=lead, speed_mps=own)), 2 * np.pi * 0.04
    assert found["gain"] == approx(1 / math.hypot(1, 2 * turn), rel=0.005)
    assert found["delay_s"] == approx(math.atan(2 * turn) / turn, rel=0.01)
    assert found["coherence"] > 0.98


def test_coherence_falls_with_noise_as_theory_says():
    """Signal over signal plus noise, in the 1.5 bins of a Hann window of 2,000 samples."""
    times, chance = np.arange(0, 800, 0.05), np.random.default_rng(2)
    lead = wave(times, 0.1)
    noise = math.sqrt(2000 / 4 / 1.5)
    logs = [
        drive(times, lead_speed_mps=lead, speed_mps=gain * lead + chance.normal(0, noise, 16000))
        for gain in (1, 0)
        for _ in range(12)
    ]
    found = [measure(log)["coherence"] for log in logs]
    assert np.mean(found[:12]) == approx(0.5, abs=0.08)
    assert np.mean(found[12:]) < 0.15


@pytest.mark.parametrize(
    "lead",
    [0 * EVEN + 25, EVEN / 10, wave(EVEN, 0.003), EVEN * np.nan],
    ids=["steady", "ramp", "slow", "none"],
)
def test_a_lead_car_that_does_not_swing_twice_gives_no_following(lead):
    found = measure(drive(EVEN, lead_speed_mps=lead))
    assert (found["coherence"], found["gain"], found["delay_s"]) == (None, None, None)


def test_a_follower_who_holds_their_speed_has_no_gain():
    found = measure(drive(EVEN, speed_mps=0 * EVEN + 25))
    assert (found["coherence"], found["gain"], found["delay_s"]) == (0, 0, None)


_CELL = st.one_of(st.floats(-1e6, 1e6), st.just(math.nan))


@given(st.lists(st.tuples(st.floats(0.001, 30), *[_CELL] * 6), min_size=2, max_size=30))
def test_any_numbers_give_finite_measures_or_none(rows):
    steps, *others = np.array(rows).T
    names = ["lateral_m", "steering_deg", "speed_mps", "lead_speed_mps", "headway_m", "reference_m"]
    found = measure(Log({"time_s": steps.cumsum(), **dict(zip(names, others, strict=True))}))
    assert all(value is None or math.isfinite(value) for value in found.values())


def table(times=EVEN[::4] + 900):
    log = drive(times)
    rows = np.column_stack(list(log.columns.values()))
    return [",".join(log.columns), *(",".join(f"{n:.4f}" for n in row) for row in rows)]


def measured(tmp_path, lines, encoding="utf-8"):
    (path := tmp_path / "log.csv").write_text("\n".join(lines), encoding)
    return measure(read_log(path))


def _german(line):
    cells = (f"{float(n):_.4f}".replace(".", ",").replace("_", ".") for n in line.split(","))
    return ";".join(cells)


SAVED_AS = {
    "tabs": lambda head, rows: [line.replace(",", "\t") for line in (head, *rows)],
    "spaces": lambda head, rows: ["  " + line.replace(",", "   ") for line in (head, *rows)],
    "decimal commas": lambda head, rows: [head.replace(",", ";"), *map(_german, rows)],
    "titles": lambda head, rows: ["Drive 3, P01", "", head, "s,m,deg,m/s,m/s", *rows, "Total,,,,"],
    "headings": lambda head, rows: [head.upper().replace("TIME_S", " Time (s)"), *rows],
    "other columns": lambda head, rows: [f"gear,{head}", *(f"D,{row}" for row in rows)],
    "backwards": lambda head, rows: [head, *reversed(rows)],
    "shuffled": lambda head, rows: [head, *np.random.default_rng(3).permutation(rows)],
    "pasted twice": lambda head, rows: [head, *rows, head, *rows[:900]],
    "cut short": lambda head, rows: [head, *rows, "13"],
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_log_means_the_same_however_it_was_saved(tmp_path, save):
    head, *rows = table()
    clean = measured(tmp_path, [head, *rows])
    assert measured(tmp_path, save(head, rows), "utf-16") == approx(clean)


def test_a_missing_value_costs_only_its_own_cell(tmp_path):
    lines = table()
    clean = measured(tmp_path, lines)
    for number, blank in enumerate(["", "NA", "nan", "#N/A", "inf", "null"] * 10, 1):
        cells = lines[30 * number].split(",")
        cells[number % 5] = blank
        lines[30 * number] = ",".join(cells)
    assert measured(tmp_path, lines) == approx(clean, abs=0.005)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "no header row with a column named 'time_s'"),
        (["time_s,lateral_m", "0,1"], "no column named steering_deg or speed_mps"),
        (table()[:1], "no numbers under time_s"),
        (table()[:2], "at least two different times"),
        ([*table()[:3], "901,left,0,0,0"], "line 4: lateral_m is 'left', not a number"),
        ([*table()[:3], "901,1e300,0,0,0"], "line 4: lateral_m is beyond"),
        ([*table()[:3], "901,0,0,5,1,0,20,0,20,0"], "line 4 has more cells .* decimal commas"),
        ([*table()[:3], '"1,001",0,0,0,0'], "line 4: time_s .* thousands or a decimal"),
        (table(EVEN * 1000), "milliseconds"),
        (table(EVEN[:500]) + table(EVEN[:500] + 0.01)[1:], "starts again at line 502"),
    ],
)
def test_a_log_that_cannot_be_measured_is_refused_with_the_cause(tmp_path, lines, cause):
    with pytest.raises(CommuteError, match=cause):
        measured(tmp_path, lines)


def test_the_command_prints_json_with_null_for_what_the_log_lacks(tmp_path):
    lines = [line.rpartition(",")[0] for line in table()]
    (path := tmp_path / "log.csv").write_text("\n".join(lines))
    found = json.loads(CliRunner().invoke(app, ["study", "measure", str(path), "--json"]).output)
    assert found["sdlp_m"] == approx(0.2121, abs=1e-3)
    assert found["reversals_per_min"] == approx(24, abs=0.3)
    assert found["coherence"] is found["gain"] is found["delay_s"] is None
