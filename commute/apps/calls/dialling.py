"""Which number was dictated, by weighing rival strings of digits against the audio."""

import math

from commute.apps.calls.digits import BARE_DIGITS, Dictated, dictated
from commute.apps.calls.wording import VERBS
from commute.understand.request import Request


def numbers_in(request: Request) -> dict[str, float]:
    """Digits, with their probabilities."""
    odds: dict[str, float] = {}
    total = 0.0
    for text, score in request.hypotheses:
        total += math.exp(score)
        if (found := dictated(text)) and _is_request(found):
            odds[found.digits] = odds.get(found.digits, 0) + math.exp(score)
    return {digits: odd / total for digits, odd in odds.items()}


def _is_request(found: Dictated) -> bool:
    long = len(found.digits) >= BARE_DIGITS
    return long or (bool(VERBS & set(found.before)) and not found.strangers)
