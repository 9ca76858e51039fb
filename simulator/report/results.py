"""Everything that was measured in a study, from the attempts that count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from commute.model.errors import CommuteError
from simulator.course import Line, basic_path
from simulator.measures import Measures
from simulator.measures.glances import Gaze, read_gaze
from simulator.measures.lane_change import adaptive_path, lane_keeping
from simulator.measures.log import mean_deviation, measure
from simulator.measures.responses import response_times
from simulator.measures.steering import Setting
from simulator.measures.tasks import Row, task_rows
from simulator.plan import Step
from simulator.protocol import BASELINE, Protocol
from simulator.recording import DRIVING, Recording
from simulator.report.catalogue import LABELS
from simulator.statistics import Scores
from simulator.study import Study
from simulator.workload import SCALES

SMOOTH_FRAMES_A_SECOND = 30

_TASK_MEANS = (
    "turns",
    "presses",
    "selection_errors",
    "wrong_results",
    "glances",
    "eyes_off_road_s",
)
_SET_BY_THE_CAR = ("mean_speed_mps", "sd_speed_mps")  # in the lane change task


@dataclass(frozen=True)
class Measured:
    participant: str
    step: Step
    recording: Recording
    measures: Measures

    @property
    def names(self) -> Row:
        return _names(self.participant, self.step)


@dataclass
class Results:
    protocol: Protocol
    steps: list[Measured] = field(default_factory=list)
    tasks: list[Row] = field(default_factory=list)
    responses: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def simulated(self) -> bool:
        return bool(self.steps[0].recording.start["simulated"])

    @property
    def participants(self) -> list[str]:
        return sorted({measured.participant for measured in self.steps})

    @property
    def groups(self) -> list[str]:
        return [BASELINE, *(condition.name for condition in self.protocol.conditions)]

    def means(self) -> Scores:
        """Each participant's mean over their steps in each condition."""
        values = defaultdict(list)
        for step in self.steps:
            for name, value in step.measures.items():
                if value is not None:
                    values[name, step.step.group, step.participant].append(value)
        means: dict[str, dict[str, dict[str, float]]] = {}
        for name, group, who in sorted(values, key=lambda key: self.groups.index(key[1])):
            means.setdefault(name, {}).setdefault(group, {})[who] = fmean(values[name, group, who])
        return means

    def scores(self) -> Scores:
        """Those of the means that are compared."""
        means, cruising = self.means(), self.protocol.driving.task == "lane_change"
        names = (name for name in LABELS if not (cruising and name in _SET_BY_THE_CAR))
        return {name: means[name] for name in names if name in means}


def gather(study: Study, models: Path | None) -> Results:
    results = Results(study.protocol)
    for participant in study.participants:
        _add_participant(results, study, participant, models)
    if not results.steps:
        raise CommuteError(f"Nobody has finished a drive in {study.root} yet.")
    if len({measured.recording.start["simulated"] for measured in results.steps}) > 1:
        raise CommuteError(f"{study.recordings} mixes simulated drivers with people. Move one lot.")
    return results


def _add_participant(results: Results, study: Study, who: str, models: Path | None) -> None:
    protocol = study.protocol
    steps = [step for step in study.steps(who) if step.kind != "practice"]
    done = {step: found for step in steps if (found := study.result(who, step))}
    if missing := [str(step.number) for step in steps if step not in done]:
        results.notes.append(f"{who} has not finished these steps: {', '.join(missing)}.")
    gaze = read_gaze(study.glances(who)) if study.glances(who).exists() else None
    path = _own_path(protocol, [found for step, found in done.items() if step.kind == "baseline"])

    for step, recording in done.items():
        if step.kind == "workload":
            measures = _workload(recording)
        else:
            measures = _driving(protocol, recording, path) | _detection(
                results, who, step, recording
            )
            measures |= _tasks(results, who, step, recording, gaze, models)
        results.steps.append(Measured(who, step, recording, measures))
        results.notes += (
            f"{who}, step {step.number}: {flaw}." for flaw in _flaws(results.steps[-1])
        )
    _add_occlusion_ratios([m for m in results.steps if m.participant == who])


def _flaws(measured: Measured) -> Iterator[str]:
    recording, measures = measured.recording, measured.measures
    if (recording.folder / DRIVING).exists() and not recording.log:
        yield "there is no driving data"
    if measures.get("gaps"):
        yield "the driving data has gaps"
    if (rate := measures.get("frames_per_s")) and rate < SMOOTH_FRAMES_A_SECOND:
        yield f"the road was drawn only {rate:.0f} times a second"


def _own_path(protocol: Protocol, baselines: Iterable[Recording]) -> Line | None:
    runs = [(found.log, found.signs) for found in baselines if found.log and found.signs]
    driving = protocol.driving
    return adaptive_path(runs, basic_path(driving), driving.sign_spacing_m) if runs else None


def _driving(protocol: Protocol, recording: Recording, own: Line | None) -> Measures:
    log, signs, driving, limits = (
        recording.log,
        recording.signs,
        protocol.driving,
        protocol.analysis,
    )
    if not log:
        return {}
    visual = Setting(limits.visual_cutoff_hz, limits.visual_gap_deg)
    found = measure(log, visual, Setting(limits.cognitive_cutoff_hz, limits.cognitive_gap_deg))
    if signs:
        found["sdlp_m"] = lane_keeping((log, signs), basic_path(driving), driving.readable_m)
    if signs and own:
        found["adaptive_mdev_m"] = mean_deviation(log, own.along(signs, log["distance_m"]))
    end = {} if recording.start["simulated"] else recording.records[-1]
    return found | {name: end.get(name) for name in ("frames_per_s", "longest_frame_s")}


def _detection(results: Results, who: str, step: Step, recording: Recording) -> Measures:
    if not (settings := results.protocol.detection):
        return {}
    onsets, presses = ([r["t"] for r in recording.of_type(k)] for k in ("stimulus", "response"))
    times = response_times(onsets, presses, settings.hit_s, recording.records[-1]["t"])
    results.responses += (
        _names(who, step) | {"onset_s": onset, "hit": wait is not None, "response_time_s": wait}
        for onset, wait in times.items()
    )
    hits = (wait is not None for wait in times.values())
    return {"response_time_s": _mean(times.values()), "hit_rate": _mean(hits)}


def _tasks(
    results: Results,
    who: str,
    step: Step,
    recording: Recording,
    gaze: Gaze | None,
    models: Path | None,
) -> Measures:
    """Times are those of completed tasks. One that the end of the road cut short is left out."""
    if not step.condition:
        return {}
    rows = list(task_rows(recording.records, results.protocol, step.condition, gaze, models))
    results.tasks += (_names(who, step) | row for row in rows)
    rows = [row for row in rows if row["outcome"] != "cut_short"]
    if gaze and (blind := sum(row["glances"] is None for row in rows)):
        results.notes.append(f"{who}, step {step.number}: the eye tracker missed {blind} tasks.")
    completed = [row for row in rows if row["outcome"] == "completed"]
    judged = [row["exchange_outcome"] for row in rows if row["exchange_outcome"]]
    return {
        "tasks": len(rows),
        "completion_rate": len(completed) / len(rows) if rows else None,
        "failed_exchanges": _mean(outcome == "failed" for outcome in judged),
        **{name: _mean(r[name] for r in completed) for name in ("task_time_s", "shutter_open_s")},
        **{name: _mean(row[name] for row in rows) for name in _TASK_MEANS},
        **{name: _over_glances(rows, name) for name in ("mean_glance_s", "long_glance_share")},
    }


def _over_glances(rows: Sequence[Row], name: str) -> float | None:
    """Each glance counts once, or tasks that took none would thin the others out."""
    counts = [row["glances"] for row in rows if row["glances"] is not None]
    total = sum(row[name] * row["glances"] for row in rows if row["glances"])
    return total / max(sum(counts), 1) if counts else None


def _workload(recording: Recording) -> Measures:
    [answers] = recording.of_type("workload")
    ratings = {f"tlx_{scale.name}": answers[scale.name] for scale in SCALES}
    return {"tlx": fmean(ratings.values()), **ratings}


def _add_occlusion_ratios(steps: Sequence[Measured]) -> None:
    """R is against the time that tasks took in the condition that differs only in being open."""
    trials = [(m.measures, m.step.condition) for m in steps if m.step.condition]
    for measures, condition in trials:
        like = condition.model_dump(exclude={"name"}) | {"occluded": False}
        times = (m.get("task_time_s") for m, c in trials if c.model_dump(exclude={"name"}) == like)
        if (open_s := measures.get("shutter_open_s")) and (unoccluded_s := _mean(times)):
            measures["occlusion_r"] = open_s / unoccluded_s


def _names(participant: str, step: Step) -> Row:
    return {"participant": participant, "step": step.number, "condition": step.group}


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
