"""What is known for and against each match, and against them all, as named numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from commute.speech.recogniser import Hearing
from commute.understand.commands import KIND as COMMAND
from commute.understand.corpus import Corpus
from commute.understand.search import Match
from commute.understand.wording import wordings
from lm.lattice import Words

COMMON = 1e-4  # the frequency above which a stray word is probably just a way of asking


@dataclass(frozen=True)
class Evidence:
    words: Words  # the best guess at what was said
    matches: Sequence[Match]  # weighed against each other and against "none of these"
    also_ran: Sequence[Match]  # too far behind to weigh, but there to fill a list
    against: dict[str, float]  # for "none of these"


def weigh(
    corpus: Corpus,
    words: Words,
    matches: Sequence[Match],
    also_ran: Sequence[Match],
    hearing: Hearing | None,
) -> Evidence:
    """Adds to the matches' scores."""
    against = {
        "none": 1.0,
        "letters": _letters(words),
        "keyword": float(bool(corpus.phrasings.intent_by_keyword(words))),
    }
    heard_lm = corpus.ngrams.log_probability(words)
    for match in (*matches, *also_ran):
        segments = match.segments
        said = tuple(word for segment in segments for word in segment.said)
        stray = [word for segment in segments if segment.is_filler for word in segment.said]
        rare = [word for word in stray if corpus.english.get(word, 0) < COMMON]
        command = match.document.kind == COMMAND
        partial = sum(not segment.whole for segment in segments)
        from rapidfuzz.distance import Indel

        eng = lambda ws: sum(math.log(corpus.english.get(w, 3e-6)) for w in ws)
        match.scores.update(
            lm=corpus.ngrams.log_probability(said) - heard_lm,
            phrasing=float(sum(segment.log_probability for segment in segments)),
            length=_letters(said) - _letters(words),
            stray=math.log1p(len(stray)),
            stray_rare=math.log1p(len(rare)),
            partial=partial,
            command=float(command),
            loose_command=command * (len(stray) + partial),
            english=eng(said) - eng(words),
            nwords=len(said) - len(words),
            nstray=len(stray),
            inner=sum(len(s.said) for s in segments[1:] if s.is_filler),
            fields=sum(bool(s.field) for s in segments),
            named=_letters([w for s in segments if s.field for w in s.said]),
            same=float(said == words),
            edit=Indel.normalized_distance("".join(said), "".join(words)),
            album=float(match.document.kind == "album"),
            artist=float(match.document.kind == "artist"),
            bare=float(not any(s.cue for s in segments)),
        )
    if hearing:
        against |= _ask_the_audio(hearing, matches)
    return Evidence(words, matches, also_ran, against)


def _ask_the_audio(hearing: Hearing, matches: Sequence[Match]) -> dict[str, float]:
    free = hearing.hypotheses[0][0]
    ways = [wordings(match) for match in matches]
    texts = [free, *(text for way in ways for text in way)]
    scores = dict(zip(texts, hearing.score(texts), strict=True))
    for match, way in zip(matches, ways, strict=True):
        match.scores["acoustic"] = max(scores[text] for text in way) - scores[free]
    low = dict(zip(texts, hearing.score([t.lower() for t in texts]))) if LOW else scores
    for match, way in zip(matches, ways, strict=True):
        match.scores["low"] = max(low[text] for text in way) - scores[free]
    no_speech = min(max(hearing.no_speech, 1e-4), 1 - 1e-4)
    return {"doubt": -scores[free], "no_speech": math.log(no_speech / (1 - no_speech))}


LOW = False


def _letters(words: Words) -> float:
    return sum(map(len, words)) / 10
