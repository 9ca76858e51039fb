"""Latent semantic analysis from terms to goals.

The equations are those of Hui and Meng, "Latent Semantic Analysis for Multimodal User Input With
Speech and Gestures", IEEE/ACM Transactions on Audio, Speech and Language Processing, 2014.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from index.ragged import Floats

Terms = Sequence[str]

RETAINED = 0.85  # the share of the singular values' sum that is kept


@dataclass(frozen=True)
class Weighting:
    terms: dict[str, int]
    information: Floats  # one less each term's normalised entropy

    @classmethod
    def of(cls, inquiries: Sequence[Terms]) -> Self:
        terms = {term: row for row, term in enumerate(sorted(set().union(*inquiries)))}
        counts = _counts(terms, inquiries).tocoo()
        shares = counts.data / counts.sum(axis=1)[counts.row]
        entropy = -np.bincount(counts.row, shares * np.log(shares)) / np.log(len(inquiries))
        return cls(terms, 1 - entropy)

    def __call__(self, inquiries: Sequence[Terms]) -> sparse.csr_array:
        """G, by equations 1 and 2: [term, inquiry]."""
        lengths = np.array([max(len(terms), 1) for terms in inquiries])
        return (_counts(self.terms, inquiries) * self.information[:, None] / lengths).tocsr()


@dataclass(frozen=True)
class Projection:
    goals: list[str]
    weighting: Weighting
    matrix: Floats  # F times U transposed: [goal, term]

    @classmethod
    def learn(cls, inquiries: Sequence[Terms], goals: Sequence[str]) -> Self:
        names, weighting = sorted(set(goals)), Weighting.of(inquiries)
        g = weighting(inquiries)
        # Equation 3, from the eigenvectors of G'G, which is far smaller than G is when dense.
        squares, v = np.linalg.eigh((g.T @ g).toarray())
        s, v = np.sqrt(squares.clip(min=0))[::-1], v[:, ::-1]
        order = int(np.searchsorted(s.cumsum(), RETAINED * s.sum())) + 1
        u = g @ (v[:, :order] / s[:order])
        w = u.T @ g  # 4
        h = np.array([[goal == name for goal in goals] for name in names], float)  # 6
        f = h @ w.T / s[:order] ** 2  # 7, where W W' is the diagonal of the squares
        return cls(names, weighting, f @ u.T)

    def __call__(self, terms: Terms) -> dict[str, float]:
        """Equation 8, over just the terms that are there."""
        rows = [self.weighting.terms[term] for term in terms if term in self.weighting.terms]
        weights = self.matrix[:, rows] @ self.weighting.information[rows] / max(len(terms), 1)
        return dict(zip(self.goals, weights.tolist(), strict=True))

    def save(self, folder: Path) -> None:
        (folder / "names.json").write_text(json.dumps([self.goals, self.weighting.terms]))
        np.save(folder / "weights.npy", np.vstack([self.weighting.information, self.matrix]))

    @classmethod
    def load(cls, folder: Path) -> Self:
        goals, terms = json.loads((folder / "names.json").read_bytes())
        weights = np.load(folder / "weights.npy")
        return cls(goals, Weighting(terms, weights[0]), weights[1:])


def _counts(rows: dict[str, int], inquiries: Sequence[Terms]) -> sparse.csr_array:
    cells = [(rows[t], n) for n, terms in enumerate(inquiries) for t in terms if t in rows]
    where = np.array(cells, int).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(cells)), where), (len(rows), len(inquiries)))
