"""Reads request sets and marks results against their right answers."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from commute.apps.music.names import fold
from commute.model.result import Choice, Result
from lm.spoken import bare


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def is_right(choice: Choice | None, expect: dict | None) -> bool:
    """Any version of a song is right, and so is any artist's when the request names none."""
    return (
        bool(choice and expect)
        and choice.kind == expect["kind"]
        and same_name(choice.name, expect["name"])
        and same_name(choice.artist, expect.get("artist", choice.artist))
    )


def same_name(one: str, other: str) -> bool:
    return fold(bare(one)) == fold(bare(other))


def shares(requests: Sequence[dict], results: Sequence[Result]) -> dict[str, float]:
    """Percentages of these requests."""
    marks = []
    for request, result in zip(requests, results, strict=True):
        hits = [is_right(choice, request["expect"]) for choice in result.choices]
        first, acted = any(hits[:1]), result.decision == "act"
        marks.append((first, any(hits), acted, acted and not first))
    names = "first", "in four", "acts", "acts wrongly"
    return {
        name: 100 * fmean(column)
        for name, column in zip(names, zip(*marks, strict=True), strict=True)
    }
