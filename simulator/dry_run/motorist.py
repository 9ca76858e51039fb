"""The simulated driver's hands and feet. The numbers are made up to look plausible."""

import math
from random import Random

from simulator.drive import Sight
from simulator.protocol import Driving
from simulator.vehicle import ENGINE_MPS2, GRIP_MPS2, Controls, clamp, resistance, yaw_per_degree
from simulator.worlds import Pose

TICK_S = 0.05

_ARM_LAG_S = 0.15
_TREMOR_S = 0.5
_STEEPEST = 0.17  # radians across the road
_HEADING_S = 0.45


class Motorist:
    """Steers for a point ahead. While looking away they see nothing, and their hand wanders."""

    def __init__(self, driving: Driving, traits: Random, chance: Random) -> None:
        self._driving, self._chance = driving, chance
        self._preview_s = 1.15 * traits.lognormvariate(0, 0.12)
        self._tremor_deg = 1.1 * traits.lognormvariate(0, 0.2)
        self.reaction_s = 0.42 * traits.lognormvariate(0, 0.15)
        self._bias_m = traits.gauss(0, 0.15)
        self._headway_s = driving.headway_s * traits.lognormvariate(0, 0.12)
        self._lane = self._signs_read = 0
        self._reading_s = self._wheel = self._tremor = self._pull = self._closing = 0.0
        self._headway_m: float | None = None
        self.is_settled = True  # enough to look away

    def drive(self, sight: Sight, looking: bool, busy: bool) -> Controls:
        if not (pose := sight.pose):
            return Controls()
        unease = 2.2 if not looking else 1.25 if busy else 1.0
        kick = self._chance.gauss(0, self._tremor_deg * unease * math.sqrt(2 * TICK_S / _TREMOR_S))
        self._tremor += kick - self._tremor * TICK_S / _TREMOR_S
        wanted = 0.0
        if looking:
            self._read_signs(sight, pose, busy)
            wanted = self._steer(pose)
            self._follow(pose, busy)
        self._wheel += (wanted + self._tremor - self._wheel) * TICK_S / _ARM_LAG_S
        self._headway_m, force = pose.headway_m, self._pull + resistance(pose.speed_mps)
        pedals = max(0.0, clamp(force / ENGINE_MPS2, 1)), max(0.0, clamp(-force / GRIP_MPS2, 1))
        return Controls(self._wheel, *pedals)

    def _read_signs(self, sight: Sight, pose: Pose, busy: bool) -> None:
        if self._signs_read == len(sight.signs):
            return
        sign = sight.signs[self._signs_read]
        if sign.distance_m - pose.distance_m < self._driving.readable_m:
            self._reading_s += TICK_S * self._chance.expovariate(1.35 if busy else 1)
            if self._reading_s >= self.reaction_s:
                self._lane, self._signs_read, self._reading_s = sign.lane, self._signs_read + 1, 0

    def _steer(self, pose: Pose) -> float:
        speed = max(pose.speed_mps, 3)
        error = self._lane * self._driving.lane_width_m + self._bias_m - pose.lateral_m
        self.is_settled = abs(error) < 0.5 and abs(pose.heading) < 0.015 and not self._reading_s
        aim = clamp(error / (speed * self._preview_s), _STEEPEST)
        return (aim - pose.heading) / _HEADING_S / yaw_per_degree(speed)

    def _follow(self, pose: Pose, busy: bool) -> None:
        if pose.headway_m is not None and self._headway_m is not None:
            closing = (self._headway_m - pose.headway_m) / TICK_S
            self._closing += (closing - self._closing) * TICK_S / (self.reaction_s * (1.5 + busy))
            spare_m = pose.headway_m - self._headway_s * pose.speed_mps
            self._pull = 0.06 * spare_m - 0.5 * self._closing + 0.1 * self._tremor
