"""The day, the time of day and the length of time that a request names."""

import re
from datetime import date, datetime, time, timedelta

from commute.apps.places.language.numbers import NUMBER, digits
from lm.spoken.numbers import cardinal

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_MONTHS = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
]  # fmt: skip
_ORDINALS = {" ".join(cardinal(day, "ordinal")): day for day in range(1, 32)}
_FEASTS = {
    "christmas eve": (12, 24), "christmas": (12, 25), "boxing day": (12, 26),
    "new year's eve": (12, 31), "new year": (1, 1),
}  # fmt: skip
_MONTH = "|".join(_MONTHS)
_DATE = re.compile(
    rf"\b(?:(?P<before>{_MONTH})|on(?: \w+day)?) (?:the )?(?P<day>{'|'.join(_ORDINALS)})\b"
    rf"(?: (?:of )?(?P<after>{_MONTH}))?"
)
_UNIT = r"(?:minutes?|mins?|hours?)\b"
_FRACTIONS = {
    "an hour and a half": 90, "three quarters of an hour": 45, "quarter of an hour": 15,
    "half an hour": 30, "half hour": 30, "an hour": 60, "the hour": 60, "a minute": 1,
}  # fmt: skip
_PARTS = {"five": 5, "ten": 10, "quarter": 15, "twenty": 20, "twenty five": 25}
_OFFSETS = {"half past": 30, "half": 30} | {
    f"{part} {word}": sign * minutes
    for part, minutes in _PARTS.items()
    for word, sign in (("past", 1), ("after", 1), ("to", -1))
}
_CLOCK = re.compile(
    rf"""\b(?:at|by|before|than|for|until|till|after)\ (?:a\ )?
    (?:(?P<offset>{"|".join(map(re.escape, _OFFSETS))})\ )?
    (?P<number>(?>{NUMBER.replace(" ", "[ ]")}))(?!\ {_UNIT})(?:\ o'clock)?
    (?:\ (?P<morning>ay?\ ?m\b|in\ the\ morning)
      |\ (?P<evening>p\ ?m\b|in\ the|tonight|at\ night))?""",
    re.VERBOSE,
)
_LEAVING = re.compile(r"\b(?:leave|left|leaving|set off|setting off|set out) (?=at )")


def duration(text: str) -> timedelta | None:
    minutes = next((n for phrase, n in _FRACTIONS.items() if f" {phrase} " in f" {text} "), 0.0)
    for number, half, unit in re.findall(rf"\b({NUMBER})( and a half)? ({_UNIT})", text):
        amount = float(".".join(digits(number).split(".")[:2])) + 0.5 * bool(half)
        minutes += amount * (60 if unit.startswith("hour") else 1)
    return timedelta(minutes=min(minutes, 1e6)) if minutes else None


def days(text: str, today: date) -> list[date]:
    """A weekday or a date is the next one, counting today."""
    words = [word.removesuffix("'s").removesuffix("s") for word in text.split()]
    weekdays = [DAYS.index(word) for word in words if word in DAYS] + [5, 6] * ("weekend" in words)
    ahead = [(weekday - today.weekday()) % 7 for weekday in weekdays]
    if "tomorrow" in words:
        ahead.append(2 if "day after tomorrow" in text else 1)
    named = {today + timedelta(count) for count in ahead}
    return sorted(set(_dates(text, today)) or named)


def moment(text: str, now: datetime) -> datetime | None:
    """With no a.m. or p.m. it is the next such time, or on a named day the one in waking hours."""
    if not (times := _times_of_day(text)):
        return None
    if named := days(text, now.date()):
        waking = [t for t in times if time(7) <= t < time(19)]
        return datetime.combine(named[0], (waking or times)[0])
    moments = (datetime.combine(now.date() + timedelta(n), t) for n in (0, 1) for t in times)
    return min(moment for moment in moments if moment >= now - timedelta(minutes=30))


def departure(text: str, now: datetime) -> tuple[datetime, str]:
    """When a journey starts, with the words that are left once "if I leave at six" is taken out."""
    leaving = _LEAVING.search(text)
    clock = leaving and _CLOCK.match(text, leaving.end())
    if not clock:
        return now, text
    return moment(clock[0], now) or now, text[: clock.start()] + text[clock.end() :].lstrip()


def _dates(text: str, today: date) -> list[date]:
    """Such as "the twenty fifth", "March the third" and "Christmas Day"."""
    month, day = next((when for name, when in _FEASTS.items() if name in text), (0, 0))
    if not day and (said := _DATE.search(text)):
        name = said["before"] or said["after"]
        month, day = _MONTHS.index(name) + 1 if name else 0, _ORDINALS[said["day"]]
    coming = (today + timedelta(count) for count in range(366 if day else 0))
    return [each for each in coming if each.day == day and month in (0, each.month)][:1]


def _times_of_day(text: str) -> list[time]:
    if named := re.search(r"\b(?:noon|midday|(midnight))\b", text):
        return [time(0 if named[1] else 12)]
    if not (clock := _CLOCK.search(text)):
        return []
    written = digits(clock["number"]).replace(".", "")
    hour, minute = divmod(int(written), 100) if len(written) > 2 else (int(written), 0)
    if hour > 24 or minute > 59:
        return []
    hours = [hour % 12, hour % 12 + 12] if 0 < hour <= 12 else [hour]
    hours = hours[:1] if clock["morning"] else hours[-1:] if clock["evening"] else hours
    minute += _OFFSETS.get(clock["offset"], 0)
    return [time(*divmod((60 * hour + minute) % 1440, 60)) for hour in hours]
