"""HMMIR's emissions: how likely each field, cue or filler is to have given each stretch.

Each is a matrix [first slot, last slot + 1] of odds against the stretch being any English at all,
so a sequence of them is a matrix product.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from index.candidates import Candidates
from index.grammar import Grammar
from index.index import Index
from index.query import Query
from index.ragged import Floats, Ints
from index.spans import Spans, Texts
from lm.confusions import Confusions
from lm.lattice import NO_WORD


@dataclass(frozen=True)
class Weights:
    # Equation 4 of Seltzer et al. (2011), for a field said as a bag of words.
    field: float = 0.6
    document: float = 0.1
    english: float = 0.05
    # How often a field is said that way, and how often in order and matched by sound.
    bag: float = 0.002
    phonetic: float = 0.998
    # Leaving off the start or the end of a name, in nats: once, and for each phone left off.
    partial: float = 2.3
    partial_phone: float = 0.2
    # Words that nothing accounts for: to begin a run of them, and for each.
    filler_run: float = 0.05
    filler_word: float = 0.25
    # How far being common makes a word likelier than its phones alone, from 0 to 1.
    frequency: float = 0.4


@dataclass(frozen=True)
class Model:
    index: Index
    grammar: Grammar
    confusions: Confusions
    english: Mapping[str, float]  # the frequencies of common words
    weights: Weights


class Emissions:
    def __init__(self, model: Model, query: Query, documents: Ints) -> None:
        self._weights = weights = model.weights
        self.candidates = Candidates(model.index, query, documents)

        # Each word's log probability as chance phones, and as any English.
        chance = np.array([model.confusions.chance[list(arc.phones)].sum() for arc in query.arcs])
        frequency = np.log([model.english.get(arc.word, 1e-99) for arc in query.arcs])
        english = chance + weights.frequency * (frequency - chance).clip(min=0)
        self._empty = np.array([slot.get(NO_WORD, 0) for slot in query.lattice.slots])
        self._posteriors = np.zeros((len(query.arcs), len(query)))
        for row, arc in zip(self._posteriors, query.arcs, strict=True):
            row[arc.slot] = arc.posterior

        self._no_words = self._stretches(np.zeros_like(english))
        fillers = self._stretches(np.full_like(english, weights.filler_word)) - self._no_words
        self.filler = self._no_words + weights.filler_run * fillers

        texts = self._names(model.index) + model.grammar.texts
        self.spans = Spans(query, chance - english, texts, model.confusions)
        self.names, self.phrases = np.split(self.spans.odds(), [len(self.candidates.words)])
        self.cues = {
            cue: np.einsum("p,pij->ij", mixture, self.phrases)
            for cue, mixture in model.grammar.mixtures.items()
        }
        self.bags = self._bags(np.exp(-english.clip(min=-100)))
        self.fields = self.bags + self._by_sound()  # [document, field, first, last + 1]

    def _names(self, index: Index) -> Texts:
        words = self.candidates.words
        phones = index.phones.take(words.values)
        text_bounds = phones.bounds[words.bounds]
        before = phones.bounds[:-1] - text_bounds[words.owners]
        after = text_bounds[words.owners + 1] - phones.bounds[1:]
        start, stop = (
            -self._weights.partial * (left_off > 0) - self._weights.partial_phone * left_off
            for left_off in (before, after)
        )
        return Texts(words, phones, start, stop)

    def _by_sound(self) -> Floats:
        entries = self.candidates.entries
        weights = self._weights.phonetic * entries.values["weight"][:, None, None]
        best = entries.reduce(np.maximum, weights * self.names[self.candidates.text_of_entry])
        return best.reshape(self.bags.shape)

    def _bags(self, against_english: Floats) -> Floats:
        candidates, weights = self.candidates, self._weights
        own = weights.field * candidates.in_field + weights.document * candidates.in_document
        bags = self._stretches(own * against_english + weights.english) - self._no_words
        return np.asarray(bags * (weights.bag * (candidates.lengths > 0))[..., None])

    def _stretches(self, by_arc: Floats) -> Floats:
        """From odds for each arc, in the last axis, to their products over each stretch."""
        by_slot = self._empty + np.einsum("...a,as->...s", by_arc, self._posteriors)
        size = len(self._empty) + 1
        products = np.zeros((*by_slot.shape[:-1], size * size))
        diagonal = np.ones((*by_slot.shape[:-1], size))
        for length in range(size):
            products[..., length : size * (size - length) : size + 1] = diagonal
            diagonal = diagonal[..., :-1] * by_slot[..., length:]
        return products.reshape(*by_slot.shape[:-1], size, size)
