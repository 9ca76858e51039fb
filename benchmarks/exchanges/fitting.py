"""Learns the starting model from recorded drives."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize

from benchmarks.exchanges.recording import Drive
from benchmarks.exchanges.script import Line
from commute.understand.exchanges.exchange import Exchange, Lexicon
from commute.understand.exchanges.model import Model
from commute.understand.exchanges.space import Moments
from commute.understand.exchanges.turn import OUTCOMES

WORDS = 8
RIDGE = 5
ALPHAS = np.linspace(0, 1, 11)


def fit(drives: Sequence[Drive]) -> Model:
    lexicon = _lexicon(drives)
    lines, exchanges = zip(*so_far(drives), strict=True)
    outcomes = [line.outcome for line in lines]
    words = Moments.of(np.array([exchange.words(lexicon) for exchange in exchanges]), outcomes)
    sound = Moments.of(np.array([exchange.sound for exchange in exchanges], float), outcomes)
    splitting = fit_splitting(drives, lexicon, slice(None))
    return max(
        (Model(lexicon, splitting, words, sound, float(alpha)) for alpha in ALPHAS),
        key=lambda model: np.mean(np.array([*map(model.outcome, exchanges)]) == outcomes),
    )


def so_far(drives: Sequence[Drive]) -> Iterator[tuple[Line, Exchange]]:
    """Each line, with its true exchange up to and including it."""
    exchange = Exchange(())
    for drive in drives:
        for line, heard in drive:
            exchange = (Exchange(()) if line.opens else exchange).continued(heard)
            yield line, exchange


def fit_splitting(drives: Sequence[Drive], lexicon: Lexicon, used: slice | list[int]) -> np.ndarray:
    """Logistic regression on the `used` entries of each gap."""
    gaps, signs = [], []
    for drive in drives:
        for (_, before), (line, heard) in zip(so_far([drive]), drive[1:], strict=False):
            gaps.append(before.gap(heard, lexicon))
            signs.append(1 if line.opens else -1)
    margins = np.array(gaps)[:, used] * np.array(signs)[:, None]
    weights = np.zeros(len(gaps[0]))
    weights[used] = minimize(lambda w: np.logaddexp(0, -margins @ w).sum() + w @ w, weights[used]).x
    return weights


def _lexicon(drives: Sequence[Drive]) -> Lexicon:
    lines, exchanges = zip(*so_far(drives), strict=True)
    counts = Counter(word for words in {e.new_words for e in exchanges} for word in words)
    common = sorted(counts, key=lambda word: (-counts[word], word))[:WORDS]

    opens = np.array([line.opens for line in lines])
    meanings = np.array([exchange.turns[-1].meaning for exchange in exchanges])
    reply = meanings[~opens].mean(axis=0) - meanings[opens].mean(axis=0)

    # Ridge regression: the direction in which what is new in a turn points to each outcome.
    new = np.array([exchange.new_meaning for exchange in exchanges])[~opens]
    marks = np.array([[line.outcome == o for o in OUTCOMES] for line in lines], float)[~opens]
    products = new.T @ new + RIDGE * np.eye(new.shape[1])
    directions = np.linalg.solve(products, new.T @ (marks - marks.mean(axis=0))).T
    return Lexicon(common, directions, reply / np.linalg.norm(reply))
