"""What came of each task of a drive."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from commute.understand.exchanges import Exchanges, Turn
from simulator.measures.glances import Gaze, Span
from simulator.protocol import Condition, Protocol
from simulator.recording import Record

Row = dict[str, Any]


def task_rows(
    records: Sequence[Record],
    protocol: Protocol,
    condition: Condition,
    gaze: Gaze | None,
    models: Path | None,
) -> Iterator[Row]:
    starts = [n for n, record in enumerate(records) if record["type"] == "task_started"]
    ends = [n for n, record in enumerate(records) if record["type"] == "task_ended"]
    for start, end in zip(starts, ends, strict=True):
        during = records[start : end + 1]
        span = during[0]["t"], during[-1]["t"]
        counts = Counter(record["type"] for record in during)
        happened = [(r["t"], r["event"]) for r in during if r["type"] == "event"]
        turns = [(t, e["result"]) for t, e in happened if e["type"] == "understood"]
        turns = [(t, result) for t, result in turns if result["heard"]]
        glances = gaze.glances(on_trackers_clock(span, records, gaze)) if gaze else None
        yield {
            "task": during[0]["task"],
            "instruction": protocol.tasks[during[0]["task"] - 1].instruction,
            "start_s": span[0],
            "outcome": during[-1]["outcome"],
            "task_time_s": span[1] - span[0],
            "turns": len(turns),
            "presses": sum(_is_press(event) for _, event in happened),
            "selection_errors": counts["selection_error"],
            "wrong_results": counts["wrong_result"],
            "injected_errors": counts["error_injected"],
            "exchange_outcome": _judge(turns, models),
            "sent": next((record["text"] for record in during if record["type"] == "sent"), ""),
            "shutter_open_s": shutter_open_s(during) if condition.occluded else None,
            **glance_measures(glances, protocol.analysis.long_glance_s),
        }


def shutter_open_s(task: Sequence[Record]) -> float:
    changes = [task[0], *(record for record in task if record["type"] == "shutter"), task[-1]]
    return float(sum(b["t"] - a["t"] for a, b in pairwise(changes) if not a.get("shut")))


def glance_measures(glances: Sequence[float] | None, long_s: float) -> Row:
    names = ("glances", "eyes_off_road_s", "mean_glance_s", "long_glance_share")
    if glances is None:
        return dict.fromkeys(names)
    count, total_s = len(glances), sum(glances)
    long = sum(round(seconds, 4) > long_s for seconds in glances)
    values = (count, total_s, total_s / max(count, 1), long / max(count, 1))
    return dict(zip(names, values, strict=True))


def on_trackers_clock(span: Span, records: Sequence[Record], gaze: Gaze) -> list[Span]:
    """A pause cuts a span in two, since the tracker's clock ran on."""
    clock = "unix_s" if gaze.is_in_unix_time else "monotonic_s"
    anchors = [record for record in records if clock in record]
    pieces = (
        (max(span[0], anchor["t"]), min(span[1], until["t"]), anchor[clock] - anchor["t"])
        for anchor, until in pairwise([*anchors, records[-1]])
    )
    return [(start + offset, end + offset) for start, end, offset in pieces if end > start]


def _is_press(event: Row) -> bool:
    """Of the screen, or of any button but talk."""
    by_hand = event["type"] in ("pressed", "touched")
    return by_hand and "talk" not in (event.get("button"), event.get("target"))


def _judge(turns: Sequence[tuple[float, Row]], models: Path | None) -> str:
    """How the task's last exchange went, as the unit's own model sees it from the words alone."""
    exchanges = Exchanges(models)
    judged = [exchanges.judge(Turn(r["heard"], r["decision"], at)) for at, r in turns]
    return judged[-1].outcome if judged else ""
