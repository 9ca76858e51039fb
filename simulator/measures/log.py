"""A drive's log, from this simulator or any other, and the measures that need nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simulator.measures import Measures
from simulator.measures.following import following
from simulator.measures.signals import Signal
from simulator.measures.steering import COGNITIVE, VISUAL, Setting, reversals_per_min
from simulator.tables import Array, Sheet, read_sheet

REQUIRED = ("time_s", "lateral_m", "steering_deg", "speed_mps")
OPTIONAL = ("lead_speed_mps", "headway_m", "reference_m", "distance_m", "heading_deg")

LONGEST_INTERVAL_S = 2.0
LARGEST = 1e12
_ROLLING_MPS = 1.0  # below this a time headway means nothing
_RESTART_S, _RESTART_ROWS = 5.0, 20


@dataclass(frozen=True)
class Log:
    columns: Mapping[str, Array]  # of one length, with NaN for what is missing

    def __getitem__(self, column: str) -> Array:
        return self.columns.get(column, np.full_like(self.columns["time_s"], np.nan))

    def signal(self, values: Array) -> Signal:
        return Signal.of(self["time_s"], values)


def read_log(path: Path) -> Log:
    sheet = read_sheet(path, REQUIRED, OPTIONAL)
    log = Log({name: sheet.numbers(name) for name in sheet.cells})
    for name, values in log.columns.items():
        if (huge := np.abs(values) > LARGEST).any():
            raise sheet.problem(f"line {sheet.lines[huge.argmax()]}: {name} is beyond {LARGEST:g}")
    clock = log.signal(log["time_s"])
    if not clock:
        raise sheet.problem("it needs rows for at least two different times")
    if clock.interval_s > LONGEST_INTERVAL_S:
        raise sheet.problem(
            f"its rows are {clock.interval_s:g} s apart, and may be {LONGEST_INTERVAL_S:g} s at"
            " most; is time_s in milliseconds?"
        )
    _check_one_drive(sheet, log)
    return log


def measure(log: Log, visual: Setting = VISUAL, cognitive: Setting = COGNITIVE) -> Measures:
    clock, lateral, steering, speed = (log.signal(log[name]) for name in REQUIRED)
    rolling = np.where(log["speed_mps"] > _ROLLING_MPS, log["speed_mps"], np.nan)
    headway, time_headway = log.signal(log["headway_m"]), log.signal(log["headway_m"] / rolling)
    followed = following(log.signal(log["lead_speed_mps"]), speed)
    return {
        "duration_s": clock.covered_s,
        "gaps": int(clock.gaps.sum()),
        "sdlp_m": lateral.deviation() if lateral else None,
        "mean_lateral_m": lateral.mean() if lateral else None,
        "mdev_m": mean_deviation(log, log["reference_m"]),
        "reversals_per_min": reversals_per_min(steering, visual),
        "cognitive_reversals_per_min": reversals_per_min(steering, cognitive),
        "sd_steering_deg": steering.deviation() if steering else None,
        "mean_speed_mps": speed.mean() if speed else None,
        "sd_speed_mps": speed.deviation() if speed else None,
        "mean_headway_m": headway.mean() if headway else None,
        "min_headway_m": float(headway.values.min()) if headway else None,
        "mean_headway_s": time_headway.mean() if time_headway else None,
        "lead_frequency_hz": followed.frequency_hz if followed else None,
        "coherence": followed.coherence if followed else None,
        "gain": followed.gain if followed else None,
        "delay_s": followed.delay_s if followed else None,
    }


def mean_deviation(log: Log, reference: Array) -> float | None:
    """MDEV: the mean distance from a path, over the road covered and not over time."""
    error = np.abs(log["lateral_m"] - reference)
    pace = log.signal(np.where(np.isnan(error), np.nan, np.abs(log["speed_mps"])))
    if not pace or not pace.values.any():
        return None
    return log.signal(error * np.abs(log["speed_mps"])).mean() / pace.mean()


def _check_one_drive(sheet: Sheet, log: Log) -> None:
    """Rows out of order are sorted, but that would shuffle two drives into each other."""
    rows = np.nan_to_num(np.column_stack(list(log.columns.values())))
    new = np.sort(np.unique(rows, axis=0, return_index=True)[1])
    new = new[np.isfinite(log["time_s"][new])]
    times = log["time_s"][new]
    starts = np.r_[0, np.flatnonzero(np.diff(times) < 0) + 1, len(times)]
    first, second, end = starts[:-2], starts[1:-1], starts[2:]
    shared_s = np.minimum(times[second - 1], times[end - 1]) - np.maximum(
        times[first], times[second]
    )
    again = (shared_s > _RESTART_S) & (np.minimum(second - first, end - second) > _RESTART_ROWS)
    if again.any():
        line = sheet.lines[new[second[again.argmax()]]]
        raise sheet.problem(f"time_s starts again at line {line}; save each drive in its own file")
