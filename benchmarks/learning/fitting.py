"""Fits a Ranking to evidence whose right matches are known, by maximum likelihood."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from commute.understand.evidence import Evidence
from commute.understand.ranking import Ranking, summary

SHRINKAGE = 0.5


@dataclass(frozen=True)
class Example:
    evidence: Evidence
    right: Sequence[bool]  # of each match


def fit(examples: Sequence[Example], which: Sequence[str], whether: Sequence[str]) -> Ranking:
    """With the named scores for choosing among matches, and for believing any of them."""
    examples = [example for example in examples if example.evidence.matches]
    contests = [([m.scores for m in e.evidence.matches], e.right) for e in examples if any(e.right)]
    among = Ranking(softmax_regression(contests, which), {})
    nothing = dict.fromkeys(whether, 0)
    contests = [
        ([summary(e.evidence, among.shares(e.evidence)), nothing], [any(e.right), not any(e.right)])
        for e in examples
    ]
    return Ranking(among.which, softmax_regression(contests, whether))


def softmax_regression(
    contests: Sequence[tuple[Sequence[Mapping[str, float]], Sequence[bool]]], names: Sequence[str]
) -> dict[str, float]:
    """The weights under which each contest is most likely to be won by one of its right rows."""
    size = max(len(rows) for rows, _ in contests)
    features = np.zeros((len(contests), size, len(names)))
    present, right = np.zeros((2, len(contests), size), bool)
    for number, (rows, marks) in enumerate(contests):
        features[number, : len(rows)] = [[row[name] for name in names] for row in rows]
        present[number, : len(rows)], right[number, : len(rows)] = True, marks
    scale = np.sqrt((features[present] ** 2).mean(axis=0)) + 1  # helps the optimiser only

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled / scale
        logits = features @ weights
        among_all, among_right = (
            softmax(np.where(m, logits, -np.inf), 1) for m in (present, right)
        )
        misfit = -np.log((among_all * right).sum(axis=1) + 1e-300).sum()
        slope = np.einsum("cr,crf->f", among_all - among_right, features)
        return misfit + SHRINKAGE * weights @ weights / 2, (slope + SHRINKAGE * weights) / scale

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
    return dict(zip(names, weights.round(3).tolist(), strict=True))
