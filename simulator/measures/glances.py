"""Glances away from the road, from an eye tracker's CSV."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from commute.apps.music.names import fold
from simulator.measures.signals import Signal
from simulator.tables import Array, Sheet, read_sheet

Span = tuple[float, float]

ROAD = "road"
BLINK_S = 0.3  # tracking lost for no longer than this does not end a glance
LEAST_TRACKED = 0.8  # of a task, for its glances to count

_LOST = {"", "-", "na", "nan", "null", "lost", "blink"}


class Gaze:
    """`spans` has rows of start and end; `away` says of each whether the eyes were off the road."""

    def __init__(self, spans: Array, away: np.ndarray) -> None:
        merged: list[tuple[float, float, bool]] = []
        for (start, end), off_road in sorted(zip(spans.tolist(), away.tolist(), strict=True)):
            if merged and merged[-1][2] == off_road and start - merged[-1][1] <= BLINK_S:
                start, before, _ = merged.pop()
                end = max(end, before)
            merged.append((start, end, off_road))
        table = np.array(merged, float).reshape(-1, 3)
        self._tracked, self._away = table[:, :2], table[table[:, 2] > 0, :2]

    def glances(self, during: Sequence[Span]) -> list[float] | None:
        """How long each lasted. None if the tracker missed too much of that time."""
        tracked_s = sum(_within(self._tracked, span).sum() for span in during)
        if tracked_s < LEAST_TRACKED * sum(end - start for start, end in during):
            return None
        return [seconds for span in during for seconds in _within(self._away, span).tolist()]

    @property
    def is_in_unix_time(self) -> bool:
        return bool(self._tracked.max(initial=0) > 1e9)


def read_gaze(path: Path) -> Gaze:
    """Each row is a sample, or with `duration_s` a glance."""
    sheet = read_sheet(path, ("time_s", "target"), ("duration_s",))
    targets = np.array([fold(cell.strip()) for cell in sheet.cells["target"]])
    if ROAD not in targets:
        raise sheet.problem(f'no row has the target "{ROAD}"')
    starts = sheet.numbers("time_s")
    spans = np.column_stack([starts, starts + _durations(sheet, starts)])
    seen = np.isfinite(spans).all(axis=1) & ~np.isin(targets, list(_LOST))
    return Gaze(spans[seen], targets[seen] != ROAD)


def _durations(sheet: Sheet, starts: Array) -> Array:
    if "duration_s" in sheet.cells:
        durations = sheet.numbers("duration_s")
        if (negative := durations < 0).any():
            raise sheet.problem(f"line {sheet.lines[negative.argmax()]}: duration_s is negative")
        return durations
    clock = Signal.of(starts, starts)
    if not clock or clock.interval_s > BLINK_S:
        raise sheet.problem(
            f"samples may be {BLINK_S} s apart at most; give times in seconds, and a duration_s"
            " if each row is a glance"
        )
    waits = np.append(
        np.where(clock.gaps, clock.interval_s, np.diff(clock.times)), clock.interval_s
    )
    return np.asarray(np.interp(starts, clock.times, waits))


def _within(spans: Array, span: Span) -> Array:
    lengths = np.minimum(spans[:, 1], span[1]) - np.maximum(spans[:, 0], span[0])
    return np.asarray(lengths[lengths > 1e-6])
