"""What the words just before a reference say of its part in the request."""

import re
from typing import Literal

Role = Literal["origin", "via", "stop"]

_ORIGIN = re.compile(
    r"\b(?:from|between|(?:start|starting|begin|beginning|setting off)(?: at| in)?|leav(?:e|ing)"
    r"|apart are|connects|links"
    r"|(?:i'm|i am|we're|we are)(?: now| currently| parked)?(?: at| in| on)?)$"
)
_VIA = re.compile(
    r"\b(?:via|by way of|through|past|passing(?: by)?|after"
    r"|(?:stop|stopping|calling) (?:off )?(?:at|by))$"
)
_NEAR = re.compile(
    r"(?:(?:that|which|that's) )?(?:(?:is|are)(?: there)? )?(?:the )?"
    r"(?:on|in|inside|within|at|by|near|near to|around|round|along|off|opposite|beside|for"
    r"|close (?:to|by)|next to|(?:nearest|closest)(?: to)?)"
)
_CROSSING = re.compile(r"\b(?:corner|junction|intersection|crossing|crossroads)\b")


def role_of(before: str, is_path: bool = False) -> Role:
    """A path that was drawn is travelled from its start, unless it is somewhere to go to."""
    is_start = _ORIGIN.search(before) or (is_path and not before.endswith(("to", "visit")))
    return "origin" if is_start else "via" if _VIA.search(before) else "stop"


def is_nearness(between: str) -> bool:
    """As in "the Tesco on Cardiff Road"."""
    return bool(_NEAR.fullmatch(between))


def is_crossing(before: str, between: str) -> bool:
    """Whether two streets so joined are meant as the place where they meet."""
    if _CROSSING.search(before):
        return between in ("and", "with", "at")
    return between == "at" or (between == "and" and not before.endswith("between"))
