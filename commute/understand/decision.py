"""The one decision rule: act, offer the four, or say that nothing fits."""

from collections.abc import Sequence
from dataclasses import replace

from commute.model.result import MAX_CHOICES, Choice, Decision, Result
from commute.understand.evidence import Evidence
from commute.understand.phrasings import Phrasings
from commute.understand.ranking import Ranking

# The probability at which each response costs the driver less than the next.
ACT = 0.75  # the wrong song costs about four glances at a list
OBEY = 0.6  # a wrong pause or skip is undone with one press
OFFER = 0.2  # a list is worth a glance if it holds the answer this often
NAMESAKE = 0.15  # a song and its album of the same name are both listed if each is this likely

STAGES = ("lm", "bm25f", "hmmir", "acoustic", "prejudice", "prior")


def conclude(heard: str, evidence: Evidence, ranking: Ranking, phrasings: Phrasings) -> Result:
    choices, offered = [], []
    for rank, (match, probability) in enumerate(ranking(evidence)):
        meaning = phrasings.owners[match.document.kind].meaning(match.document, match.segments)
        if meaning.choice:
            scores = {stage: match.scores[stage] for stage in STAGES if stage in match.scores}
            choices.append(replace(meaning.choice, probability=probability, scores=scores))
            offered.append(meaning)
        elif rank == 0 and probability >= OBEY:
            return Result(heard, meaning.intent, "act", slots=meaning.slots)
        if len(choices) == MAX_CHOICES:
            break
    if (decision := decide(choices)) != "reject":
        return Result(heard, offered[0].intent, decision, tuple(choices), offered[0].slots)
    intent = phrasings.intent_by_keyword(evidence.words) or "none"
    return Result(heard if evidence.words else "", intent, decision, tuple(choices))


def decide(choices: Sequence[Choice]) -> Decision:
    if choices and choices[0].probability >= ACT and not _has_namesake(*choices):
        return "act"
    return "choose" if sum(choice.probability for choice in choices) >= OFFER else "reject"


def _has_namesake(first: Choice, *others: Choice) -> bool:
    return any(
        other.kind != first.kind
        and (other.name, other.artist) == (first.name, first.artist)
        and other.probability >= NAMESAKE
        for other in others
    )
