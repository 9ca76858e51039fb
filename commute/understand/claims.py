"""Weighs the apps' accounts of one request against each other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from commute.model.result import Meaning

ABSENT = 0.1  # how often people ask for what an app lacks, against what it has
MOST_ODDS = 500


@dataclass(frozen=True)
class Claim:
    odds: float  # that the request is for this app, against its being for none
    meanings: Sequence[Meaning]  # supposing that it is

    @classmethod
    def by_name(cls, found: Sequence[Meaning], support: float) -> Self:
        """From a search that knows how likely its own matches are. `support` scales its odds."""
        total = sum(meaning.probability for meaning in found)
        return cls(support * _odds(total), scaled(found, 1 / (total + 1e-12)))

    @classmethod
    def by_intent(cls, intent: float, meanings: Sequence[Meaning]) -> Self:
        """From the probability of an app's intents, and what it made of the request."""
        fit = sum(meaning.probability for meaning in meanings)
        staged = [
            replace(m, scores={**m.scores, "intent": intent, "match": m.probability})
            for m in meanings
        ]
        return cls(_odds(intent) * (fit + ABSENT * (1 - fit)), staged)


def weigh(claims: Sequence[Claim]) -> list[Meaning]:
    total = 1 + sum(claim.odds for claim in claims)
    return [
        replace(meaning, scores={**meaning.scores, "app": claim.odds / total})
        for claim in claims
        for meaning in scaled(claim.meanings, claim.odds / total)
    ]


def scaled(meanings: Sequence[Meaning], factor: float) -> list[Meaning]:
    return [replace(meaning, probability=factor * meaning.probability) for meaning in meanings]


def _odds(probability: float) -> float:
    return probability / (1 + 1 / MOST_ODDS - min(probability, 1))
