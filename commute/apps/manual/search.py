"""From a question to the sections that may answer it, by their words, sounds and meaning."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Self

import numpy as np

from commute.apps.manual import wording
from commute.apps.manual.catalogue import Catalogue
from commute.apps.manual.sentences import Sentence
from commute.model.result import MAX_CHOICES
from commute.speech.recogniser import Hypothesis
from commute.understand.embedding import Embedder, Vectors
from index.bm25f import Bm25f
from index.query import Query
from index.ragged import Floats, Ints
from index.terms import FIRST_WORD
from lm.confusions import Confusions
from lm.lattice import Lattice, Words

WEIGHTS = Path(__file__).with_name("weights.json")  # written by benchmarks.manual.learning

RECALLED = 16  # sections by their words, and as many by their meaning
MAX_TERMS = 40
ACOUSTIC_POWER = 0.6
PHONE_WEIGHT = 0.4
GLOSSES = 4
SYNONYM = 0.5  # the weight of the manual's other names for what was said

# In choosing a section's sentence, against a cosine's 1.
OPENING = 0.06  # the first sentence, or the first step
MIDWAY = 0.1  # against a later step, which means little alone
SLIGHT = 0.1  # against one that is near to the question only by its heading
FIGURE = 0.05  # for one with a number, when a quantity is asked for
_QUANTITY = {"much", "many", "often", "long", "fast", "big", "tall", "wide", "heavy", "tight"}
_QUANTITY |= {"size", "pressure", "pressures", "capacity", "maximum", "limit", "weight", "psi"}

Scores = Mapping[str, float]


@dataclass(frozen=True)
class Weights:
    """Two log-linear models: which section, and whether any."""

    which: Scores
    whether: Scores

    @classmethod
    def load(cls) -> Self:
        return cls(**json.loads(WEIGHTS.read_bytes()))

    def shares(self, rows: Sequence[Scores]) -> Floats:
        odds = np.array([_weighted(row, self.which) for row in rows])
        return np.asarray(np.exp(odds - np.logaddexp.reduce(odds)))

    def probabilities(self, rows: Sequence[Scores], overall: Scores) -> Floats:
        shares = self.shares(rows)
        odds = _weighted(summary(rows, shares, overall), self.whether)
        return shares / (1 + math.exp(-odds))


def summary(rows: Sequence[Scores], shares: Floats, overall: Scores) -> Scores:
    """What there is to go on in believing any of them."""
    expected = {name: float(shares @ [row[name] for row in rows]) for name in rows[0]}
    return {**expected, **overall, "constant": 1}


def _weighted(scores: Scores, weights: Scores) -> float:
    return sum(weight * scores[name] for name, weight in weights.items())


@dataclass(frozen=True)
class Question:
    """Each stage is worked out when it is first asked for, and kept."""

    hypotheses: Sequence[Hypothesis]
    catalogue: Catalogue
    confusions: Confusions
    embed: Embedder

    @cached_property
    def terms(self) -> Words:
        return wording.terms(self._reworded[0])[:MAX_TERMS]

    @cached_property
    def candidates(self) -> Ints:
        by_words, by_meaning = (np.argsort(-s)[:RECALLED] for s in (self._bm25f, self._wholes))
        return np.union1d(by_words, by_meaning)

    @cached_property
    def scores(self) -> list[Scores]:
        """Of each candidate."""
        numbers = self.candidates
        columns = {
            "bm25f": self._bm25f[numbers] / (self._bm25f.max() + 4),
            "coverage": self._coverage[numbers],
            "section": self._wholes[numbers],
            "sentence": [self._cosines(self.catalogue.sentences[n]).max() for n in numbers],
        }
        rows = np.column_stack(list(columns.values())).tolist()
        return [dict(zip(columns, row, strict=True)) for row in rows]

    @property
    def overall(self) -> Scores:
        """The signs that no section answers.

        They are words that the manual never uses, a thing that it never mentions, and being as
        near to the rest of it as any question about a car is.
        """
        return {
            "foreign": sum(not len(found) for found in self._holders) / len(self.terms),
            "lacking": wording.lacking(self._said, self.catalogue.usage) / len(self.terms),
            "background": float(np.sort(self._wholes)[:-MAX_CHOICES].sum() / len(self._wholes)),
        }

    def sentence_scores(self, number: int, heading: str, every: Sequence[Sentence]) -> list[float]:
        """How well each of a section's sentences answers."""
        scores: list[float] = self._cosines(self.catalogue.sentences[number]).tolist()
        scores += [fmean(scores)] * (len(every) - len(scores))
        beyond_heading = set(self.terms).difference(wording.terms(wording.words(heading)))
        scores[0] += OPENING if beyond_heading else 2 * OPENING
        wants_figure = not _QUANTITY.isdisjoint(self._reworded[0])
        for place, sentence in enumerate(every):
            scores[place] += FIGURE * (wants_figure and any(map(str.isdigit, sentence.text[3:])))
            scores[place] -= SLIGHT * sentence.is_slight
            if sentence.step:
                scores[place] += OPENING if sentence.step == 1 else -MIDWAY
        return scores

    @cached_property
    def _said(self) -> list[str]:
        return wording.topic(self.hypotheses[0][0])

    @cached_property
    def _reworded(self) -> tuple[list[str], list[str]]:
        return wording.reworded(self._said, self.catalogue.usage)

    @cached_property
    def _synonyms(self) -> Words:
        terms = wording.terms(" ".join(self._reworded[1]).split())
        return tuple(term for term in dict.fromkeys(terms) if term not in self.terms)[:MAX_TERMS]

    @cached_property
    def _bm25f(self) -> Floats:
        """Of each section, over the lattice and the synonyms."""
        wordings = [
            (wording.reworded(wording.topic(text), self.catalogue.usage)[0], ACOUSTIC_POWER * score)
            for text, score in self.hypotheses
        ]
        heard = Lattice.from_hypotheses([(wording.terms(w)[:MAX_TERMS], s) for w, s in wordings])
        lattice = Lattice((*heard.slots, *Lattice.of(self._synonyms).slots))
        emphasis = [1.0] * len(heard.slots) + [SYNONYM] * len(self._synonyms)
        index = self.catalogue.index
        scorer, scores = Bm25f(index, self.confusions, PHONE_WEIGHT), np.zeros(len(index))
        found, scores[found] = scorer.recall(Query.of(lattice, index), emphasis)
        return scores

    @cached_property
    def _holders(self) -> list[Ints]:
        """The sections that have each term."""
        index = self.catalogue.index
        return [
            np.empty(0, int) if word is None else index.postings[FIRST_WORD + word]["document"]
            for word in map(index.find_word, self.terms)
        ]

    @cached_property
    def _coverage(self) -> Floats:
        """The share of the question's terms that each section has, rarer ones counting for more."""
        count = len(self.catalogue)
        covered, total = np.zeros(count), 0.0
        for found in self._holders:
            covered[found] += (rarity := math.log((count + 1) / (len(found) + 0.5)))
            total += rarity
        return covered / total

    @cached_property
    def _vector(self) -> Vectors:
        """Between what was said, and that with the manual's own names after it."""
        glossed = self._said + self._reworded[1][:GLOSSES]
        vector = self.embed(list(dict.fromkeys(map(" ".join, (self._said, glossed))))).sum(axis=0)
        return np.asarray(vector / np.linalg.norm(vector))

    @cached_property
    def _wholes(self) -> Floats:
        return self._cosines(self.catalogue.wholes)

    def _cosines(self, vectors: Vectors) -> Floats:
        return np.asarray(np.einsum("nd,d->n", vectors, self._vector))  # `@` would wake BLAS
