"""The simpler scorers that HMMIR is measured against: LMIR and TF-IDF, both on words alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from index.candidates import Candidates
from index.index import Index
from index.query import Query
from index.ragged import Floats, Ints


@dataclass(frozen=True)
class WordStatistics:
    index: Index

    @cached_property
    def rarity(self) -> Floats:
        """Each word's inverse document frequency."""
        _, words, _ = self.occurrences(np.arange(len(self.index)))
        return np.asarray(np.log(len(self.index) / np.bincount(words)))

    @cached_property
    def frequency(self) -> Floats:
        """Each word's share of all the words in the index."""
        _, words, counts = self.occurrences(np.arange(len(self.index)))
        return np.asarray(np.bincount(words, counts) / counts.sum())

    def occurrences(self, documents: Ints) -> tuple[Ints, Ints, Floats]:
        """(row in `documents`, word, count) for each word that a document has."""
        entries = self.index.entries(documents)
        words = self.index.words.take(entries.values["text"])
        rows = entries.owners[words.owners] // len(self.index.fields)
        pairs, pair = np.unique(rows * len(self.index.phones) + words.values, return_inverse=True)
        rows, numbers = np.divmod(pairs, len(self.index.phones))
        return (
            rows,
            numbers,
            np.bincount(pair, entries.values["weight"][words.owners]).astype(float),
        )

    def of_query(self, query: Query, statistic: Floats) -> Floats:
        """The statistic for each arc, and 0 for a word that the index lacks."""
        return np.array([0 if arc.number is None else statistic[arc.number] for arc in query.arcs])


@dataclass(frozen=True)
class Lmir:
    """The query's likelihood under each document's unigram model (Seltzer et al. 2011, eq. 2)."""

    statistics: WordStatistics
    one_field: bool = False  # take the query to be about the one best field; else collapse them
    smoothing: float = 0.2

    def score(self, query: Query, documents: Ints) -> Floats:
        candidates = Candidates(self.statistics.index, query, documents)
        own = candidates.in_field if self.one_field else candidates.in_document
        general = self.statistics.of_query(query, self.statistics.frequency) + 1e-9
        likelihood = np.log((1 - self.smoothing) * own + self.smoothing * general)
        return np.asarray((likelihood @ [arc.posterior for arc in query.arcs]).max(axis=1))


@dataclass(frozen=True)
class TfIdf:
    """The cosine between the query's and each document's weighted words."""

    statistics: WordStatistics

    def score(self, query: Query, documents: Ints) -> Floats:
        rarity = self.statistics.rarity
        asked = np.zeros_like(rarity)
        for arc in query.arcs:
            if arc.number is not None:
                asked[arc.number] += arc.posterior * rarity[arc.number]
        rows, words, counts = self.statistics.occurrences(documents)
        weights = counts * rarity[words]
        products = np.bincount(rows, weights * asked[words], len(documents))
        lengths = np.sqrt(np.bincount(rows, weights**2, len(documents)) * (asked**2).sum())
        return np.asarray(products / lengths.clip(min=1e-12))
