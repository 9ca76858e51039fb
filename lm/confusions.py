"""How likely the recogniser is to hear one phone for another, or to add or drop one."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lm.phones import GROUPS, PHONES, Phones

GAP = len(PHONES)  # stands for "no phone" in the table's last row and column
LEARNED = Path(__file__).with_name("confusions.json")
SMOOTHING = 20  # phones' worth of the guess from phonetics, in each row


@dataclass(frozen=True)
class Confusions:
    """`counts[said, heard]`. Its scores are log odds against the heard phone being chance."""

    counts: NDArray[np.float64]

    @classmethod
    def load(cls, path: Path = LEARNED) -> Self:
        return cls(np.array(list(json.loads(path.read_bytes()).values()), np.float64))

    @classmethod
    def learn(cls, pairs: Iterable[tuple[Phones, Phones, float]], rounds: int = 2) -> Self:
        """From weighted (said, heard) pairs: align by the table, count, and go round again."""
        pairs = list(pairs)
        table = cls(np.zeros((GAP + 1, GAP + 1)))
        for _ in range(rounds):
            counts = np.zeros_like(table.counts)
            for said, heard, weight in pairs:
                for edit in table.align(said, heard):
                    counts[edit] += weight
            table = cls(counts)
        return table

    def save(self, path: Path = LEARNED) -> None:
        rows = zip((*PHONES, ""), self.counts.round(1).tolist(), strict=True)
        lines = (f'"{said}": {json.dumps(row, separators=(",", ":"))}' for said, row in rows)
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    @cached_property
    def chance(self) -> NDArray[np.float64]:
        """The log probability of hearing each phone, knowing nothing of what was said."""
        heard = self._smoothed[:, :GAP].sum(axis=0)
        return np.asarray(np.log(heard / heard.sum()))

    @cached_property
    def substitution(self) -> NDArray[np.float64]:
        """[said, heard]"""
        return self._given_said[:, :GAP] - self.chance

    @cached_property
    def deletion(self) -> NDArray[np.float64]:
        return self._given_said[:, GAP]

    @cached_property
    def insertion(self) -> NDArray[np.float64]:
        return np.asarray(np.log(self._smoothed[GAP, :GAP] / self._smoothed.sum()) - self.chance)

    @cached_property
    def source(self) -> NDArray[np.float64]:
        """[heard, said]: the probability of what was said, given what was heard."""
        pairs = self._smoothed[:GAP, :GAP].T
        return np.asarray(pairs / pairs.sum(axis=1, keepdims=True))

    def align(self, said: Phones, heard: Phones) -> Iterator[tuple[int, int]]:
        """The likeliest edits, as (said, heard) with GAP for nothing, last first."""
        best = {(0, 0): (0.0, (GAP, GAP))}
        for i, j in np.ndindex(len(said) + 1, len(heard) + 1):
            ways = []
            if i and j:
                a, b = said[i - 1], heard[j - 1]
                ways.append((best[i - 1, j - 1][0] + self.substitution[a, b], (a, b)))
            if i:
                ways.append((best[i - 1, j][0] + self.deletion[said[i - 1]], (said[i - 1], GAP)))
            if j:
                ways.append((best[i, j - 1][0] + self.insertion[heard[j - 1]], (GAP, heard[j - 1])))
            if ways:
                best[i, j] = max(ways)
        while i or j:
            edit = best[i, j][1]
            yield edit
            i, j = i - (edit[0] != GAP), j - (edit[1] != GAP)

    @cached_property
    def _given_said(self) -> NDArray[np.float64]:
        rows = self._smoothed[:GAP]
        return np.asarray(np.log(rows / rows.sum(axis=1, keepdims=True)))

    @cached_property
    def _smoothed(self) -> NDArray[np.float64]:
        group = np.array([n for n, members in enumerate(GROUPS) for _ in members.split()])
        guess = np.full_like(self.counts, 0.005)
        guess[:GAP, :GAP] += 0.08 * (group[:, None] == group) + 0.5 * np.eye(GAP)
        guess[:GAP, GAP], guess[GAP, :GAP] = 0.08, 0.05
        return self.counts + SMOOTHING * guess
