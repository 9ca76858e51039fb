"""Weighs the apps' accounts of one request against each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from commute.model.result import Meaning

ABSENT = 0.1  # how often people ask for what an app lacks, against what it has
FOUND = 4  # and how much likelier it is to find something in a request that is meant for it
MOST_ODDS = 500


@dataclass(frozen=True)
class Claim:
    odds: float  # that the request is for this app, against its being for none
    meanings: Sequence[Meaning]  # supposing that it is

    @classmethod
    def by_name(cls, found: Sequence[Meaning], support: Callable[[Meaning], float]) -> Self:
        """From a search that knows how likely its own matches are. `support` scales their odds."""
        supported = [replace(m, probability=m.probability * support(m)) for m in found]
        before, after = (sum(m.probability for m in each) + 1e-12 for each in (found, supported))
        return cls(_odds(before) * after / before, scaled(supported, 1 / after))

    @classmethod
    def by_intent(cls, intent: float, meanings: Sequence[Meaning]) -> Self:
        """From the probability of an app's intents, and what it made of the request."""
        fit = sum(meaning.probability for meaning in meanings)
        staged = [
            replace(m, scores={**m.scores, "intent": intent, "match": m.probability})
            for m in meanings
        ]
        found = sum(meaning.probability for meaning in meanings if meaning.choice)
        return cls(_odds(intent) * (FOUND * found + fit - found + ABSENT * (1 - fit)), staged)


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
