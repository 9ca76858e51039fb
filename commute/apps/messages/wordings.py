"""What a spoken reply may have been, and the evidence for each wording."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from commute.apps.messages.phrasebook import Phrasebook
from commute.apps.messages.words import plain, sound, tokens
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.request import Request
from lm.lattice import Words

CLEAR = 0.7  # the recogniser's probability, from which its words are taken as the driver's own
TEMPLATES = 4  # the best that the search finds are tried against the audio
FLUENCY = 0.3  # the power of the n-gram model, in a hypothesis's weight in the lattice


@dataclass(frozen=True)
class Wording:
    text: str
    scores: Mapping[str, float]  # each against the recogniser's first guess


@dataclass(frozen=True)
class Evidence:
    wordings: Sequence[Wording]  # the recogniser's first guess first
    request: Mapping[str, float]
    is_clear: bool


def gather(request: Request, book: Phrasebook) -> Evidence:
    """Listens again unless the first guess is clear."""
    hearing, first = request.hearing, plain(request.text)
    assert hearing
    texts = [text for text, _ in request.hypotheses]
    is_clear = sum(math.exp(s) for text, s in request.hypotheses if plain(text) == first) >= CLEAR
    if not is_clear and not request.is_late:
        texts += [text for text, _ in hearing.more_hypotheses()]
    if not is_clear and not request.is_late and request.context.replies != "dictation":
        texts += _suggested(hearing, _scored(hearing, texts), book)

    spellings: dict[Words, list[Hypothesis]] = {}
    for text, score in _scored(hearing, texts):
        spellings.setdefault(plain(text), []).append((text, score))
    wordings = [_wording(ways, book) for ways in spellings.values()]
    doubt = -max(wording.scores["acoustic"] for wording in wordings)
    base = wordings[0].scores
    return Evidence(
        [Wording(w.text, {name: w.scores[name] - base[name] for name in base}) for w in wordings],
        {"base": 1.0, "doubt": doubt, "length": len(first) / 10},
        is_clear,
    )


def _suggested(hearing: Hearing, heard: Sequence[Hypothesis], book: Phrasebook) -> list[str]:
    """Templates, and what is heard when they are expected. Each has the facts of some guess."""
    weighted = [(text, score + FLUENCY * book.fluency(text)) for text, score in heard]
    best, _ = max(weighted, key=lambda hypothesis: hypothesis[1])
    templates = book.faithful(book.search(weighted)[:TEMPLATES], best)
    facts = [book.facts(text) for text, _ in heard]
    steered = [text for text, _ in hearing.expecting(book.expected)]
    return [
        *(" ".join(tokens(template)) for template in templates),
        *(text for text in steered if any(map(book.facts(text).are_kept_by, facts))),
    ]


def _scored(hearing: Hearing, texts: Sequence[str]) -> list[Hypothesis]:
    distinct: dict[str, str] = {}
    for text in texts:
        distinct.setdefault(text.lower(), text)
    return list(zip(distinct.values(), hearing.score(list(distinct.values())), strict=True))


def _wording(spellings: Sequence[Hypothesis], book: Phrasebook) -> Wording:
    text, _ = max(spellings, key=lambda spelling: spelling[1])
    scores = {
        "acoustic": float(np.logaddexp.reduce([score for _, score in spellings])),
        "phones": len(sound(plain(text))),
        "words": len(plain(text)),
        "rare": book.rare_words(text),
        "lm": book.fluency(text),
        "template": float(book.spelling(text) is not None),
    }
    return Wording(text, scores)
