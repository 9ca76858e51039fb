"""Opening hours, from OpenStreetMap's `opening_hours`."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self

from opening_hours import OpeningHours, State, validate

from commute.apps.places.answers import wording
from commute.apps.places.atlas.records import Place
from commute.apps.places.inquiry import Answer, Inquiry
from commute.apps.places.language import times

HORIZON = timedelta(days=8)
_HOLIDAY = re.compile("christmas|boxing day|new year|easter|thanksgiving|holiday")
_LOCAL = re.compile("PH|SH|sunrise|sunset|dawn|dusk")  # these need the country or the sun


@dataclass(frozen=True)
class Spell:
    start: datetime
    end: datetime
    is_open: bool | None  # None where the map gives a remark and no plain answer
    remark: str


@dataclass(frozen=True)
class Hours:
    rules: OpeningHours

    @classmethod
    def of(cls, place: Place) -> Self | None:
        """None if they are not mapped, or cannot be read."""
        text = place.tags.get("opening_hours", "")
        where = place.position if _LOCAL.search(text) else None
        return cls(OpeningHours(text, coords=where)) if validate(text) else None

    def spells(self, start: datetime, length: timedelta = HORIZON) -> list[Spell]:
        """One after another, open and shut."""
        return [
            Spell(
                begin.replace(tzinfo=None),
                end.replace(tzinfo=None) if end else start + length,
                False if state == State.CLOSED else (state == State.OPEN and not remark) or None,
                remark,
            )
            for begin, end, state, remark in self.rules.intervals(start, start + length)
        ] or [Spell(start, start + length, None, "")]

    def status(self, moment: datetime, now: datetime) -> str:
        """As in "open until 6 pm"."""
        first, *later = self.spells(moment)
        if first.is_open is None:
            return f"mapped only as “{first.remark}”" if first.remark else "perhaps open"
        change = next((spell for spell in later if spell.is_open != first.is_open), None)
        if first.is_open:
            return f"open until {wording.when(change.start, now)}" if change else "open 24 hours"
        if change and change.is_open:
            return f"closed, and opens at {wording.when(change.start, now)}"
        return "closed"

    def on(self, day: date) -> str:
        """As in "open from 9 am to 6 pm". A spell belongs to the day on which it starts."""
        midnight = datetime.combine(day, time())
        next_midnight = midnight + timedelta(1)
        spells = self.spells(midnight - timedelta(hours=1), timedelta(hours=49))
        if any(s.is_open and s.start <= midnight and s.end >= next_midnight for s in spells):
            return "open all day"
        if unsure := [
            s for s in spells if s.is_open is None and s.start < next_midnight and s.end > midnight
        ]:
            return self.status(max(unsure[0].start, midnight), midnight)
        opened = [
            f"from {wording.clock(max(s.start, midnight))} to {wording.clock(s.end)}"
            for s in spells
            if s.is_open
            and s.start < next_midnight
            and (s.start >= midnight or s.end > midnight + timedelta(hours=6))
        ]
        return f"open {wording.listed(opened)}" if opened else "closed"


def is_open(place: Place, moment: datetime) -> bool:
    hours = Hours.of(place)
    return bool(hours and hours.spells(moment, timedelta(minutes=1))[0].is_open)


def on(place: Place, day: date) -> str:
    """Empty if they are not known."""
    hours = Hours.of(place)
    return hours.on(day) if hours else ""


def unknown(place: Place) -> str:
    if written := place.tags.get("opening_hours"):
        return f"The map gives the hours of {place.name} only as “{written}”."
    return f"The map has no opening hours for {place.name}."


def opening_hours(inquiry: Inquiry) -> Answer:
    caveat = ["The map may not have the hours for holidays."] * bool(_HOLIDAY.search(inquiry.words))
    return Answer(" ".join([*(_of_one(place, inquiry) for place in inquiry.stops), *caveat]))


def _of_one(place: Place, inquiry: Inquiry) -> str:
    if not (hours := Hours.of(place)):
        return unknown(place)
    now, name = inquiry.now, place.name
    wait = times.duration(inquiry.words) if inquiry.says("in") else None
    if moment := now + wait if wait else times.moment(inquiry.words, now):
        at = f"At {wording.clock(moment)} {wording.day(moment, now)}"
        return f"{at}, {name} is {hours.status(moment, moment)}."
    if inquiry.says("what days", "which days"):
        week = [now.date() + timedelta(n - now.weekday()) for n in range(7)]
        if days := [f"{day:%A}" for day in week if hours.on(day).startswith("open")]:
            often = "every day" if len(days) == 7 else f"on {wording.listed(days)}"
            return f"{name} is open {often}."
    if named := times.days(inquiry.words, now.date()):
        each = (f"{hours.on(d)} {wording.day(datetime.combine(d, time()), now)}" for d in named)
        return f"{name} is {wording.listed(each)}."
    asks_times = inquiry.says("hours", "times", "time", "when", "early")
    asks_end = inquiry.says("close", "closes", "closing", "shut", "shuts", "until", "till")
    if asks_times and not asks_end and (today := hours.on(now.date())).startswith("open from"):
        return (
            f"{name} is {today} today, so it is {'open' if is_open(place, now) else 'closed'} now."
        )
    return f"{name} is {hours.status(now, now)}."
