"""From a lattice to the documents that best account for it: BM25F recall, then HMMIR."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from rapidfuzz.distance import Indel

from commute.understand.corpus import Corpus
from index.bm25f import Bm25f
from index.document import Document
from index.emissions import Model
from index.hmmir import Segment, Walks
from index.query import Query
from index.ragged import Floats, Ints
from lm.lattice import Lattice, Words

CARRIER_EMPHASIS = 0.15  # in recall, of words such as "play" and "by"
RECALL_PRIOR = 1.5  # BM25F points for each nat of prior
LEAST_LIKENESS = 0.42  # in letters, of a name to what stands for it
HMMIR_POWER = 0.7  # it takes phones to be misheard one by one, and so is too sure of itself


@dataclass(frozen=True)
class Match:
    document: Document
    segments: list[Segment]
    odds: float  # in nats, before the audio is asked
    scores: dict[str, float]  # by stage; later stages add theirs

    @cached_property
    def said(self) -> Words:
        """The request, if this is what it meant."""
        return tuple(word for segment in self.segments for word in segment.said)

    @cached_property
    def stray(self) -> Words:
        """The heard words that it does not account for."""
        return tuple(word for s in self.segments if s.is_filler for word in s.said)

    @property
    def is_whole(self) -> bool:
        """Whether it accounts for every word, with names that were said in full."""
        return not self.stray and all(segment.whole for segment in self.segments)

    @property
    def is_corroborated(self) -> bool:
        """Whether the request begins and ends with two of its names, whatever comes between."""
        first, last = self.segments[0], self.segments[-1]
        named = first.field and last.field and first.field != last.field
        return bool(named) and (first.heard, last.heard) == (first.said, last.said) and last.whole

    @property
    def is_guesswork(self) -> bool:
        """Whether it puts a name where nothing like it was heard. Only the audio can back that."""
        return any(map(_is_guess, self.segments))

    def without_guesses(self, fields: Container[str | None]) -> Self:
        """So that "from the start" is stray words, and no failed attempt at an album's year."""
        segments = [
            Segment(s.heard, s.heard) if s.field in fields and _is_guess(s) else s
            for s in self.segments
        ]
        return replace(self, segments=segments)


@dataclass(frozen=True)
class Recalled:
    documents: Ints
    bm25f: Floats  # as a share of the best
    priors: Floats


@dataclass(frozen=True)
class Breadth:
    recalled: int  # documents for HMMIR to read
    kept: int  # matches, at the most
    nats: float  # behind the best, past which matches are kept only to fill a list
    least: int = 6


@dataclass(frozen=True)
class Search:
    corpus: Corpus
    model: Model
    boosts: Mapping[str, float]  # added to the log priors of documents, by key

    def __call__(self, lattice: Lattice, breadth: Breadth) -> list[Match]:
        """Best first."""
        index = self.corpus.index
        query = Query.of(lattice, index)
        found = self.recall(query, breadth.recalled)
        if not len(found.documents):
            return []
        walks = Walks(self.model, query, found.documents)
        odds = HMMIR_POWER * walks.scores + found.priors
        close = int((odds > odds.max() - breadth.nats).sum())
        stages = {"bm25f": found.bm25f, "hmmir": walks.scores, "prior": found.priors}
        rows = _best(odds, min(max(close, breadth.least), breadth.kept))
        return [
            Match(
                index.document(found.documents[row]),
                segments,
                float(odds[row]),
                {name: float(scores[row]) for name, scores in stages.items()},
            )
            for row, segments in zip(rows, walks.segments(rows), strict=True)
        ]

    def recall(self, query: Query, count: int) -> Recalled:
        index = self.corpus.index
        carrier = self.corpus.phrasings.carrier(query.lattice.best)
        emphasis = [CARRIER_EMPHASIS if slot in carrier else 1.0 for slot in range(len(query))]
        documents, scores = Bm25f(index, self.model.confusions).recall(query, emphasis)
        priors = index.priors[documents]
        boosted = index.find_documents(self.boosts)
        known = np.isin(boosted, documents)
        boosts = np.fromiter(self.boosts.values(), np.float32)
        priors[np.searchsorted(documents, boosted[known])] += boosts[known]
        rows = _best(scores + RECALL_PRIOR * priors, count)
        return Recalled(documents[rows], scores[rows] / scores.max(initial=1e-9), priors[rows])


def _is_guess(segment: Segment) -> bool:
    likeness = Indel.normalized_similarity("".join(segment.heard), "".join(segment.said))
    return bool(segment.field) and segment.whole and likeness < LEAST_LIKENESS


def _best(scores: Floats, count: int) -> Ints:
    top = np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    return top[np.lexsort((top, -scores[top]))]
