"""Requests that people wrote: the item found (SGD), the slots (Snips) and the intent (SLURP)."""

import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import typer

from benchmarks.marking import read_lines, same_name
from benchmarks.measuring import assistant_for, print_table
from benchmarks.peer import read_catalogue
from commute import Assistant
from commute.model.context import Context
from commute.model.result import Choice
from commute.understand.request import Request

SLOTS = ("title", "artist", "album")


def main(data: Path) -> None:
    typed = read_lines(data / "music/typed_requests.jsonl")
    _items([row for row in typed if row.get("gold_ids")], data / "music/catalog_sgd.tsv")
    _slots([r for r in typed if r["source"] == "snips" and r.keys() & set(SLOTS)])
    _intents(data)


def _items(requests: list[dict], catalogue: Path) -> None:
    """A choice is right if it holds a gold track, and is that track when a title was named."""
    assistant, songs = (
        assistant_for(catalogue),
        {row["id"]: row for row in read_catalogue(catalogue)},
    )

    def is_right(choice: Choice, request: dict) -> bool:
        column = "title" if choice.kind == "track" else choice.kind
        named = next(
            (slot for slot in ("title", "album", "artist", "genre") if slot in request), column
        )
        return column in ("title", named) and any(
            same_name(choice.name, songs[id][column])
            and same_name(choice.artist or songs[id]["artist"], songs[id]["artist"])
            for id in request["gold_ids"]
        )

    hits = [[is_right(c, row) for c in assistant.ask(row["text"]).choices] for row in requests]
    first, in_four = (100 * fmean(any(row[:count]) for row in hits) for count in (1, 4))
    print_table("SGD", {f"{len(hits)} requests": {"first %": first, "in four %": in_four}})


def _slots(requests: list[dict]) -> None:
    """Against a library made of every name in these rows: is each found, in its own field?"""
    with TemporaryDirectory() as folder:
        assistant = Assistant(folder)
        with (table := Path(folder, "names.csv")).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([SLOTS, *(row for r in requests for row in _rows(r))])
        assistant.library.add([table])
        marks = defaultdict(list)
        for request in requests:
            found = _named(assistant, request["text"])
            hits = {s: same_name(found.get(s, ""), request[s]) for s in SLOTS if s in request}
            for slot, hit in (hits | {"all of a request's": all(hits.values())}).items():
                marks[f"{slot} %"].append(100 * hit)
    print_table(
        "Snips", {f"{len(requests)} requests": {slot: fmean(m) for slot, m in marks.items()}}
    )


def _rows(request: dict) -> list[list[str]]:
    """With no title, two nameless tracks stand for the artist or album."""
    titles = [request["title"]] if "title" in request else ["Untitled Qx", "Untitled Zj"]
    return [[title, request.get("artist", ""), request.get("album", "")] for title in titles]


def _named(assistant: Assistant, text: str) -> dict[str, str]:
    finding = assistant.music.finder(Request.typed(text, Context()))
    named = {}
    for match, _ in finding.ranking(finding.evidence)[:1]:
        own = match.document.kind.replace("track", "title")
        for segment in (segment for segment in match.segments if segment.field):
            slot = own if segment.field == "name" else segment.field
            named[slot] = match.document.fields[segment.field][segment.name]
    return named


def _intents(data: Path) -> None:
    mapping = json.loads((data / "text/intent_map.json").read_bytes())
    requests = read_lines(data / "music/misheard_requests.jsonl")
    ours = [row for row in requests if row["intent"] in mapping["intent"]]
    known = {*mapping["intent"], *mapping["either_way"]}
    others = [row for row in requests if row["intent"] not in known]
    assistant = assistant_for(data / "music/catalog.tsv")
    table = {
        name: {
            f"intent right, of {len(ours)} %": fmean(
                100 * (assistant.ask(row[key]).intent == mapping["intent"][row["intent"]])
                for row in ours
            ),
            f"acts, of {len(others)} out of scope %": fmean(
                100 * (assistant.ask(row[key]).decision == "act") for row in others
            ),
        }
        for name, key in (("As said", "text"), ("As misheard", "asr"))
    }
    print_table("SLURP", table)


if __name__ == "__main__":
    typer.run(main)
