"""Learns the model of exchanges from scripted drives, and measures it on others."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import numpy as np
import typer

from benchmarks.exchanges.fitting import fit, fit_splitting, so_far
from benchmarks.exchanges.recording import Drive, recorded, turns
from benchmarks.exchanges.script import Script
from benchmarks.measuring import print_table
from commute.understand.exchanges import Exchanges, Judgement
from commute.understand.exchanges.exchange import Exchange
from commute.understand.exchanges.model import Model

SILENCE, MEANING = [0, 1], [0, 2, 3, 4]  # entries of a gap


def main(write: bool = False) -> None:
    """With --write, the learned model replaces the one that ships."""
    script = Script(1, thirds=(0, 1))
    training = [recorded(script.drive(), "kal16" if n % 3 else "slt") for n in range(60)]
    script = Script(2, thirds=(2,))
    test = [recorded(script.drive(), "awb") for _ in range(40)]
    model = fit(training)
    if write:
        model.save()
    print(f"{len(test)} drives, {sum(map(len, test))} turns. Alpha is {model.alpha:.1f}.")
    splitting(model, training, test)
    outcomes(model, training, test)
    _time(script)


def splitting(model: Model, training: Sequence[Drive], test: Sequence[Drive]) -> None:
    truth = [line.opens for drive in test for line, _ in drive[1:]]
    usual = Counter(line.opens for drive in training for line, _ in drive[1:]).most_common(1)[0][0]
    guesses = {"Majority": [usual] * len(truth)}
    for name, used in ("Words", MEANING), ("Sound (silence)", SILENCE), ("Both", slice(None)):
        variant = replace(model, splitting=fit_splitting(training, model.lexicon, used))
        # Some silences and distances end an exchange outright, so the others are hidden too.
        drives = [_only(used, drive) for drive in test]
        guesses[name] = [j.turns == 1 for drive in drives for j in _followed(variant, drive)[1:]]
    rows = {
        name: {"Right, %": _accuracy(truth, guess), "F1 of a break": _f1(truth, guess, True)}
        for name, guess in guesses.items()
    }
    print_table("Splitting", rows)


def outcomes(model: Model, training: Sequence[Drive], test: Sequence[Drive]) -> None:
    lines, exchanges = zip(*so_far(test), strict=True)
    seen: dict[object, Counter] = defaultdict(Counter)
    for line, exchange in so_far(training):
        seen["any"][line.outcome] += 1
        seen[_responses(exchange)][line.outcome] += 1
    guesses = {
        "Majority": [seen["any"].most_common(1)[0][0]] * len(lines),
        "The unit's responses alone": [
            (seen[_responses(e)] or seen["any"]).most_common(1)[0][0] for e in exchanges
        ],
        **{
            name: [*map(replace(model, alpha=alpha).outcome, exchanges)]
            for name, alpha in (("Words", 1), ("Sound", 0), ("Both", model.alpha))
        },
        "Both, on its own splitting": [j.outcome for d in test for j in _followed(model, d)],
    }
    truth = [line.outcome for line in lines]
    rows = {
        name: {
            "Right, %": _accuracy(truth, guess),
            "F1 of failed": _f1(truth, guess, "failed"),
            "First turns judged failed, %": 100
            * fmean(g == "failed" for g, line in zip(guess, lines, strict=True) if line.opens),
        }
        for name, guess in guesses.items()
    }
    print_table("Outcome after each turn", rows)


def _responses(exchange: Exchange) -> tuple[str, int]:
    return exchange.turns[-1].decision, len(exchange.turns)


def _only(used: slice | list[int], drive: Drive) -> Drive:
    hidden = {}
    if used == MEANING:
        hidden = {"at": 0}
    elif used == SILENCE:
        hidden = {"meaning": drive[0][1].meaning}
    return [(line, replace(heard, **hidden)) for line, heard in drive]


def _followed(model: Model, drive: Drive) -> list[Judgement]:
    with TemporaryDirectory() as folder:
        model.save(file := Path(folder) / "model.npz")
        exchanges = Exchanges(start=file)
        return [exchanges.judge_heard(heard) for _, heard in drive]


def _accuracy(truth: Sequence, guess: Sequence) -> float:
    return 100 * fmean(t == g for t, g in zip(truth, guess, strict=True))


def _f1(truth: Sequence, guess: Sequence, label: object) -> float:
    both = sum(t == g == label for t, g in zip(truth, guess, strict=True))
    return 200 * both / (truth.count(label) + guess.count(label))


def _time(script: Script) -> None:
    exchanges, seconds = Exchanges(), []
    for turn in list(turns(script.drive() + script.drive(), "awb", np.random.default_rng(0))):
        started = time.process_time()
        exchanges.judge(turn)
        seconds.append(time.process_time() - started)
    print(f"\nA spoken turn takes {1000 * median(seconds):.1f} ms of processor time (median).")


if __name__ == "__main__":
    typer.run(main)
