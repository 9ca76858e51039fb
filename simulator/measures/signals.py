"""A quantity sampled at uneven times, with gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from simulator.tables import Array

GAP_S = 1.0  # a longer wait for a sample is a gap, if it is also this many usual intervals:
GAP_INTERVALS = 5


@dataclass(frozen=True)
class Signal:
    """Times rise strictly, and every value is known. Nothing is assumed about a gap."""

    times: Array
    values: Array

    @classmethod
    def of(cls, times: Array, values: Array) -> Self:
        """Sorts the samples, drops those that are missing, and averages those of one moment."""
        known = np.isfinite(times) & np.isfinite(values)
        moments, which, counts = np.unique(times[known], return_inverse=True, return_counts=True)
        return cls(moments, np.bincount(which, values[known], len(moments)) / counts)

    def __bool__(self) -> bool:
        return len(self.times) > 1

    @cached_property
    def interval_s(self) -> float:
        return float(np.median(np.diff(self.times)))

    @cached_property
    def gaps(self) -> np.ndarray:
        """For each interval, whether it is a gap."""
        return np.diff(self.times) > max(GAP_S, GAP_INTERVALS * self.interval_s)

    @cached_property
    def covered_s(self) -> float:
        return float(np.diff(self.times)[~self.gaps].sum())

    @cached_property
    def weights(self) -> Array:
        """The time that each sample stands for. With even sampling they are all the same."""
        spans = np.where(self.gaps, self.interval_s, np.diff(self.times))
        spans = np.pad(spans, 1, constant_values=self.interval_s)
        return np.convolve(spans, [0.5, 0.5], "valid")

    def mean(self) -> float:
        return float(np.average(self.values, weights=self.weights))

    def deviation(self) -> float:
        """Over time, not over samples; with N - 1."""
        count = len(self.values)
        variance = np.average((self.values - self.mean()) ** 2, weights=self.weights)
        return float(np.sqrt(variance * count / (count - 1)))

    def stretches(self, lowest_hz: float) -> Iterator[tuple[float, Array]]:
        """Each stretch between gaps, evenly resampled: its rate, and its values."""
        breaks = np.flatnonzero(self.gaps) + 1
        pieces = zip(np.split(self.times, breaks), np.split(self.values, breaks), strict=True)
        for times, values in pieces:
            if seconds := times[-1] - times[0]:
                count = max(len(times), int(seconds * lowest_hz) + 2)
                grid = np.linspace(times[0], times[-1], count)
                yield (count - 1) / seconds, np.interp(grid, times, values)
