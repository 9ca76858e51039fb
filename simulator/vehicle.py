"""A family car on a straight road: a bicycle model with understeer. Right is positive."""

import math
from dataclasses import dataclass
from typing import NamedTuple

STEP_S = 1 / 60

WHEELBASE_M = 2.7
STEERING_RATIO = 15
UNDERSTEER = 0.0025  # radians at the tyres for each m/s² sideways
YAW_LAG_S = 0.12
GRIP_MPS2 = 8.0
ENGINE_MPS2 = 3.0
VERGE_M = 14.0  # from the middle of the road

_ROLLING_MPS2, _DRAG = 0.25, 0.0006
_WIDEST_HEADING = math.radians(45)  # so that the car always gets to the end of the road


class Controls(NamedTuple):
    steering_deg: float = 0.0
    throttle: float = 0.0  # 0 to 1
    brake: float = 0.0


@dataclass(slots=True)
class Car:
    speed_mps: float
    distance_m: float = 0.0
    lateral_m: float = 0.0  # of its centre line, from the middle of the middle lane
    heading: float = 0.0  # radians
    yaw_rate: float = 0.0

    def step(self, controls: Controls, gust: float = 0.0) -> None:
        """`gust` is the yaw rate that the wind adds."""
        speed = self.speed_mps
        push = ENGINE_MPS2 * controls.throttle - GRIP_MPS2 * controls.brake - resistance(speed)
        self.speed_mps = speed = max(0.0, speed + push * STEP_S)
        wanted = clamp(controls.steering_deg * yaw_per_degree(speed), GRIP_MPS2 / max(speed, 1))
        self.yaw_rate += (wanted + gust - self.yaw_rate) * STEP_S / YAW_LAG_S
        self.heading = clamp(self.heading + self.yaw_rate * STEP_S, _WIDEST_HEADING)
        self.distance_m += speed * math.cos(self.heading) * STEP_S
        self.lateral_m = clamp(self.lateral_m + speed * math.sin(self.heading) * STEP_S, VERGE_M)


def yaw_per_degree(speed_mps: float) -> float:
    """The steady yaw rate, in radians a second, for each degree of the steering wheel."""
    return speed_mps * math.radians(1 / STEERING_RATIO) / (WHEELBASE_M + UNDERSTEER * speed_mps**2)


def resistance(speed_mps: float) -> float:
    return _ROLLING_MPS2 + _DRAG * speed_mps**2


def clamp(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value
