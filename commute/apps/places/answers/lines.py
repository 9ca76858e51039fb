"""What is alike for buses and trains. A map says where they run, and never when."""

import re
from collections.abc import Callable

from commute.apps.places.answers import wording
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.inquiry import Answer, Inquiry

_TRAILING = re.compile(r"(?: (?:by|on the) \w+)?(?: please)?$")
_ASKS_TIMES = re.compile(r"\b(?:when|times?|timetable|schedule|often|next bus|next train|last)\b")


def untimed(lines: Callable[[Inquiry], str], inquiry: Inquiry) -> Answer:
    return Answer(_with_apology(lines(inquiry), inquiry.words))


def leading_to(atlas: Atlas, goal: str, words: str) -> str:
    """Of the lines that end in the town that the words end in; empty if there are none."""
    _, to, town = _TRAILING.sub("", words).rpartition(" to ")
    every = atlas.all_lines("bus" if goal == "bus" else "train")
    names = [line.name for line in every if to and f" to {town} " in f" to {line.ends.lower()} "]
    if not names:
        return ""
    kind = "Buses" if goal == "bus" else "Lines"
    return _with_apology(
        f"{kind} to {town.title()}: {wording.listed(sorted(names), most=4)}.", words
    )


def _with_apology(text: str, words: str) -> str:
    return f"{wording.NO_TIMETABLE} {text}" if _ASKS_TIMES.search(words) else text
