"""Rows of different lengths in two flat arrays, which can be memory-mapped."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def mapped(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path, mmap_mode="r"))  # a plain array is quicker to index


@dataclass(frozen=True)
class Ragged:
    values: NDArray[Any]
    bounds: Ints  # row r is values[bounds[r] : bounds[r + 1]]

    @classmethod
    def of(cls, rows: Iterable[Any], dtype: DTypeLike) -> Self:
        rows = list(rows)
        values = np.fromiter(chain.from_iterable(rows), dtype)
        return cls(values, np.cumsum([0, *map(len, rows)]))

    @classmethod
    def of_bytes(cls, rows: Iterable[bytes]) -> Self:
        rows = list(rows)
        return cls(np.frombuffer(b"".join(rows), np.uint8), np.cumsum([0, *map(len, rows)]))

    @classmethod
    def load(cls, stem: Path) -> Self:
        return cls(mapped(stem.with_suffix(".npy")), mapped(stem.with_suffix(".bounds.npy")))

    def save(self, stem: Path) -> None:
        np.save(stem.with_suffix(".npy"), self.values)
        np.save(stem.with_suffix(".bounds.npy"), self.bounds)

    def __add__(self, other: "Ragged") -> "Ragged":
        bounds = np.concatenate([self.bounds, other.bounds[1:] + self.bounds[-1]])
        return Ragged(np.concatenate([self.values, other.values]), bounds)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, row: int) -> NDArray[Any]:
        return self.values[self.bounds[row] : self.bounds[row + 1]]

    @property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def reduce(self, operation: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """Combine, row by row, arrays that stand for this one's values. An empty row gives 0."""
        lengths = self.lengths
        result = np.zeros((len(self), *values.shape[1:]), values.dtype)
        rows = np.flatnonzero(lengths)
        result[rows] = values[self.bounds[rows]]
        for place in range(1, lengths.max(initial=0)):  # far quicker than reduceat on short rows
            rows = rows[lengths[rows] > place]
            result[rows] = operation(result[rows], values[self.bounds[rows] + place])
        return result

    def take(self, rows: Ints) -> "Ragged":
        starts = self.bounds[rows]
        lengths = self.bounds[rows + 1] - starts
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        places = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)
        return Ragged(self.values.take(places), bounds)
