"""Where the driving is done: on this simulator's road, in another simulator, or nowhere."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from simulator.course import Sign, basic_path, lay_signs
from simulator.protocol import Driving
from simulator.vehicle import STEP_S, Car, Controls

Row = Sequence[float]

CAR_COLUMNS = (
    "time_s", "lateral_m", "steering_deg", "speed_mps", "distance_m", "heading_deg",
    "throttle", "brake",
)  # fmt: skip
STEPS_A_ROW = 2
BRAKING_MPS2 = 0.5  # slowing more than this lights the lead car's brake lights

_GUST = 0.0016  # radians a second, for each of the wind's three waves


@dataclass(frozen=True)
class Pose:
    """What there is to see from the driver's seat."""

    distance_m: float = 0.0
    lateral_m: float = 0.0
    heading: float = 0.0
    speed_mps: float = 0.0
    headway_m: float | None = None
    lead_braking: bool = False


class World:
    """By itself it has no driving, as in the occlusion test, and a trial ends with its tasks."""

    columns: Sequence[str] = ()
    signs: tuple[Sign, ...] = ()
    fault = ""

    def step(self, time_s: float, controls: Controls) -> Sequence[Row]:
        """Move on by one fixed step, to `time_s`, and give the rows to record."""
        return []

    def is_over(self, time_s: float) -> bool:
        return False

    def resume(self) -> None:
        """The trial's clock has stood still, and now goes on."""

    def pose(self, ahead_s: float = 0.0) -> Pose | None:
        """`ahead_s` after the last step, since frames fall between steps."""
        return None


class _Road(World):
    def __init__(self, driving: Driving, chance: Random) -> None:
        self._driving = driving
        self._cruise_mps = driving.speed_kmh / 3.6
        self._car = Car(self._cruise_mps)
        self._waves = [
            (math.tau / (period_s * chance.uniform(0.8, 1.2)), chance.uniform(0, math.tau))
            for period_s in (3, 7, 13)
        ]

    def _move(self, time_s: float, controls: Controls) -> Row | None:
        car = self._car
        strength = _GUST * self._driving.wind * car.speed_mps / self._cruise_mps
        car.step(controls, strength * sum(math.sin(w * time_s + at) for w, at in self._waves))
        if round(time_s / STEP_S) % STEPS_A_ROW:
            return None
        place = (car.lateral_m, controls.steering_deg, car.speed_mps, car.distance_m)
        return (time_s, *place, math.degrees(car.heading), controls.throttle, controls.brake)

    def _place(self, ahead_s: float) -> tuple[float, float, float, float]:
        car = self._car
        way = car.speed_mps * ahead_s
        return (
            car.distance_m + way * math.cos(car.heading),
            car.lateral_m + way * math.sin(car.heading),
            car.heading + car.yaw_rate * ahead_s,
            car.speed_mps,
        )


class LaneChange(_Road):
    """The car holds the set speed unless it is braked."""

    columns: Sequence[str] = (*CAR_COLUMNS, "reference_m")

    def __init__(self, driving: Driving, chance: Random) -> None:
        super().__init__(driving, chance)
        self.signs = lay_signs(driving, chance)
        self._corners = basic_path(driving).corners(self.signs)

    def step(self, time_s: float, controls: Controls) -> Sequence[Row]:
        car = self._car
        row = self._move(time_s, Controls(controls[0], float(not controls.brake), controls.brake))
        car.speed_mps = min(car.speed_mps, self._cruise_mps)
        return [(*row, float(np.interp(car.distance_m, *self._corners)))] if row else []

    def is_over(self, time_s: float) -> bool:
        return self._car.distance_m >= self._driving.length_m

    def pose(self, ahead_s: float = 0.0) -> Pose:
        return Pose(*self._place(ahead_s))


class CarFollowing(_Road):
    columns: Sequence[str] = (*CAR_COLUMNS, "lead_speed_mps", "headway_m")

    def __init__(self, driving: Driving, chance: Random) -> None:
        super().__init__(driving, chance)
        self._swing_mps = chance.choice((-1, 1)) * driving.swing_kmh / 3.6
        self._lead_mps, self._lead_braking = self._cruise_mps, False
        self._lead_m = driving.headway_s * self._cruise_mps  # of its back bumper

    def step(self, time_s: float, controls: Controls) -> Sequence[Row]:
        phase = math.tau * time_s / self._driving.swing_period_s
        before, self._lead_mps = (
            self._lead_mps,
            self._cruise_mps + self._swing_mps * math.sin(phase),
        )
        self._lead_braking = before - self._lead_mps > BRAKING_MPS2 * STEP_S
        self._lead_m += self._lead_mps * STEP_S
        row, car = self._move(time_s, controls), self._car
        if car.distance_m > self._lead_m:  # a collision, which shows as a headway of nothing
            car.distance_m, car.speed_mps = self._lead_m, self._lead_mps
        return [(*row, self._lead_mps, self._lead_m - car.distance_m)] if row else []

    def is_over(self, time_s: float) -> bool:
        return time_s >= self._driving.duration_s

    def pose(self, ahead_s: float = 0.0) -> Pose:
        place = self._place(ahead_s)
        headway = self._lead_m + self._lead_mps * ahead_s - place[0]
        return Pose(*place, max(headway, 0.0), self._lead_braking)


def built_in(driving: Driving, chance: Random) -> World:
    """Car following stands in for another simulator, as it does in a dry run."""
    if driving.task == "standing":
        return World()
    return (LaneChange if driving.task == "lane_change" else CarFollowing)(driving, chance)
