"""Spoken replies through the whole interpreter, with templates, dictation and their mix."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import typer
from rich.progress import track

from benchmarks.hearings import remembered
from benchmarks.measuring import print_table
from benchmarks.replies.clips import FOLDER, RATIOS, REPLYING, clip, real, written
from benchmarks.replies.judge import LABELS, Judge
from commute import Assistant
from commute.model.result import Result
from commute.understand.request import Request

WAYS = ("templates", "dictation", "mix")
BANDS = [(0, 50), (50, 75), (75, 90), (90, 101)]


def main(data: Path) -> None:
    assistant, judge = Assistant(FOLDER / "home"), Judge()
    sets = {"Everyday": written("everyday"), "Real": real(data)}
    table: dict[str, dict[str, float]] = {way.capitalize(): {} for way in WAYS}
    firsts = []
    for name, snr_db in product(sets, RATIOS):
        places: dict[str, list[float]] = {way: [] for way in WAYS}
        for reply in track(sets[name], f"{name}, {snr_db} dB"):
            hearing = remembered(assistant, clip(reply, snr_db, data / "noise"))
            for way in WAYS:
                request = Request.heard(hearing, replace(REPLYING, replies=way))
                result = assistant.interpreter(request)
                places[way].append(place := _place(reply.text, result, judge))
                if way == "mix" and result.decision != "reject" and result.choices:
                    firsts.append((100 * result.choices[0].probability, 100 * (place == 1)))
        for way in WAYS:
            for title, most in (("first", 1), ("in four", 4)):
                share = np.mean(np.array(places[way]) <= most)
                table[way.capitalize()][f"{name}, {snr_db} dB, {title}"] = 100 * share
    print_table("Meaning survives, %", table, decimals=0)
    print_table("Stated probability", _calibration(np.array(firsts)), decimals=0)
    if judge.unlabelled:
        print(f"\nThese pairs count as different until they are in {LABELS}:")
        for digest, (said, offered) in judge.unlabelled.items():
            print(digest, said, offered, sep="\t")


def _place(said: str, result: Result, judge: Judge) -> float:
    """Of the first right choice. The driver sees none of a rejected request's."""
    shown = result.choices if result.intent == "message" and result.decision != "reject" else ()
    return next((n for n, choice in enumerate(shown, 1) if judge(said, choice.name)), np.inf)


def _calibration(firsts: np.ndarray) -> dict[str, dict[str, float]]:
    stated, right = firsts.T
    bands = {f"{low} to {min(top, 100)}%": (low <= stated) & (stated < top) for low, top in BANDS}
    return {
        name: {"replies": rows.sum(), "mean %": stated[rows].mean(), "right %": right[rows].mean()}
        for name, rows in bands.items()
        if rows.any()
    }


if __name__ == "__main__":
    typer.run(main)
