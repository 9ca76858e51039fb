"""Intents of requests that people wrote for other assistants (CLINC150 and HWU64)."""

import json
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import typer
from rich.progress import track

from benchmarks.everything import with_every_app
from benchmarks.marking import read_lines
from benchmarks.measuring import print_table

OUT_OF_SCOPE = "out of scope"


def main(data: Path, tuning: bool = False, every: int = 1) -> None:
    """Nothing is learned from these rows. A share of them was read in tuning, and is left out.

    EVERY thins the rows that are out of scope, which are most of them.
    """
    mapping = json.loads((data / "text/intent_map.json").read_bytes())
    assistant = with_every_app(data)
    marks = defaultdict(list)
    for number, row in enumerate(track(read_lines(data / "text/intents.jsonl"), "Reading")):
        wanted = mapping["intent"].get(row["label"])
        for_tuning = zlib.crc32(row["text"].encode()) % 100 < (20 if wanted else 10)
        if row["label"] in mapping["either_way"] or for_tuning != tuning:
            continue
        if not wanted and number % every:
            continue
        result = assistant.ask(row["text"])
        acts = result.decision in ("act", "confirm")
        for group in (wanted, "all mapped") if wanted else (OUT_OF_SCOPE,):
            marks[group].append((result.intent == (wanted or "none"), acts))
    table = {
        group: {
            "rows": len(rows),
            "intent right %": 100 * fmean(r for r, _ in rows),
            "acts %": 100 * fmean(a for _, a in rows),
        }
        for group, rows in sorted(marks.items())
    }
    print_table("Intent", table)


if __name__ == "__main__":
    typer.run(main)
