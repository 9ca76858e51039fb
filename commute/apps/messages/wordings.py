"""What a spoken reply may have been, and the evidence for each wording."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from commute.apps.messages.phrasebook import Phrasebook
from commute.apps.messages.repairs import Repairs
from commute.apps.messages.words import plain, sound, tokens
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.request import Request
from lm.lattice import Words

CLEAR = 0.7  # the recogniser's probability, from which its words are taken as the driver's own
MENDED, REPAIRS, TEMPLATES = 4, 16, 4  # hypotheses mended; repairs and templates that are tried
FLUENCY, PHONE_BONUS = 0.15, 0.6  # a hypothesis's weight in the lattice, beside its own score


@dataclass(frozen=True)
class Wording:
    text: str
    scores: Mapping[str, float]  # each against the recogniser's first guess


@dataclass(frozen=True)
class Evidence:
    wordings: Sequence[Wording]  # the recogniser's first guess first
    request: Mapping[str, float]
    is_clear: bool


def gather(
    request: Request, hearing: Hearing, book: Phrasebook, repairs: Repairs | None
) -> Evidence:
    """Without `repairs` there are only the recogniser's own wordings."""
    first = plain(request.text)
    is_clear = sum(math.exp(s) for text, s in request.hypotheses if plain(text) == first) >= CLEAR
    texts = [text for text, _ in request.hypotheses]
    if not is_clear and not request.is_late:
        texts += [text for text, _ in hearing.more_hypotheses()]
    heard = _scored(hearing, texts)
    made: list[str] = []
    if repairs and not request.is_late:
        made = _suggested(heard, book, repairs)
    spellings: dict[Words, list[Hypothesis]] = {}
    for text, score in _scored(hearing, texts + made):
        spellings.setdefault(plain(text), []).append((text, score))
    own = {plain(text) for text in texts}
    best = [max(ways, key=lambda way: way[1])[0] for ways in spellings.values()]
    rows = [
        {
            "acoustic": float(np.logaddexp.reduce([score for _, score in ways])),
            "prejudice": prejudice,
            "lm": book.fluency(text),
            "phones": len(sound(words)),
            "words": len(words),
            "template": float(book.spelling(text) is not None),
            "unheard": float(words not in own),
        }
        for (words, ways), text, prejudice in zip(
            spellings.items(), best, hearing.prejudice(best), strict=True
        )
    ]
    wordings = [
        Wording(text, {name: score - rows[0][name] for name, score in row.items()})
        for text, row in zip(best, rows, strict=True)
    ]
    doubt = -max(row["acoustic"] for row in rows)
    return Evidence(wordings, {"base": 1.0, "doubt": doubt, "length": len(first) / 10}, is_clear)


def _scored(hearing: Hearing, texts: Sequence[str]) -> list[Hypothesis]:
    distinct: dict[str, str] = {}
    for text in texts:
        distinct.setdefault(text.lower(), text)
    return list(zip(distinct.values(), hearing.score(list(distinct.values())), strict=True))


def _suggested(heard: Sequence[Hypothesis], book: Phrasebook, repairs: Repairs) -> list[str]:
    """Whole templates, and the best hypotheses mended with pieces of them."""
    weighted = [
        (text, score + FLUENCY * book.fluency(text) + PHONE_BONUS * len(sound(tokens(text))))
        for text, score in heard
    ]
    best = sorted(weighted, key=lambda hypothesis: -hypothesis[1])[:MENDED]
    templates = book.faithful(book.search(best)[:TEMPLATES], best[0][0])
    mended = repairs(best, REPAIRS)
    mended = sorted(mended + repairs(mended[:2], REPAIRS), key=lambda repair: -repair[1])
    return [*(" ".join(tokens(text)) for text in templates), *(t for t, _ in mended[:REPAIRS])]
