import numpy as np
from pytest import approx
from scipy import stats

from simulator.statistics import compare, holm


def scores(table):
    """From an array by measure, condition and participant."""
    return {
        str(measure): {"ab"[c]: dict(enumerate(row)) for c, row in enumerate(conditions)}
        for measure, conditions in enumerate(table)
    }


def test_a_comparison_agrees_with_scipy():
    a, b = np.random.default_rng(0).normal([[0], [0.5]], size=(2, 16))
    [found], oracle = compare(scores([[a, b]]), 0.05), stats.ttest_rel(b, a)
    assert (found.condition, found.against, found.n) == ("b", "a", 16)
    assert (found.t, found.p) == approx((oracle.statistic, oracle.pvalue))
    assert (found.ci_low, found.ci_high) == approx(tuple(oracle.confidence_interval()))
    assert found.dz == approx((b - a).mean() / (b - a).std(ddof=1))


def test_only_those_with_both_scores_are_compared():
    groups = {"a": {"w": 100, "x": 1, "y": 2, "z": 3}, "b": {"z": 6, "y": 4, "x": 2}}
    [found] = compare({"m": groups}, 0.05)
    assert (found.n, found.mean, found.mean_against, found.dz) == (3, 4, 2, 2)


def test_a_difference_that_never_varies_is_not_infinitely_certain():
    [found] = compare(scores([[[1, 2, 3], [2, 3, 4]], [[1, 1, 1], [1, 1, 1]]]), 0.05)
    assert (found.measure, found.p, found.dz) == ("0", 0.25, None)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == approx([0.09, 0.04, 0.09, 0.6])
    assert holm([0.9, 0.8]) == [1, 1]


def test_identical_conditions_differ_no_more_often_than_chance():
    """Skewed scores, and participants who differ far more than the conditions could."""
    chance, studies = np.random.default_rng(1), 600
    tables = np.exp(
        chance.normal(size=(studies, 8, 1, 16)) + chance.normal(0, 0.3, (studies, 8, 2, 16))
    )
    found = [compare(scores(table), 0.05) for table in tables]
    alarms = sum(any(c.p_holm < 0.05 for c in study) for study in found)
    assert alarms <= stats.binom.ppf(0.95, studies, 0.05)
    assert sum(any(c.p < 0.05 for c in study) for study in found) > 4 * alarms
    assert 0.95 <= np.mean([c.ci_low <= 0 <= c.ci_high for s in found for c in s]) < 0.98
