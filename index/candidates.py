"""A few documents' fields, read out of the index for the scorers that look closely."""

from functools import cached_property

import numpy as np

from index.index import Index
from index.query import Query
from index.ragged import Floats, Ints


class Candidates:
    def __init__(self, index: Index, query: Query, documents: Ints) -> None:
        self.query = query
        self.shape = len(documents), len(index.fields)
        self.entries = index.entries(documents)
        texts, self.text_of_entry = np.unique(self.entries.values["text"], return_inverse=True)
        self.words = index.words.take(texts)

    @cached_property
    def counts(self) -> Floats:
        """[document, field, arc]: how often the arc's word is in the field."""
        numbers = [-1 if arc.number is None else arc.number for arc in self.query.arcs]
        return self._by_field(
            self.words.reduce(np.add, 1.0 * (self.words.values[:, None] == numbers))
        )

    @cached_property
    def lengths(self) -> Floats:
        """[document, field, 1], in words."""
        return self._by_field(self.words.lengths[:, None])

    @property
    def in_field(self) -> Floats:
        """[document, field, arc]: P(word | field, document), by maximum likelihood."""
        return np.asarray(self.counts / self.lengths.clip(min=1e-9))

    @property
    def in_document(self) -> Floats:
        """[document, 1, arc]: P(word | document), with the fields collapsed."""
        length = self.lengths.sum(axis=1, keepdims=True).clip(min=1e-9)
        return np.asarray(self.counts.sum(axis=1, keepdims=True) / length)

    def _by_field(self, by_text: Floats | Ints) -> Floats:
        weighted = by_text[self.text_of_entry] * self.entries.values["weight"][:, None]
        return self.entries.reduce(np.add, weighted).reshape(*self.shape, by_text.shape[1])
