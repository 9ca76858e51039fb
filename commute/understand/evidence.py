"""What is known for and against each match, and about the request, as named numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat

from rapidfuzz.distance import Indel

from commute.speech.recogniser import Hearing
from commute.understand.commands import KIND as COMMAND
from commute.understand.corpus import Corpus
from commute.understand.search import Match
from commute.understand.wording import wordings
from lm.lattice import Words
from lm.phones import Phones, pronounce

COMMON = 1e-4  # the frequency above which a stray word is probably just a way of asking


@dataclass(frozen=True)
class Evidence:
    words: Words = ()  # the best guess at what was said
    matches: Sequence[Match] = ()
    also_ran: Sequence[Match] = ()  # too far behind to weigh, but there to fill a list
    request: dict[str, float] = field(default_factory=dict)


def from_text(corpus: Corpus, words: Words, matches: Sequence[Match], weighed: int) -> Evidence:
    """Adds to each match's scores how well it reads. The first `weighed` are the contenders."""
    as_heard = corpus.ngrams.log_probability(words)
    for match in matches:
        fields = [segment for segment in match.segments if segment.field]
        command = match.document.kind == COMMAND
        loose = sum(not segment.whole or segment.guessed for segment in fields)
        match.scores.update(
            lm=corpus.ngrams.log_probability(match.said) - as_heard,
            phrasing=float(sum(segment.log_probability for segment in match.segments)),
            respelled=respelled(words, match),
            fields=len(fields),
            loose=loose,
            stray=math.log1p(len(match.stray)),
            stray_rare=math.log1p(sum(corpus.english.get(w, 0) < COMMON for w in match.stray)),
            uncued=float(not command and not any(segment.cue for segment in match.segments)),
            command=float(command),
            loose_command=command * math.log1p(len(match.stray) + loose),
        )
    keyword = corpus.phrasings.has_keyword(words)
    request = {"base": 1.0, "length": sum(map(len, words)) / 10, "keyword": float(keyword)}
    return Evidence(words, matches[:weighed], matches[weighed:], request)


def add_audio(evidence: Evidence, hearing: Hearing, thorough: bool) -> None:
    """Rescores the contenders against the audio, each relative to what was first heard.

    Matches that sound the same share their best spelling, since the audio cannot part them.
    """
    first = hearing.hypotheses[0][0]
    sounds = [b"".join(pronounce(match.said)) for match in evidence.matches]
    spellings: dict[Phones, list[str]] = {}
    for sound, match in zip(sounds, evidence.matches, strict=True):
        spellings.setdefault(sound, []).extend(wordings(match))
    texts = [first, *chain.from_iterable(spellings.values())]
    heard = dict(zip(texts, hearing.score(texts), strict=True))
    best = [first, *(max(spellings[sound], key=heard.__getitem__) for sound in sounds)]
    expected = dict(zip(best, hearing.prejudice(best) if thorough else repeat(0.0), strict=False))
    for match, text in zip(evidence.matches, best[1:], strict=True):
        match.scores["acoustic"] = heard[text] - heard[first]
        match.scores["prejudice"] = expected[text] - expected[first]
    no_speech = min(max(hearing.no_speech, 1e-4), 1 - 1e-4)
    evidence.request.update(
        doubt=-heard[first], no_speech=math.log(no_speech / (1 - no_speech)), thorough=thorough
    )


def respelled(words: Words, match: Match) -> float:
    """The share of letters that must change to get from what was heard to the match."""
    return Indel.normalized_distance("".join(words), "".join(match.said))
