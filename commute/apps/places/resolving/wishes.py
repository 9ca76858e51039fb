"""What a request asks of a kind of place: that it is open at some time, or free."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, time

from commute.apps.places.answers import hours, wording
from commute.apps.places.atlas.records import Place
from commute.apps.places.language import times
from commute.apps.places.language.parser import Parse

LATE = time(21)
FREE = re.compile(r"\bfree _|_ (?:for free|that's free|that is free)")

_ALWAYS = re.compile(r"\b(?:twenty four (?:hours?|seven)|all night)\b")


@dataclass(frozen=True)
class Wish:
    words: str  # as in "a pharmacy that is open now"
    is_met: Callable[[Place], bool]


def wish_in(parse: Parse, goal: str, now: datetime) -> Wish | None:
    """There is one in "is a pharmacy open?", and none in "is the pharmacy open?"."""
    words = parse.carrier
    if FREE.search(words):
        return Wish("free", lambda place: place.tags.get("fee") == "no")
    is_any = any(r.form == "kind" and not (r.definite or r.nearest) for r in parse.references)
    if not (goal in ("find", "route") or (goal == "opening_hours" and is_any)):
        return None
    if _ALWAYS.search(words):
        return Wish("open all day", lambda place: hours.on(place, now.date()) == "open all day")
    if not re.search(r"\bopen\b", words) or re.match("when|what time", words):
        return None
    days, moment = times.days(words, now.date()), times.moment(words, now)
    if not moment and re.search(r"\b(?:late|tonight)\b", words):
        moment = max(datetime.combine(days[0] if days else now.date(), LATE), now)
    if days and not moment:
        day = wording.day(datetime.combine(days[0], time()), now)
        return Wish(f"open {day}", lambda place: hours.on(place, days[0]).startswith("open"))
    when = f"at {wording.when(moment, now)}" if moment else "now"
    return Wish(f"open {when}", lambda place: hours.is_open(place, moment or now))
