"""From the names that a search found to how far each can be believed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rapidfuzz.distance import OSA, Levenshtein

from commute.apps.calls.sayings import is_given_name
from commute.apps.calls.wording import CARRIER, label_in
from commute.understand.evidence import Evidence
from commute.understand.ranking import Ranking
from commute.understand.search import Match
from lm.lattice import Words
from lm.phones import pronounce

LEARNED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Mention:
    """One name that the request may hold."""

    key: str
    probability: float
    around: Words = ()  # the rest of the request
    unexplained: Words = ()  # those of them which may be part of some other name, or a label
    exact: bool = True  # all of the name was said, and as far as can be told nothing else
    match: Match | None = None


def mentions(evidence: Evidence, heard: bool) -> list[Mention]:
    """Best first. What the probabilities leave short of one is someone who is not in the book."""
    ranked = _ranking("spoken" if heard else "typed")(with_name_scores(evidence))
    return [
        Mention(
            match.document.key,
            probability,
            tuple(word for s in match.segments if not s.field for word in s.said),
            tuple(_unexplained(match)),
            _is_exact(match, heard),
            match,
        )
        for match, probability in ranked
    ]


def with_name_scores(evidence: Evidence) -> Evidence:
    """Adds what tells a misheard name from another person's."""
    for match in evidence.matches:
        heard, said = _name(match)
        sounds = [b"".join(pronounce(words)) for words in (heard, said)]
        around = [word for s in match.segments if not s.field for word in s.said]
        owns = said[-1].endswith("'s") and not match.document.title.endswith("'s")
        match.scores.update(
            resounded=Levenshtein.normalized_distance(*sounds),
            name_words=float(min(len(said), 2)),
            name_length=min(len(sounds[1]), 12) / 10,
            verbatim=float(heard == said),
            other_name=float(any(word not in said and is_given_name(word) for word in heard)),
            unexplained=float(min(len(list(_unexplained(match))), 2)),
            dangling=float(owns and not label_in(around) and not {"phone", "number"} & {*around}),
        )
    return evidence


def _name(match: Match) -> tuple[Words, Words]:
    """As it was heard, and as the book has it."""
    fields = [segment for segment in match.segments if segment.field]
    return tuple(w for s in fields for w in s.heard), tuple(w for s in fields for w in s.said)


def _unexplained(match: Match) -> Iterator[str]:
    """The strange word just before the name, as Peter is in "Peter Lee", and any after it."""
    first = next(place for place, segment in enumerate(match.segments) if segment.field)
    before = [word for s in match.segments[:first][-1:] if s.is_filler for word in s.said[-1:]]
    if len(match.segments[first].said) > 1:  # a name in full is seldom the end of another
        before = list(filter(is_given_name, before))
    after = [word for s in match.segments[first:] if s.is_filler for word in s.said]
    return (word for word in before + after if word not in CARRIER)


def _is_exact(match: Match, heard: bool) -> bool:
    if any(s.guessed or (s.field == "name" and not s.whole) for s in match.segments):
        return False
    if heard or not match.scores.get("resounded"):
        return True
    typed, name = ("".join(words) for words in _name(match))
    return OSA.distance(typed, name) <= (len(name) >= 8) and not match.scores["other_name"]


@cache
def _ranking(name: str) -> Ranking:
    return Ranking(**json.loads(LEARNED.read_bytes())[name])
