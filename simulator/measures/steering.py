"""Steering reversal rate, after Markkula and Engström (2006), on whom SAE J2944 draws."""

from dataclasses import dataclass

import numpy as np
from scipy.signal import butter, sosfiltfilt

from simulator.measures.signals import Signal
from simulator.tables import Array

_LOWEST_HZ = 10.0


@dataclass(frozen=True)
class Setting:
    cutoff_hz: float
    gap_deg: float


VISUAL = Setting(cutoff_hz=0.6, gap_deg=3.0)
COGNITIVE = Setting(cutoff_hz=2.0, gap_deg=0.1)


def reversals_per_min(steering: Signal, setting: Setting) -> float | None:
    """None if the wheel was sampled too seldom for the setting's filter."""
    if not steering or 1 / steering.interval_s <= 2 * setting.cutoff_hz:
        return None
    count = 0
    for rate_hz, angles in steering.stretches(max(_LOWEST_HZ, 4 * setting.cutoff_hz)):
        sections = butter(2, setting.cutoff_hz, fs=rate_hz, output="sos")
        settling = min(len(angles) - 1, round(3 * rate_hz / setting.cutoff_hz))
        turns = _stationary(sosfiltfilt(sections, angles, padlen=settling))
        count += _rises(turns, setting.gap_deg) + _rises(-turns, setting.gap_deg)
    return 60 * count / steering.covered_s


def _stationary(angles: Array) -> Array:
    """The first angle, and each at which the wheel stops or turns back."""
    slopes = np.sign(np.diff(angles, prepend=angles[0]))
    return angles[np.flatnonzero((slopes[:-1] == 0) | (slopes[:-1] * slopes[1:] < 0))]


def _rises(angles: Array, gap_deg: float) -> int:
    count, lowest = 0, np.inf
    for angle in angles.tolist():
        if angle - lowest >= gap_deg:
            count, lowest = count + 1, angle
        lowest = min(lowest, angle)
    return count
