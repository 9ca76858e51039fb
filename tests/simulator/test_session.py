"""A session against the real dialog, in simulated time."""

import math
from random import Random

import numpy as np
import pytest
from pytest import approx

from commute.model.errors import CommuteError
from simulator.dry_run.unit import SimulatedUnit
from simulator.measures.tasks import task_rows
from simulator.protocol import Driving
from simulator.replay import Replay
from simulator.session import Session
from simulator.vehicle import STEP_S, Car, Controls, yaw_per_degree
from simulator.worlds import built_in
from tests.simulator.studies import MANUAL, TASKS, study_in


class Seat:
    def __init__(self, study, assistant):
        self.unit, self.now = SimulatedUnit(assistant), 0.0
        self.session = Session(study, "P01", self.unit, epoch_s=1.7e9)
        self.wait(0.1)
        self.session.press("select")

    def wait(self, seconds, frame_s=0.1, steering_deg=0.0):
        for _ in range(round(seconds / frame_s)):
            self.now += frame_s
            self.session.advance(self.now, Controls(steering_deg))

    def say(self, text):
        self.session.press("talk")
        self.session.release("talk")
        self.wait(0.2)
        self.unit.hear(text)
        self.wait(2)

    def attempts(self, number=1):
        return self.session.study.attempts("P01", self.session.steps[number - 1])

    def tasks(self):
        self.session.close()
        protocol = self.session.study.protocol
        records = self.attempts()[-1].records
        return list(task_rows(records, protocol, protocol.conditions[0], None, None))


def test_a_held_wheel_gives_the_circle_that_the_model_says():
    car = Car(20)
    for _ in range(120):
        car.step(Controls(10))
        car.speed_mps = 20
    radius_m = (2.7 + 0.0025 * 20**2) / math.radians(10 / 15)
    assert 20 / car.yaw_rate == approx(radius_m, rel=0.002)
    assert yaw_per_degree(0) == 0 < car.lateral_m


def test_a_car_cannot_pass_through_the_one_ahead():
    world = built_in(Driving(task="following"), Random(0))
    rows = [row for n in range(1, 1200) for row in world.step(n * STEP_S, Controls(throttle=1))]
    assert min(row[world.columns.index("headway_m")] for row in rows) == 0


def test_the_drive_does_not_depend_on_the_frame_rate(tmp_path, assistant):
    logs = []
    for frame_s in 1 / 144, 0.5:
        seat = Seat(study_in(tmp_path / str(frame_s)), assistant)
        seat.wait(4, frame_s, steering_deg=2)
        seat.session.close()
        logs.append((seat.attempts()[0].folder / "driving.csv").read_text())
    assert logs[0] == logs[1]
    assert logs[0].count("\n") == 1 + 4 * 30


def test_a_pause_stops_the_clock_and_the_car(tmp_path, assistant):
    seat = Seat(study_in(tmp_path), assistant)
    seat.wait(2)
    seat.session.toggle_pause()
    sight = seat.session.sight
    seat.wait(100, frame_s=1)
    assert seat.session.sight == sight
    seat.session.toggle_pause()
    seat.wait(1)
    assert seat.session.drive.time_s == approx(3)


def test_a_step_done_again_counts_only_once_it_is_finished(tmp_path, assistant):
    study = study_in(tmp_path, trials=2)
    seat = Seat(study, assistant)
    session, [first, second] = seat.session, seat.session.steps
    seat.wait(50, frame_s=1)
    assert session.step == second
    session.redo()
    session.press("select")
    seat.wait(3)
    session.redo()
    assert (session.step, session.drive) == (first, None)
    assert study.result("P01", first) == seat.attempts()[0]
    session.press("select")
    seat.wait(50, frame_s=1)
    assert [attempt.is_finished for attempt in seat.attempts()] == [True, False, True]
    assert (study.result("P01", first), session.step) == (seat.attempts()[2], second)


def test_an_end_that_a_power_cut_tore_does_not_count(tmp_path, assistant):
    seat = Seat(study := study_in(tmp_path), assistant)
    seat.wait(50, frame_s=1)
    events = seat.attempts()[0].folder / "events.jsonl"
    events.write_bytes(events.read_bytes()[:-5])
    assert Session(study, "P01", seat.unit, 0).step.number == 1
    assert Replay.of(study, "P01", 1).duration_s > 40


def test_a_study_cannot_be_redesigned_under_a_participant(tmp_path, assistant):
    Seat(study_in(tmp_path), assistant).wait(50, frame_s=1)
    assert study_in(tmp_path, title="Renamed", analysis={"alpha": 0.01}).steps("P01")
    with pytest.raises(CommuteError, match="has changed since P01 drove"):
        study_in(tmp_path, seed=2).steps("P01")


def test_a_replay_shows_what_was_seen(tmp_path, assistant):
    study = study_in(tmp_path, detection={}, driving={"task": "following", "duration_s": 12})
    seat, seen = Seat(study, assistant), {}
    for tick in range(115):
        seat.wait(0.1, steering_deg=5 * np.sin(tick / 5))
        seen[seat.session.time_s + 1e-4] = seat.session.sight, seat.session.view
        if tick == 70:
            seat.session.press("talk")
    seat.wait(1)
    replay = Replay.of(study, "P01", 1)
    for time_s, (sight, view) in seen.items():
        again = replay.sight(time_s)
        assert (again.instruction, again.lit) == (sight.instruction, sight.lit)
        assert (again.pose.lateral_m, again.pose.headway_m) == approx(
            (sight.pose.lateral_m, sight.pose.headway_m), abs=0.01
        )
        assert replay.view(time_s) == view
    assert {view["page"] for _, view in seen.values()} == {"home", "listening"}
    assert {sight.lit for sight, _ in seen.values()} == {True, False}


def test_a_script_replaces_each_request_in_turn_but_not_a_command(tmp_path, assistant):
    tasks = [TASKS[0] | {"script": ["play rock the casbah", "yes"]}]
    conditions = [{"name": "scripted", "recognition": "scripted"}]
    seat = Seat(study_in(tmp_path, tasks=tasks, conditions=conditions), assistant)
    seat.wait(5.2)
    for text in "play hey jude", "turn it down", "play hey jude", "play some jazz":
        seat.say(text)
    [task] = seat.tasks()
    assert (task["outcome"], task["turns"], task["presses"]) == ("completed", 4, 0)
    assert (task["wrong_results"], task["selection_errors"]) == (1, 0)
    assert task["task_time_s"] == approx(0.2 + 3 * 2.2 + 1.7, abs=0.15)
    assert seat.unit.view.volume < 50


def test_a_task_whose_requests_all_go_wrong_times_out(tmp_path, assistant):
    conditions = [{"name": "deaf", "error_rate": 1}]
    seat = Seat(study_in(tmp_path, conditions=conditions, pacing={"limit_s": 10}), assistant)
    seat.wait(5.2)
    wording = seat.session.drive.tasks.task.wording
    for _ in range(3):
        seat.say(wording)
    seat.wait(4)
    [task] = seat.tasks()
    assert (task["outcome"], task["injected_errors"], task["wrong_results"]) == ("timed_out", 3, 3)


def test_by_hand_the_talk_button_is_off_and_a_wrong_pick_is_a_selection_error(tmp_path, assistant):
    seat = Seat(study_in(tmp_path, conditions=[MANUAL], tasks=[{"play": "Nothing"}]), assistant)
    seat.wait(5.2)
    seat.say("play hey jude")
    seat.session.press("select")
    seat.wait(1)
    [task] = seat.tasks()
    assert (task["turns"], task["presses"], task["selection_errors"]) == (0, 1, 1)


def test_the_shutter_blanks_the_units_screen(tmp_path, assistant):
    seat = Seat(study_in(tmp_path, conditions=[MANUAL | {"occluded": True}]), assistant)
    seat.wait(4.25, frame_s=0.05)
    shut = [seat.wait(1.5) or seat.unit.view.occluded for _ in range(4)]
    assert shut == [False, True, False, True]
    assert seat.tasks()[0]["shutter_open_s"] == approx(3, abs=0.02)
    seat.wait(0.1)
    assert not seat.unit.view.occluded


def test_the_questionnaire_is_recorded_as_it_was_answered(tmp_path, assistant):
    seat = Seat(study_in(tmp_path, workload=True), assistant)
    seat.wait(50, frame_s=1)
    for button in [
        "select",
        "up",
        "select",
        "cancel",
        "up",
        "select",
        *["down"] * 12,
        *["select"] * 5,
    ]:
        seat.session.press(button)
    [answers] = seat.attempts(2)[0].of_type("workload")
    assert [answers[name] for name in ("mental", "physical", "frustration")] == [60, 0, 50]
    assert seat.session.step is None
