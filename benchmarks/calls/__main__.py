"""How often a call reaches the right person or number, through the whole assistant."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import typer

from benchmarks.calls import learning
from benchmarks.calls.clips import PEOPLE, TEST
from benchmarks.marking import read_lines
from benchmarks.measuring import print_table
from commute import Assistant
from commute.model.context import Context
from commute.model.result import Result
from commute.speech.decoding import read_audio
from lm.spoken.numbers import one_by_one

DIGITS = {one_by_one(d, zero)[0]: d for d in "0123456789" for zero in ("oh", "zero")}
ROWS = ("one", "two", "three", "four")

Marked = Sequence[tuple[dict, Result]]

app = typer.Typer(help=__doc__, add_completion=False)
app.command()(learning.learn)


@app.command()
def contacts(data: Path, misses: bool = False) -> None:
    """Synthetic voices in recorded noise at 10 dB, among 2,000 contacts."""
    marked = _asked(TEST.assistant(), TEST.spoken(data / "noise"))
    present = [(row, result) for row, result in marked if row["name"]]
    groups = {
        group: [(row, result) for row, result in present if row["group"] == group]
        for group in sorted({row["group"] for row, _ in present})
    }
    everyone = {"all": present, **groups, "absent": [m for m in marked if not m[0]["name"]]}
    print_table("Asked by, %", {group: _figures(some) for group, some in everyone.items()})
    if misses:
        _list(marked, lambda row, result: _is_first(row, result) or _is_refused(row, result))


@app.command()
def people(data: Path, misses: bool = False) -> None:
    """Recordings of people: names among 2,000 contacts, and telephone numbers."""
    names = [
        row | {"name": row["text"].removeprefix("phone delete ")}
        for row in _clips(data, "contact_names")
        if not row["text"].islower()
    ]
    numbers = [
        row | {"name": "".join(DIGITS[word] for word in row["text"].split())}
        for row in _clips(data, "numbers")
        if set(row["text"].split()) <= set(DIGITS)
    ]
    assistant = PEOPLE.assistant(tuple(row["name"] for row in names))
    marked = {"names": _asked(assistant, names), "numbers": _asked(assistant, numbers)}
    print_table("People's voices, %", {group: _figures(some) for group, some in marked.items()})
    if misses:
        _list(marked["names"] + marked["numbers"], _is_first)


@app.command()
def prompts(data: Path, misses: bool = False) -> None:
    """People's single words: "one" to "four" at a list, and all others at a confirmation."""
    assistant = PEOPLE.assistant()
    confirming, choosing = assistant.ask("call Mum"), assistant.ask("call Johnson")
    assert (confirming.decision, choosing.decision) == ("confirm", "choose")
    words = _clips(data, "words")
    marked = [
        *_asked(assistant, [w for w in words if w["text"] in ROWS], Context().after(choosing)),
        *_asked(
            assistant, [w for w in words if w["text"] not in ROWS], Context().after(confirming)
        ),
    ]

    def is_right(row: dict, result: Result) -> bool:
        acted = result.intent if result.decision == "act" else ""
        if row["text"] in ROWS:
            return acted == "select" and result.slots["row"] == ROWS.index(row["text"]) + 1
        if row["text"] in ("yes", "no"):
            return acted == row["text"]
        return acted not in ("yes", "select")

    table = {}
    for name, answers in (("yes, no, one to four", True), ("other words", False)):
        some = [is_right(*m) for m in marked if (m[0]["text"] in (*ROWS, "yes", "no")) == answers]
        table[name] = {"Clips": len(some), "Right": sum(some)}
    print_table("At a prompt", table, decimals=0)
    if misses:
        _list(marked, is_right)


def _clips(data: Path, name: str) -> list[dict]:
    folder = data / "speech" / name
    return [row | {"audio": folder / row["audio"]} for row in read_lines(folder / "manifest.jsonl")]


def _asked(assistant: Assistant, rows: list[dict], context: Context | None = None) -> list:
    return [(row, assistant.ask(read_audio(row["audio"]), context or Context())) for row in rows]


def _is_first(row: dict, result: Result) -> bool:
    return [choice.name for choice in result.choices[:1]] == [row["name"]]


def _is_refused(row: dict, result: Result) -> bool:
    return not row["name"] and result.decision != "confirm"


def _figures(marked: Marked) -> dict[str, float]:
    def share(test: Callable[[dict, Result], bool]) -> float:
        return 100 * fmean(test(row, result) for row, result in marked)

    def is_confirmed_rightly(row: dict, result: Result) -> bool:
        if result.decision != "confirm" or not _is_first(row, result):
            return False
        return not row.get("label") or result.choices[0].details["label"] == row["label"]

    confirmed = share(lambda _, result: result.decision == "confirm")
    return {
        "Clips": len(marked),
        "First": share(_is_first),
        "In four": share(lambda row, result: row["name"] in [c.name for c in result.choices]),
        "Confirmed": (rightly := share(is_confirmed_rightly)),
        "Wrongly confirmed": confirmed - rightly,
        "Rejected": share(lambda _, result: result.decision == "reject"),
    }


def _list(marked: Marked, is_right: Callable[[dict, Result], bool]) -> None:
    for row, result in marked:
        if not is_right(row, result):
            offered = ", ".join(f"{c.name} {c.probability:.2f}" for c in result.choices)
            said = row.get("said") or row["text"]
            print(f"{said} | {result.heard} | {result.intent} {result.decision} | {offered}")


if __name__ == "__main__":
    app()
