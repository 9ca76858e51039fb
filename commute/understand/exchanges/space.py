"""The mathematical model of meaning: the paper's equations 1 to 5."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from commute.understand.exchanges.turn import OUTCOMES, Outcome
from index.ragged import Floats

EPSILON = 0.1  # an axis belongs to an outcome if it has this share of its strongest axis's weight


@dataclass(frozen=True)
class Moments:
    """All that the model needs of the rows that it has seen. Its size does not grow with them."""

    counts: Floats  # [outcome]
    sums: Floats  # [outcome, feature]
    products: Floats  # [feature, feature]

    @classmethod
    def of(cls, rows: Floats, outcomes: list[Outcome]) -> Self:
        members = np.array([[outcome == o for o in outcomes] for outcome in OUTCOMES], float)
        return cls(members.sum(axis=1), members @ rows, rows.T @ rows)

    def plus(self, other: Self, weight: float = 1.0) -> Self:
        return type(self)(*(a + weight * b for a, b in zip(self.parts, other.parts, strict=True)))

    @property
    def parts(self) -> tuple[Floats, Floats, Floats]:
        return self.counts, self.sums, self.products


class Space:
    """Two things differ from the paper. Features are centred, or the first axis would be the mean
    and every outcome's strongest. And distances are in units of each subspace's spread, or the
    outcome with the fewest axes would always be the nearest.
    """

    def __init__(self, moments: Moments) -> None:
        count = moments.counts.sum()
        self._mean = moments.sums.sum(axis=0) / count
        covariance = moments.products / count - np.outer(self._mean, self._mean)
        norms = np.sqrt(covariance.diagonal().clip(min=1e-9))  # equation 1
        variances, axes = np.linalg.eigh(covariance / np.outer(norms, norms))
        self._projection = axes / norms[:, None]
        self._centroids = self._project(moments.sums / moments.counts[:, None])  # equation 4
        # An eigenvector's sign is arbitrary, so equations 2 and 5 take the magnitude.
        shares = np.abs(self._centroids) / np.abs(self._centroids).max(axis=1, keepdims=True)
        weights = np.where(shares > EPSILON, shares, 0)
        spread = (weights * variances).sum(axis=1, keepdims=True)
        self._weights = weights / spread

    def distances(self, row: Floats) -> Floats:
        """To each outcome's centroid, in that outcome's subspace: equation 5."""
        squares = (self._centroids - self._project(row)) ** 2
        return np.asarray(np.sqrt((self._weights * squares).sum(axis=1)))

    def _project(self, rows: Floats) -> Floats:
        return np.asarray(np.einsum("...f,fa->...a", rows - self._mean, self._projection))
