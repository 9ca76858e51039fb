"""Accuracy, decisions and time on spoken music requests, beside the peer."""

from pathlib import Path

import numpy as np
import typer
from rich.progress import track

from benchmarks.everything import with_every_app
from benchmarks.marking import is_right, read_lines, shares
from benchmarks.measuring import CONDITIONS, assistant_for, print_table, spoken_requests
from benchmarks.peer import Peer
from commute.model.result import Choice, Result
from commute.speech.decoding import read_audio

Results = dict[str, list[Result]]


def main(data: Path, peer_every: int = 7, plot: Path | None = None) -> None:
    """The peer's accuracy is read from its stored results. It is run on some clips, for timing."""
    catalogue, requests = data / "music/catalog.tsv", spoken_requests(data)
    systems = {
        "Commute": assistant_for(catalogue),
        "Commute, every app": with_every_app(data),
        "Commute, light": assistant_for(catalogue, "light"),
    }
    for assistant in systems.values():
        assistant.prepare()
    peer = Peer(catalogue)
    peer.ask(read_audio(requests[0]["audio"]))

    results: Results = {name: [] for name in systems}
    peer_ms = []
    for number, request in enumerate(track(requests, "Listening")):
        audio = read_audio(request["audio"])
        for name, assistant in systems.items():
            results[name].append(assistant.ask(audio))
        if request["expect"] and number % peer_every == 0:
            peer_ms.append(peer.ask(audio).elapsed_ms)

    stored = [
        Result(
            row["heard"], "play", row["decision"], tuple(Choice("", **c) for c in row["choices"])
        )
        for row in read_lines(data / "music/spoken/peer-small.jsonl")
    ]
    accuracy = {name: _accuracy(requests, of) for name, of in ({"Peer": stored} | results).items()}
    print_table("% of requests", accuracy)
    times = {
        name: [r.elapsed_ms for q, r in zip(requests, of, strict=True) if q["expect"]]
        for name, of in results.items()
    }
    print_table(
        "Time", {name: _times(ms, peer_ms) for name, ms in ({"Peer": peer_ms} | times).items()}
    )
    print_table("Stated probability", _calibration(requests, results["Commute"]))
    if plot:
        _plot({name: row for name, row in accuracy.items() if "every" not in name}, plot)


def _accuracy(requests: list[dict], results: list[Result]) -> dict[str, float]:
    def of(*conditions: str) -> dict[str, float]:
        pairs = [
            pair
            for pair in zip(requests, results, strict=True)
            if pair[0]["condition"] in conditions
        ]
        return shares(*zip(*pairs, strict=True))

    return (
        of(*CONDITIONS)
        | {condition: of(condition)["first"] for condition in CONDITIONS}
        | {"acts on absent": of("not_in_library")["acts"], "acts on noise": of("no_speech")["acts"]}
    )


def _times(ms: list[float], peer_ms: list[float]) -> dict[str, float]:
    median, slow = np.percentile(ms, [50, 95])
    peer_median, peer_slow = np.percentile(peer_ms, [50, 95])
    return {
        "median ms": median,
        "95th percentile ms": slow,
        "peer's median ÷ median": peer_median / median,
        "peer's median ÷ 95th": peer_median / slow,
        "peer's 95th ÷ 95th": peer_slow / slow,
    }


def _calibration(requests: list[dict], results: list[Result]) -> dict[str, dict[str, float]]:
    firsts = [
        (r.choices[0], q["expect"]) for q, r in zip(requests, results, strict=True) if r.choices
    ]
    stated = np.array([100 * choice.probability for choice, _ in firsts])
    right = np.array([100 * is_right(*first) for first in firsts])
    bands = {
        f"{low} to {high}%": (low <= stated) & (stated < high + (high == 100))
        for low, high in [(0, 20), (20, 50), (50, 75), (75, 95), (95, 100)]
    }
    return {
        name: {"requests": rows.sum(), "mean %": stated[rows].mean(), "right %": right[rows].mean()}
        for name, rows in bands.items()
        if rows.any()
    }


def _plot(accuracy: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.4), dpi=110, layout="constrained")
    axes = figure.subplots()
    for name, row in accuracy.items():
        axes.plot(list(CONDITIONS.values()), [row[c] for c in CONDITIONS], "o-", label=name)
    axes.set_xticks(list(CONDITIONS.values()), [f"{c}, {db} dB" for c, db in CONDITIONS.items()])
    axes.set(xlabel="Speech-to-noise ratio (synthetic voices)", ylabel="First choice right, %")
    axes.invert_xaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(path)


if __name__ == "__main__":
    typer.run(main)
