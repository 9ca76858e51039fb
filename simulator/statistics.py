"""Paired comparisons, in which each participant counts once."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy import stats

Scores = Mapping[str, Mapping[str, Mapping[str, float]]]  # by measure, condition and participant

FEWEST_PAIRS = 3


@dataclass(frozen=True)
class Comparison:
    measure: str
    condition: str
    against: str
    n: int
    mean: float  # of those n
    mean_against: float
    difference: float  # the mean of condition minus against
    ci_low: float
    ci_high: float
    dz: float | None  # Cohen's; None if every participant differs by the same amount
    t: float | None
    p: float
    p_holm: float = 1.0


def compare(scores: Scores, alpha: float) -> list[Comparison]:
    """Every pair of conditions on every measure, corrected together as one family.

    A pair on which nobody differs at all is no test, and is left out.
    """
    found = []
    for measure, groups in scores.items():
        for against, condition in combinations(groups, 2):
            one, other = groups[condition], groups[against]
            pairs = np.round([(one[who], other[who]) for who in one if who in other], 9)
            if len(pairs) >= FEWEST_PAIRS and np.diff(pairs).any():
                found.append(_paired((measure, condition, against), pairs, alpha))
    adjusted = holm([comparison.p for comparison in found])
    return [replace(c, p_holm=p) for c, p in zip(found, adjusted, strict=True)]


def interval(values: Iterable[float], alpha: float) -> tuple[float, float]:
    """A mean, and half the width of its confidence interval."""
    sample = np.fromiter(values, float)
    if len(sample) < 2:
        return float(sample.mean()), math.nan
    error = sample.std(ddof=1) / math.sqrt(len(sample))
    return float(sample.mean()), float(stats.t.isf(alpha / 2, len(sample) - 1) * error)


def holm(ps: Sequence[float]) -> list[float]:
    order = np.argsort(ps)
    adjusted = np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.sort(ps) * np.arange(len(ps), 0, -1))
    return [min(1.0, p) for p in adjusted.tolist()]


def _paired(names: tuple[str, str, str], pairs: np.ndarray, alpha: float) -> Comparison:
    differences = np.round(pairs[:, 0] - pairs[:, 1], 9)
    ours, theirs = map(float, pairs.mean(axis=0))
    measure, condition, against = names
    count, (mean, half) = len(differences), interval(differences, alpha)
    estimate = (measure, condition, against, count, ours, theirs, mean, mean - half, mean + half)
    if not np.ptp(differences):  # t would be infinite, so take the sign test
        return Comparison(*estimate, dz=None, t=None, p=2.0 ** (1 - count))
    dz = mean / float(differences.std(ddof=1))
    t = dz * math.sqrt(count)
    return Comparison(*estimate, dz, t, float(2 * stats.t.sf(abs(t), count - 1)))
