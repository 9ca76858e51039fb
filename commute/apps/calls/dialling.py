"""Which number was dictated, by weighing rival strings of digits against the audio."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from commute.apps.calls.digits import Dictated, dictated
from commute.apps.calls.wording import VERBS
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.request import Request
from lm.spoken.numbers import one_by_one

BARE_DIGITS = 7  # with no verb, fewer than these are some other number
CLEAR = 0.9
MAX_RIVALS = 5
ODD_LENGTH = 0.1  # a number of any length but the usual ones has probably lost or gained a digit
STRANGER = 0.3  # for each word that is no part of asking for a call
NEVER_SURE = 0.99

_USUAL = re.compile(r"\d{3}|[2-9]\d{6}|[02-9]\d{9}|[01]\d{10}|(\+|00|011)\d{9,13}|[*#].*")


def numbers_in(request: Request) -> dict[str, float]:
    """Digits, with their probabilities, best first."""
    rivals = _rivals(request.hypotheses)
    if not rivals:
        return {}
    scores = dict(request.hypotheses)
    odds = _odds(rivals, scores)
    numeric = sum(math.exp(scores[text]) for texts in rivals.values() for text in texts)
    share = NEVER_SURE * numeric / sum(map(math.exp, scores.values()))
    best = next(iter(odds))
    wording = rivals[best][next(iter(rivals[best]))]
    clear = odds[best] > CLEAR and _USUAL.fullmatch(best)
    if request.hearing and share > 0.5 and not clear:
        odds = _listened_again(request.hearing, wording)
    share *= STRANGER ** max(len(wording.strangers) - bool(VERBS & set(wording.before)), 0)
    return {digits: share * odds[digits] for digits in list(odds)[:MAX_RIVALS]}


def _listened_again(hearing: Hearing, best: Dictated) -> dict[str, float]:
    """Each rival is scored in figures and in words, since the search tried only some spellings."""
    found = _rivals([*hearing.hypotheses, *hearing.more_hypotheses()])
    rivals = {digits: list(texts) for digits, texts in list(found.items())[:MAX_RIVALS]}
    for digits in dict.fromkeys([*rivals, *filter(_USUAL.fullmatch, _stutters(best.digits))]):
        rivals[digits] = list(dict.fromkeys([*rivals.get(digits, ()), *_spellings(digits, best)]))
    texts = [text for spellings in rivals.values() for text in spellings]
    return _odds(rivals, dict(zip(texts, hearing.score(texts), strict=True)))


def _rivals(hypotheses: Sequence[Hypothesis]) -> dict[str, dict[str, Dictated]]:
    """The texts that give each string of digits."""
    rivals: dict[str, dict[str, Dictated]] = {}
    for text, _ in hypotheses:
        if (found := dictated(text)) and _is_request(found):
            rivals.setdefault(found.digits, {})[text] = found
    return rivals


def _is_request(found: Dictated) -> bool:
    asked = bool(VERBS & set(found.before)) and not found.strangers
    return asked or len(found.digits) >= BARE_DIGITS


def _odds(rivals: Mapping[str, Iterable[str]], scores: Mapping[str, float]) -> dict[str, float]:
    odds = {
        digits: sum(math.exp(scores[text]) for text in texts)
        * (1 if _USUAL.fullmatch(digits) else ODD_LENGTH)
        for digits, texts in rivals.items()
    }
    total = sum(odds.values())
    return {digits: odds[digits] / total for digits in sorted(odds, key=lambda d: -odds[d])}


def _stutters(digits: str) -> Iterator[str]:
    """With a run of one digit longer or shorter by one, which is how the recogniser miscounts."""
    for run in re.finditer(r"(\d)\1*", digits):
        yield digits[: run.start()] + run[1] + digits[run.start() :]
        if len(run[0]) > 1:
            yield digits[: run.start()] + digits[run.start() + 1 :]


def _spellings(digits: str, like: Dictated) -> Iterator[str]:
    sign, figures = ("plus", digits[1:]) if digits.startswith("+") else ("", digits)
    if figures.isdigit():
        grouped = "-".join(filter(None, (figures[:-7], figures[-7:-4], figures[-4:])))
        for said in ([grouped], figures, one_by_one(figures), one_by_one(figures, "zero")):
            yield " ".join(filter(None, (*like.before, sign, *said, *like.after)))
