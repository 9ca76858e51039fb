"""From the words of a message, heard or typed, to a few texts that differ in meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from commute.apps.messages.odds import Odds
from commute.apps.messages.phrasebook import Phrasebook
from commute.apps.messages.wordings import gather
from commute.apps.messages.words import gist, plain
from commute.apps.messages.writing import punctuated, tidied
from commute.understand.embedding import embedder
from commute.understand.request import Request

MAX_DRAFTS = 8
FAINT = 0.001  # a less likely wording is not worth a row
FAINT_DISSENT = 0.02  # nor is this, if it has other facts than the first
# With templates alone: the likeness at which one is as probable as none, and the slope about it.
ALIKE, SHARPNESS = 0.65, 15.0
PARAPHRASED = 3  # wordings


@dataclass(frozen=True)
class Draft:
    text: str
    probability: float
    scores: Mapping[str, float] = field(default_factory=dict)


class Composer:
    def __init__(self, book: Phrasebook, models: Path | None) -> None:
        self.book, self._models = book, models
        self.odds = {name: Odds.load(name) for name in ("mix", "dictation")}

    def __call__(self, request: Request) -> list[Draft]:
        """Best first. The request is only the message, with no carrier."""
        way = request.context.replies
        drafts = self._heard(request) if request.hearing else [Draft(request.text, 1.0)]
        if way == "templates":
            return self._paraphrased(drafts)
        if not request.hearing:
            return drafts
        return [replace(draft, text=self._written(draft.text, way == "mix")) for draft in drafts]

    def _heard(self, request: Request) -> list[Draft]:
        evidence = gather(request, self.book)
        odds = self.odds["dictation" if request.context.replies == "dictation" else "mix"]
        drafts = [
            Draft(wording.text, probability, wording.scores)
            for wording, probability in zip(evidence.wordings, odds(evidence).tolist(), strict=True)
        ]
        ranked = _distinct(drafts)
        if evidence.is_clear:
            first, *others = _led_by(drafts[0].text, ranked)
        else:  # the templates may mend the words, and may not overrule the facts
            by_ear = drafts[self.odds["dictation"](evidence).argmax()].text
            facts = self.book.facts(by_ear)
            agreeing = (d.text for d in ranked if facts.agree_with(self.book.facts(d.text)))
            first, *others = _led_by(next(agreeing, by_ear), ranked)
        facts = self.book.facts(first.text)
        worthwhile = (
            draft
            for draft in others[: MAX_DRAFTS - 1]
            if draft.probability
            > (FAINT if facts.agree_with(self.book.facts(draft.text)) else FAINT_DISSENT)
        )
        return [first, *worthwhile]

    def _written(self, said: str, by_template: bool) -> str:
        """Punctuated as the template that has the same words, if there is one."""
        book, words = self.book, plain(said)
        if by_template and (template := book.spelling(said)):
            return template
        slotted = [t for t in book.search([(said, 0)])[:10] if "{" in t] if by_template else []
        same = (tidied(text) for text in book.faithful(slotted, said) if plain(text) == words)
        return next(same, None) or punctuated(said)

    def _paraphrased(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Each wording hands its probability to the templates that say much the same."""
        embed, drafts = embedder(self._models), drafts[:PARAPHRASED]
        templates = self.book.search([(d.text, np.log(d.probability + 1e-9)) for d in drafts])
        total, found = sum(draft.probability for draft in drafts), []
        for draft in drafts:
            texts = [tidied(text) for text in self.book.faithful(templates, draft.text)]
            said, *offered = embed([" ".join(plain(text)) for text in (draft.text, *texts)])
            likeness = [float(said @ vector) for vector in offered]
            odds = np.exp(SHARPNESS * (np.array(likeness) - ALIKE))
            shares = draft.probability / total * odds / (1 + odds.sum())
            found += [
                Draft(text, share, {"likeness": alike})
                for text, share, alike in zip(texts, shares.tolist(), likeness, strict=True)
            ]
        return [draft for draft in _distinct(found)[:MAX_DRAFTS] if draft.probability > FAINT]


def _distinct(drafts: Sequence[Draft]) -> list[Draft]:
    """Best first. Of those that say the same the likeliest stays, with the probability of all."""
    kept: dict[bytes, Draft] = {}
    for draft in sorted(drafts, key=lambda draft: -draft.probability):
        if better := kept.get(key := gist(draft.text)):
            draft = replace(better, probability=better.probability + draft.probability)
        kept[key] = draft
    return sorted(kept.values(), key=lambda draft: -draft.probability)


def _led_by(text: str, ranked: Sequence[Draft]) -> list[Draft]:
    """It shares alike with those that it overtakes, so that the driver gets to choose."""
    place = [gist(draft.text) for draft in ranked].index(gist(text))
    leading = [replace(ranked[place], text=text), *ranked[:place]]
    share = sum(draft.probability for draft in leading) / len(leading)
    return [*(replace(draft, probability=share) for draft in leading), *ranked[place + 1 :]]
