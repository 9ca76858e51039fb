"""The order in which a page is read."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from commute.apps.manual.readers.pdf.lines import Line

PROSE_WORDS = 4  # in a run, which a table's cells seldom have
CELL_GAP = 1.1  # ems
MAX_COLUMNS = 4


def in_reading_order(runs: list[Line], columns: int = MAX_COLUMNS) -> list[Line]:
    """Column by column, between whatever spans them."""
    gutter = _gutter(runs) if columns > 1 else None
    if gutter is None:
        return _lines(runs)
    spanning = [run for run in runs if run.left < gutter < run.right]
    heights = sorted({run.baseline for run in spanning}, reverse=True)
    bands: dict[tuple[int, int], list[Line]] = {}
    for run in runs:
        band = sum(height > run.baseline + run.size / 2 for height in heights)
        spans = band < len(heights) and heights[band] > run.baseline - run.size / 2
        bands.setdefault((band, 2 if spans else run.left >= gutter), []).append(run)
    return [line for key in sorted(bands) for line in in_reading_order(bands[key], columns - 1)]


def _gutter(runs: list[Line]) -> float | None:
    """An edge at which many runs start, with prose beside prose, and little that crosses it."""
    for edge, _ in Counter(round(run.left) for run in runs).most_common(2 * MAX_COLUMNS):
        gutter = edge - 2
        right = [run for run in runs if run.left >= gutter]
        left = [run for run in runs if run.right <= gutter]
        if not right or not left:
            continue
        foot, head = min(run.baseline for run in right), max(run.baseline for run in right)
        crossing = sum(run.left < gutter < run.right and foot < run.baseline < head for run in runs)
        if _is_prose(left) and _is_prose(right) and crossing <= min(len(left), len(right)) / 5:
            return gutter
    return None


def _is_prose(runs: list[Line]) -> bool:
    """Long runs, some of which carry on a sentence."""
    long = [run for run in runs if len(run.text.split()) >= PROSE_WORDS]
    return len(long) >= max(2, len(runs) / 3) and any(run.text[0].islower() for run in runs)


def _lines(runs: list[Line]) -> list[Line]:
    """Top to bottom, unless some stand side by side: then the order of drawing knows best."""
    lines: list[Line] = []
    for run in runs:
        if lines and run.is_level_with(last := lines[-1]) and run.left > last.left:
            main = max(last, run, key=lambda part: len(part.text))
            apart = run.left - last.right > CELL_GAP * run.size
            cells = last.cells + (apart and any(map(str.isalpha, last.text)))  # not after a bullet
            text = f"{last.text} {run.text}"
            lines[-1] = replace(main, text=text, left=last.left, right=run.right, cells=cells)
        else:
            lines.append(run)
    stacked = sorted(lines, key=lambda line: -line.baseline)
    return lines if any(a.is_level_with(b) for a, b in pairwise(stacked)) else stacked
