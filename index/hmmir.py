"""HMMIR: a request is a walk through a document's hidden fields (Seltzer et al. 2011, eq. 3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from index.emissions import Emissions, Model
from index.grammar import Step
from index.query import Query
from index.ragged import Floats, Ints
from lm.lattice import Words

# For each step: where each of its parts began, and whether it was taken, by [document, end].
Trail = list[tuple[Step, list[Ints], NDArray[np.bool_]]]


@dataclass(frozen=True)
class Segment:
    """A stretch of the request, and what most likely gave it."""

    heard: Words
    said: Words  # what the source would sound like; for filler, what was heard
    log_probability: float = 0.0  # of the source being put that way
    cue: str | None = None
    field: str | None = None
    name: int = 0  # which of the field's names
    whole: bool = True
    guessed: bool = False  # the field fits here, but does not sound like what was heard

    @property
    def is_filler(self) -> bool:
        return not (self.cue or self.field)


@dataclass(frozen=True)
class Hmmir:
    model: Model

    def score(self, query: Query, documents: Ints) -> Floats:
        return Walks(self.model, query, documents).scores


class Walks:
    """The sum over each document's walks, and on request its likeliest one."""

    def __init__(self, model: Model, query: Query, documents: Ints) -> None:
        self._model, self._best_words = model, query.lattice.best
        self._emissions = emissions = Emissions(model, query, documents)
        self._stay = np.eye(len(query) + 1)
        self._cues: dict[str | None, Floats] = {None: self._stay}
        for cue, spoken in emissions.cues.items():
            self._cues[cue] = (
                model.grammar.probability(cue, "") * self._stay + spoken @ emissions.filler
            )
        self._kinds = model.index.kinds[documents]
        odds = np.zeros(len(documents))
        for kind in np.unique(self._kinds):
            rows = np.flatnonzero(self._kinds == kind)
            odds[rows] = self._forward(self._chain(kind), emissions.fields[rows])
        self.scores: Floats = np.log(odds.clip(1e-300, 1e300))  # log odds against any English

    def segments(self, rows: Ints) -> list[list[Segment]]:
        """The likeliest walk of each of these documents."""
        walks: dict[int, list[Segment]] = {}
        for kind in np.unique(self._kinds[rows]):
            alike = rows[self._kinds[rows] == kind]
            trail = self._viterbi(self._chain(kind), alike)
            walks |= {row: self._retraced(trail, at, row) for at, row in enumerate(alike)}
        return [walks[row] for row in rows]

    def _viterbi(self, chain: Sequence[Step], rows: Ints) -> Trail:
        """Each part of a step is a matrix; a skip goes round them."""
        reached = np.tile(self._emissions.filler[0], (len(rows), 1))
        trail = []
        for step in chain:
            taken, origins = reached * step.chance, []
            for matrix in self._parts(step, rows):
                ways = taken[:, :, None] * matrix
                origins.append(ways.argmax(axis=1))
                taken = ways.max(axis=1)
            skipped = reached * (1 - step.chance)
            trail.append((step, origins, taken > skipped))
            reached = np.maximum(taken, skipped)
        return trail

    def _retraced(self, trail: Trail, at: int, row: int) -> list[Segment]:
        end = len(self._best_words)
        segments: list[Segment] = []
        for step, origins, was_taken in reversed(trail):
            if was_taken[at, end]:
                cuts = [end]
                for origin in reversed(origins):
                    cuts.insert(0, int(origin[at, cuts[0]]))
                segments[:0], end = self._describe(step, row, cuts), cuts[0]
        return [segment for segment in (self._filler(0, end), *segments) if segment.said]

    def _chain(self, kind: int) -> Sequence[Step]:
        index = self._model.index
        chain = self._model.grammar.chains[index.kind_names[kind]]
        return [step for step in chain if not step.field or step.field in index.fields]

    def _forward(self, chain: Sequence[Step], fields: Floats) -> Floats:
        filler = self._emissions.filler
        reached = np.tile(filler[0], (len(fields), 1))  # [document, slots accounted for]
        for step in chain:
            taken = reached @ self._cues[step.cue]
            if step.field:
                field = fields[:, self._model.index.fields.index(step.field)]
                taken = np.einsum("di,dij->dj", taken, field) @ filler
            reached = step.chance * taken + (1 - step.chance) * reached
        return reached[:, -1]

    def _parts(self, step: Step, rows: Ints) -> Iterator[Floats]:
        emissions = self._emissions
        if step.cue:
            unsaid = self._model.grammar.probability(step.cue, "")
            yield unsaid * self._stay + emissions.cues[step.cue]
            yield emissions.filler
        if step.field:
            yield emissions.fields[rows, self._model.index.fields.index(step.field)]
            yield emissions.filler

    def _describe(self, step: Step, row: int, cuts: list[int]) -> Iterator[Segment]:
        if step.cue:
            yield self._cue(step.cue, cuts[0], cuts[1])
            yield self._filler(cuts[1], cuts[2])
        if step.field:
            yield self._field(step.field, step.chance, row, cuts[-3], cuts[-2])
            yield self._filler(cuts[-2], cuts[-1])

    def _filler(self, start: int, end: int) -> Segment:
        heard = self._heard(start, end)
        return Segment(heard, heard)

    def _cue(self, cue: str, start: int, end: int) -> Segment:
        grammar = self._model.grammar
        if start == end:
            return Segment((), (), cue=cue)
        phrase = grammar.phrases[
            (self._emissions.phrases[:, start, end] * grammar.mixtures[cue]).argmax()
        ]
        chance = np.log(grammar.probability(cue, phrase) + 1e-300)
        return Segment(self._heard(start, end), tuple(phrase.lower().split()), chance, cue=cue)

    def _field(self, field: str, chance: float, row: int, start: int, end: int) -> Segment:
        index, emissions = self._model.index, self._emissions
        column = index.fields.index(field)
        cell = row * len(index.fields) + column
        entries = emissions.candidates.entries[cell]
        first = emissions.candidates.entries.bounds[cell]
        texts = emissions.candidates.text_of_entry[first : first + len(entries)]
        sounds = entries["weight"] * emissions.names[texts, start, end]
        best = int(sounds.argmax())
        said = emissions.spans.words(texts[best], start, end)
        guessed = not said or bool(sounds[best] < emissions.bags[row, column, start, end])
        if guessed:  # nothing sounds like it, so suppose the main name, said in full
            best, said = 0, range(len(emissions.candidates.words[texts[0]]))
        words = emissions.candidates.words[texts[best]]
        return Segment(
            self._heard(start, end),
            tuple(index.word(words[place]) for place in said),
            np.log(chance * entries["weight"][best]) + emissions.spans.cost(texts[best], said),
            field=field,
            name=int(entries["name"][best]),
            whole=len(said) == len(words),
            guessed=guessed,
        )

    def _heard(self, start: int, end: int) -> Words:
        return tuple(filter(None, self._best_words[start:end]))
