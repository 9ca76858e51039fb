"""A lattice, looked up in an index, and the interface of everything that scores one."""

from dataclasses import dataclass
from typing import Protocol, Self

from index.index import Index
from index.ragged import Floats, Ints
from lm.lattice import Lattice
from lm.phones import Phones, pronounce


@dataclass(frozen=True)
class Arc:
    slot: int
    word: str
    posterior: float
    phones: Phones
    number: int | None  # in the index's vocabulary


@dataclass(frozen=True)
class Query:
    lattice: Lattice
    arcs: tuple[Arc, ...]  # the words, in the order of their slots

    @classmethod
    def of(cls, lattice: Lattice, index: Index) -> Self:
        entries = [
            (slot, word, posterior)
            for slot, rivals in enumerate(lattice.slots)
            for word, posterior in rivals.items()
            if word
        ]
        sounds = pronounce(word for _, word, _ in entries)
        arcs = (
            Arc(slot, word, posterior, phones, index.find_word(word))
            for (slot, word, posterior), phones in zip(entries, sounds, strict=True)
        )
        return cls(lattice, tuple(arcs))

    def __len__(self) -> int:
        return len(self.lattice.slots)


class Scorer(Protocol):
    def score(self, query: Query, documents: Ints) -> Floats:
        """One number for each document, higher for a better match."""
