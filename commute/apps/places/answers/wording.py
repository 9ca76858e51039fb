"""Lengths, times and lists, as they are shown and spoken."""

from collections.abc import Iterable
from datetime import datetime

NO_TIMETABLE = "The map has no timetables."
MILE_M, YARD_M = 1609.344, 0.9144

_SYMBOLS = {"metre": "m", "kilometre": "km", "yard": "yd", "mile": "mi"}


def distance(metres: float, units: str) -> str:
    small, large = ("yard", "mile") if units == "miles" else ("metre", "kilometre")
    short, long = (
        (metres / YARD_M, metres / MILE_M) if units == "miles" else (metres, metres / 1000)
    )
    if short < (500 if units == "miles" else 950):
        return counted(max(round(short, -1), 10), small)
    return counted(round(long, 1 if long < 10 else 0), large)


def brief_distance(metres: float, units: str) -> str:
    """For a row on the screen."""
    number, unit = distance(metres, units).split()
    return f"{number} {_SYMBOLS[unit.removesuffix('s')]}"


def duration(seconds: float) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return " ".join(counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n)


def clock(moment: datetime) -> str:
    if not moment.minute and moment.hour in (0, 12):
        return "noon" if moment.hour else "midnight"
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes} {'am' if moment.hour < 12 else 'pm'}"


def day(moment: datetime, now: datetime) -> str:
    ahead = (moment.date() - now.date()).days
    named = f"on {moment:%A}" if 0 <= ahead < 7 else f"on {moment.day} {moment:%B}"
    return {0: "today", 1: "tomorrow"}.get(ahead, named)


def when(moment: datetime, now: datetime) -> str:
    """With no day if it is today's, or tonight's."""
    is_soon = moment.date() == now.date() or (moment.hour < 5 and (moment - now).days < 1)
    return clock(moment) if is_soon else f"{clock(moment)} {day(moment, now)}"


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'s' * (number != 1)}"


def listed(words: Iterable[str], most: int = 8) -> str:
    *first, last = dict.fromkeys(words)
    if len(first) > most:
        first, last = first[:most], f"{len(first) + 1 - most} more"
    return f"{', '.join(first)} and {last}" if first else last
