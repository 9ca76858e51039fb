"""A recorded drive, at any moment of its clock."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import Self

import numpy as np

from commute.model.errors import CommuteError
from simulator.drive import Sight
from simulator.link import Message
from simulator.protocol import Protocol
from simulator.recording import Record, Recording
from simulator.study import Study
from simulator.worlds import BRAKING_MPS2, Pose

_ROUTINE = {"level_measured", "motion_sensed", "timer_fired", "listed", "playback_changed"}


class Replay:
    def __init__(self, protocol: Protocol, recording: Recording) -> None:
        self.protocol, self._recording = protocol, recording
        self.duration_s: float = recording.records[-1]["t"]
        self.simulated: bool = recording.start["simulated"]
        self._views = recording.of_type("view")
        self._tasks = recording.of_type("task_started", "task_ended")
        self._light = recording.of_type("stimulus", "response")

    @classmethod
    def of(cls, study: Study, participant: str, number: int) -> Self:
        """The attempt that counts, or else the last one begun."""
        for step in study.steps(participant):
            if step.number == number and (attempts := study.attempts(participant, step)):
                return cls(study.protocol, study.result(participant, step) or attempts[-1])
        raise CommuteError(f"There is no recording of {participant} in step {number}.")

    def view(self, time_s: float) -> Message:
        return dict(_latest(self._views, time_s).get("view", {}))

    def sight(self, time_s: float) -> Sight:
        number, light = _latest(self._tasks, time_s).get("task"), _latest(self._light, time_s)
        lit_s = self.protocol.detection.lit_s if self.protocol.detection else 0
        return Sight(
            self._pose(time_s),
            tuple(self._recording.signs),
            self.protocol.tasks[number - 1].instruction if number else "",
            light.get("type") == "stimulus" and time_s < light["t"] + lit_s,
        )

    def timeline(self) -> Iterator[str]:
        for record in self._recording.records:
            details = {
                key: value for key, value in record.get("event", record).items() if key != "t"
            }
            if (kind := details.pop("type")) == "view" or kind in _ROUTINE:
                continue
            if kind == "task_started":
                details["instruction"] = self.protocol.tasks[details["task"] - 1].instruction
            said = " ".join(f"{key}={_brief(value)!r}" for key, value in details.items())
            yield f"{record['t']:8.2f}  {kind} {said}".rstrip()

    def _pose(self, time_s: float) -> Pose | None:
        log = self._recording.log
        if not log or "heading_deg" not in log.columns:
            return None

        def at(column: str, ahead_s: float = 0.0) -> float:
            return float(np.interp(time_s + ahead_s, log["time_s"], log[column]))

        place = at("distance_m"), at("lateral_m"), math.radians(at("heading_deg")), at("speed_mps")
        if "headway_m" not in log.columns:
            return Pose(*place)
        slowing = at("lead_speed_mps", -0.5) - at("lead_speed_mps", 0.5)
        return Pose(*place, at("headway_m"), slowing > BRAKING_MPS2)


def _latest(records: list[Record], time_s: float) -> Record:
    index = bisect_right(records, time_s, key=lambda record: record["t"])
    return records[index - 1] if index else {}


def _brief(value: object) -> object:
    match value:
        case {"heard": heard, "decision": decision, "choices": choices}:
            return [heard, decision, *map(_brief, choices)]
        case {"name": name}:
            return name
    return value
