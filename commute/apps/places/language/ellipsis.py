"""A follow-up that leaves its question unsaid: "what about Sunday?", "and on foot?"."""

import re

from commute.apps.places.inquiry import JOURNEYS
from commute.apps.places.language.times import DAYS
from commute.model.result import Result

INSTEAD = r"(?:(?:no|and|but|actually|sorry|i meant?|what about|how about|what if i) )"

_DAY = rf"(?:on |at |this )?(?:the )?(?:{'|'.join(DAYS)}|weekend|tomorrow|tonight)s?(?: \w+)?"
_MODE = r"on foot|by (?:bike|bicycle|car)|walk(?:ing)?|cycl(?:e|ing)|driv(?:e|ing)"


def completed(words: str, before: Result | None) -> str:
    """The whole question, or nothing if the words are no such follow-up."""
    goal = before.details.get("goal") if before and before.decision == "act" else None
    if goal == "opening_hours" and (said := re.fullmatch(f"{INSTEAD}*({_DAY})", words)):
        return f"is it open {said[1]}"
    if goal in JOURNEYS and (said := re.fullmatch(f"{INSTEAD}*({_MODE})", words)):
        return f"how long does it take to get there {said[1]}"
    return ""
