"""Binds graphs of concepts to the library's items, the most promising first."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from commute.apps.music.concepts import Concept
from commute.apps.music.library import Library
from commute.apps.music.records import Item
from commute.apps.music.relations import related

FALLING = 0.1  # the odds on each of several related items, against the one before it
MAX_RELATED = 6


@dataclass(frozen=True)
class Binding:
    item: Item
    stages: Mapping[str, float]  # whose product is its probability
    probability: float


@dataclass(order=True)
class _Partial:
    """A graph that has been bound from its innermost concept up to those that are `pending`."""

    doubt: float  # minus its probability so far, which later steps can only lower
    order: int
    item: Item | None = field(compare=False)
    pending: tuple[Concept, ...] = field(compare=False)  # innermost last
    stages: dict[str, float] = field(compare=False)


@dataclass(frozen=True)
class Binder:
    library: Library
    # What an innermost concept may be, given the concept that it is a part of.
    ground: Callable[[Concept, Concept], Sequence[tuple[Item, float]]]

    def __call__(self, graphs: Sequence[tuple[Concept, Mapping[str, float]]]) -> Iterator[Binding]:
        """In order of probability, so that wherever it is cut off it has found the best."""
        order = count()
        heap = [
            _Partial(-math.prod(stages.values()), next(order), None, _chain(graph), dict(stages))
            for graph, stages in graphs
        ]
        heapq.heapify(heap)
        while heap:
            partial = heapq.heappop(heap)
            if partial.item and not partial.pending:
                yield Binding(partial.item, partial.stages, -partial.doubt)
                continue
            *outer, concept = partial.pending
            stage = "relation" if partial.item else "reference"
            found = (
                self.step(partial.item, concept)
                if partial.item
                else self.ground(concept, outer[-1])
            )
            for item, probability in found:
                stages = partial.stages | {stage: partial.stages.get(stage, 1) * probability}
                doubt = partial.doubt * probability
                heapq.heappush(heap, _Partial(doubt, next(order), item, tuple(outer), stages))

    def step(self, item: Item, concept: Concept) -> list[tuple[Item, float]]:
        """What a concept may be, given the item that it is of."""
        assert concept.kind
        picking = concept.place is not None or concept.year is not None
        if picking:
            item = next(iter(self._holder(item, concept)), item)
            if item.kind == concept.kind:
                return []
        found = related(self.library, item, concept.kind)
        if concept.year:
            found = [other for other in found if concept.year in other.years[:1]]
        if concept.place is not None:
            if item.kind == "artist":
                found = sorted((other for other in found if other.years), key=lambda o: o.years[0])
            return [(other, 1.0) for other in found[concept.place :][:1]]
        odds = [1.0 if picking else FALLING**rank for rank in range(len(found[:MAX_RELATED]))]
        return [(other, odd / sum(odds)) for other, odd in zip(found, odds, strict=False)]

    def _holder(self, item: Item, concept: Concept) -> list[Item]:
        """Of a song, "their first album" is its artist's, and "the last track" its album's."""
        if concept.kind == "album":
            return related(self.library, item, "artist")
        return related(self.library, item, "album") if item.kind == "track" else []


def _chain(graph: Concept) -> tuple[Concept, ...]:
    return (graph, *_chain(graph.of)) if graph.of else (graph,)
