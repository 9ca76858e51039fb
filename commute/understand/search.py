"""From a lattice to the documents that best account for it: BM25F recall, then HMMIR."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from commute.understand.corpus import Corpus
from index.bm25f import Bm25f
from index.document import Document
from index.emissions import Model, Weights
from index.hmmir import Segment, Walks
from index.query import Query
from index.ragged import Floats, Ints
from lm.confusions import Confusions
from lm.lattice import Lattice

CARRIER_EMPHASIS = 0.15  # in recall, of words such as "play" and "by"
RECALL_PRIOR = 1.5  # BM25F points for each nat of prior


@dataclass(frozen=True)
class Match:
    document: Document
    segments: list[Segment]
    scores: dict[str, float]  # by stage; later stages add theirs

    @property
    def score(self) -> float:
        """Log odds against being any English at all, before the audio is asked."""
        return self.scores["hmmir"] + self.scores["prior"]


class Search:
    """One lattice's recall, which can be looked into narrowly and then more widely."""

    def __init__(
        self,
        corpus: Corpus,
        confusions: Confusions,
        lattice: Lattice,
        boosts: Mapping[str, float],
        weights: Weights = Weights(),  # noqa: B008 (frozen)
    ) -> None:
        """`boosts` add to the log priors of documents, by key."""
        self._index = index = corpus.index
        self._model = Model(index, corpus.phrasings.grammar, confusions, corpus.english, weights)
        self.query = Query.of(lattice, index)
        carrier = corpus.phrasings.carrier(lattice.best)
        emphasis = [CARRIER_EMPHASIS if slot in carrier else 1 for slot in range(len(self.query))]
        self._recalled, self._bm25f = Bm25f(index, confusions).recall(self.query, emphasis)
        self._priors = index.priors[self._recalled]
        for key, boost in boosts.items():
            self._priors[self._recalled == index.find_document(key)] += boost

    def recalled(self, width: int) -> Ints:
        return self._recalled[self._widest(width)]

    def matches(self, width: int, count: int) -> list[Match]:
        """The best `count` of the first `width` documents recalled."""
        rows = self._widest(width)
        if not len(rows):
            return []
        documents, priors = self._recalled[rows], self._priors[rows]
        bm25f = self._bm25f[rows] / self._bm25f.max()
        walks = Walks(self._model, self.query, documents)
        return [
            Match(
                self._index.document(documents[row]),
                walks.segments(row),
                {
                    "bm25f": float(bm25f[row]),
                    "hmmir": float(walks.scores[row]),
                    "prior": float(priors[row]),
                },
            )
            for row in _best(walks.scores + priors, count)
        ]

    def _widest(self, width: int) -> Ints:
        return _best(self._bm25f + RECALL_PRIOR * self._priors, width)


def _best(scores: Floats, count: int) -> Ints:
    top = np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    return top[np.lexsort((top, -scores[top]))]
