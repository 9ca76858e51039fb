"""From a search among names to how far each can be believed."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import Path

from rapidfuzz.distance import OSA, Levenshtein

from commute.apps.calls.sayings import is_given_name
from commute.apps.calls.wording import CARRIER, VERBS, label_in
from commute.speech.recogniser import Expected, Hearing
from commute.understand.evidence import Evidence, add_audio, from_text
from commute.understand.finder import Finding
from commute.understand.ranking import Ranking
from commute.understand.search import Breadth, Match
from commute.understand.wording import wordings
from lm.lattice import Words
from lm.phones import Phones, pronounce

LEARNED = Path(__file__).with_name("weights.json")

# A name is short and has no context to help it, so more are put to the audio than songs are.
THOROUGH = Breadth(recalled=1500, kept=24, nats=14)
SPELLED_OUT, HEARD_LITERALLY = 0.98, 0.95  # that a name which the book has is for someone in it
IN_PART = 0.001  # every usual part of a name is a name of its own
OUTHEARD = 2.0  # nats by which the audio may prefer another name to one that is still presumed


@dataclass(frozen=True)
class Mention:
    """One name that the request may hold."""

    key: str
    probability: float
    around: Words = ()  # the rest of the request
    unexplained: Words = ()  # those of them which may be part of some other name, or a label
    exact: bool = True  # all of the name was said, and as far as can be told no other
    match: Match | None = None

    @property
    def is_called(self) -> bool:
        """Whether it goes with a verb of calling, however that was heard: "Paul Belinda"."""
        return not VERBS.isdisjoint(self.around) or "called" in self.around


def evidence_of(finding: Finding) -> Evidence:
    """Listens again unless a name was heard just as the book has it."""
    hearing, matches = finding.request.hearing, finding.matches
    if not hearing or not matches:
        return from_spelling(finding, matches)
    clear = finding.is_clear and _sounds_right(matches[0])
    if thorough := not (clear or finding.request.is_late):
        matches = finding.search(finding.lattice(hearing.more_hypotheses()), THOROUGH)
    evidence = from_spelling(finding, matches)
    add_audio(evidence, hearing, thorough)
    return evidence


def guesses(finding: Finding, hearing: Hearing, expected: Expected) -> list[Mention]:
    """From listening for the book's own names. What is heard so is no proof of what was said."""
    lattice = finding.lattice([*hearing.more_hypotheses(), *hearing.expecting(expected)])
    evidence = from_spelling(finding, finding.search(lattice, THOROUGH))
    add_audio(evidence, hearing, thorough=True)
    return [replace(mention, exact=False) for mention in mentions(evidence, hearing)]


def from_spelling(finding: Finding, matches: Sequence[Match]) -> Evidence:
    """With the scores that tell a misheard name from another person's."""
    matches = [match for match in matches if any(segment.field for segment in match.segments)]
    weighed = sum(match.odds > matches[0].odds - THOROUGH.nats for match in matches)
    for match in matches:
        heard, said = _name(match)
        match.scores.update(
            resounded=Levenshtein.normalized_distance(_sound(heard), _sound(said)),
            verbatim=float(heard == said),
            name_words=float(min(len(said), 2)),
            other_name=float(any(word not in said and is_given_name(word) for word in heard)),
            unexplained=float(min(len(_unexplained(match)), 2)),
        )
    return from_text(finding.search.corpus, finding.words, matches, weighed)


def mentions(evidence: Evidence, hearing: Hearing | None) -> list[Mention]:
    """Best first. What the probabilities leave short of one is someone who is not in the book."""
    found = [
        Mention(m.document.key, p, _around(m), _unexplained(m, not hearing), _is_exact(m), m)
        for m, p in _ranked(evidence, bool(hearing))
    ]
    if hearing and found and (best := found[0].match) and _is_whole(best):
        found[0] = replace(found[0], exact=_is_borne_out(best, hearing))
    return found


def _ranked(evidence: Evidence, heard: bool) -> list[tuple[Match, float]]:
    """The ranking alone doubts a name with many near neighbours, even one given word for word."""
    ranked = _ranking("spoken" if heard else "typed")(evidence)
    if heard:
        ranked = _shared_by_homophones(ranked)
    plain = (m for place, (m, _) in enumerate(ranked) if not place or not _strange_before(m))
    literal = next((match for match in plain if _is_literal(match, evidence.words)), None)
    if not literal:
        return ranked
    if heard:
        total = sum(probability for _, probability in ranked)
        return [(match, p * max(HEARD_LITERALLY / total, 1)) for match, p in ranked]
    rivals = [(match, p * (1 - SPELLED_OUT)) for match, p in ranked if match is not literal]
    return [(literal, SPELLED_OUT), *rivals]


def _shared_by_homophones(ranked: list[tuple[Match, float]]) -> list[tuple[Match, float]]:
    """The audio cannot part Jerry from Gerry, so it goes by who is likelier to be asked for."""
    alike: dict[tuple[Phones, Phones], list[tuple[Match, float]]] = {}
    for match, probability in ranked:
        alike.setdefault((_sound(match.said), _sound(_name(match)[1])), []).append(
            (match, probability)
        )
    shared = []
    for group in alike.values():
        odds = [math.exp(m.scores["prior"]) * (1 if _is_whole(m) else IN_PART) for m, _ in group]
        scale = sum(probability for _, probability in group) / sum(odds)
        shared += [(match, odd * scale) for (match, _), odd in zip(group, odds, strict=True)]
    return sorted(shared, key=lambda pair: -pair[1])


def _is_literal(match: Match, words: Words) -> bool:
    """Whether the words are its name, with nothing around it that looks like more of a name."""
    name = _name(match)[1]
    only_asking = all(word in name or word in CARRIER for word in words)
    spelled = match.said == words or (only_asking and set(name) <= set(words))
    strangers = any(map(is_given_name, _strange_before(match))) or _strange_after(match)
    return spelled and _is_whole(match) and not strangers


def _name(match: Match) -> tuple[Words, Words]:
    """As it was heard, and as the book has it."""
    fields = [segment for segment in match.segments if segment.field]
    return tuple(w for s in fields for w in s.heard), tuple(w for s in fields for w in s.said)


def _around(match: Match) -> Words:
    """A phrase that is known stands for what was heard, but "on the boat" is not lost in it."""
    others = [segment for segment in match.segments if not segment.field]
    unknown = (word for s in others if s.cue for word in s.heard if word not in CARRIER)
    return (*(word for s in others for word in s.said), *unknown)


def _sound(words: Words) -> Phones:
    return b"".join(pronounce(words))


def _sounds_right(match: Match) -> bool:
    heard, said = _name(match)
    return _sound(heard) == _sound(said)


def _unexplained(match: Match, typed: bool = False) -> Words:
    return _strange_before(match) + _strange_after(match, typed)


def _strange_before(match: Match) -> Words:
    """The word just before the name, if it may be part of another, as Peter is in "Peter Lee"."""
    before = list(takewhile(lambda segment: not segment.field, match.segments))
    word = before[-1].said[-1] if before and before[-1].is_filler else ""
    in_full = len(match.segments[len(before)].said) > 1  # and so seldom the end of a longer name
    harmless = not word or word in CARRIER or (in_full and not is_given_name(word))
    return () if harmless else (word,)


def _strange_after(match: Match, typed: bool = False) -> Words:
    """Typed words were not misheard, so there it is not enough to sound like a known phrase."""
    rest = dropwhile(lambda segment: not segment.field, match.segments)
    loose = (s for s in rest if s.is_filler or (typed and s.cue))
    return tuple(word for segment in loose for word in segment.heard if word not in CARRIER)


def _dangles(match: Match) -> bool:
    """Whether it takes "Roberts" for "Robert's", with no number to be Robert's."""
    around = _around(match)
    owns = _name(match)[1][-1].endswith("'s") and not match.document.title.endswith("'s")
    return owns and not label_in(around) and not {"phone", "number"} & set(around[1:])


def _is_whole(match: Match) -> bool:
    broken = any(s.guessed or (s.field == "name" and not s.whole) for s in match.segments)
    return not (broken or _dangles(match))


def _is_exact(match: Match) -> bool:
    """A long name may have one slip of the finger, unless that spells another name."""
    heard, name = ("".join(words) for words in _name(match))
    slip = len(name) >= 8 and OSA.distance(heard, name) <= 1 and not match.scores["other_name"]
    return _is_whole(match) and (slip or _sounds_right(match))


def _is_borne_out(match: Match, hearing: Hearing) -> bool:
    """Whether the audio fits the book's name about as well as it does the name that was heard."""
    if _sounds_right(match):
        return True
    as_heard = [replace(s, said=s.heard, whole=False) if s.field else s for s in match.segments]
    texts = [wordings(replace(match, segments=as_heard))[0], *wordings(match)]
    heard, *own = hearing.score(texts)
    return max(own) > heard - OUTHEARD


@cache
def _ranking(name: str) -> Ranking:
    return Ranking(**json.loads(LEARNED.read_bytes())[name])
