"""Aligns references with gestures by Viterbi, keeping both in order.

Speech and gesture need not overlap in time, so only their order, types and numbers count. A step
takes one reference with any number of marks, several references with one circle, or a mark alone.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from commute.apps.places.language.goals import Pairing
from commute.apps.places.language.references import Form, Reference
from commute.apps.places.pointing.gestures import Gesture
from commute.apps.places.pointing.sight import Mark, Sight, marks_of

MAX_MARKS = 24
BLUNTNESS = {0.03: 0.0, 0.012: 0.4, 0.07: 0.4}  # ways to find a stroke's turns, and their costs

UNSPOKEN = 1.5  # a mark with no reference
UNPOINTED: dict[Form, float] = {  # and a reference with no mark
    "here": 1.0, "this": 1.5, "these": 2.5, "street": 1.5, "area": 1.5, "route": 1.5,
}  # fmt: skip
WRONG_TYPE = 0.8
WRONG_NUMBER = 1.0  # for each place too many or too few


@dataclass(frozen=True)
class Link:
    references: tuple[Reference, ...]
    marks: tuple[Mark, ...]

    @property
    def is_whole_stroke(self) -> bool:
        marks = self.marks
        return len(marks) > 1 and marks[0].corner == 0 and marks[0].corners == len(marks)

    @property
    def pairings(self) -> list[Pairing]:
        kinds = [mark.gesture.kind for mark in self.marks]
        gesture = "points" if len(kinds) > 1 and kinds[0] != "stroke" else "".join(kinds[:1])
        return [(reference, gesture) for reference in self.references] or [(None, gesture)]


@dataclass(frozen=True)
class Aligner:
    sight: Sight
    # The cost of a name's being at a mark, and of a reference's having none, beyond the usual.
    name_cost: Callable[[Reference, Mark], float]
    alone_cost: Callable[[Reference], float]

    def __call__(
        self, references: Sequence[Reference], gestures: Sequence[Gesture]
    ) -> tuple[float, list[Link]]:
        """The least cost, and the links that have it."""
        ways = {tuple(marks_of(gestures, b)[:MAX_MARKS]): c for b, c in reversed(BLUNTNESS.items())}
        found = [(self._viterbi(tuple(references), marks), extra) for marks, extra in ways.items()]
        (cost, links), extra = min(found, key=lambda way: way[0][0] + way[1] * (1 + len(way[0][1])))
        return cost + extra, _with_unspoken_joined(links)

    def _viterbi(
        self, references: tuple[Reference, ...], marks: tuple[Mark, ...]
    ) -> tuple[float, list[Link]]:
        best: dict[tuple[int, int], tuple[float, list[Link]]] = {(0, 0): (0.0, [])}
        for said in range(len(references) + 1):
            for drawn in range(len(marks) + 1):
                so_far, links = best[said, drawn]
                for link in _steps(references[said:], marks[drawn:]):
                    after = said + len(link.references), drawn + len(link.marks)
                    # With nothing said, the number of a stroke's turns is no sign of anything.
                    cost = so_far + self._cost(link) * bool(references)
                    if cost < best.get(after, (math.inf,))[0]:
                        best[after] = cost, [*links, link]
        return best[len(references), len(marks)]

    def _cost(self, link: Link) -> float:
        if not link.references:
            return UNSPOKEN * (link.marks[0].corner == 0 or 0.7)
        reference, mark = link.references[0], next(iter(link.marks), None)
        if not mark:
            return UNPOINTED.get(reference.form, 0) + self.alone_cost(reference)
        if len(link.references) > 1:
            wanted = sum(r.number or 2 for r in link.references)
            missing = max(wanted - len(self.sight.inside(mark, least=wanted)), 0)
            heres = sum(r.form == "here" for r in link.references)  # likelier to be the car
            return (
                0.3
                + 0.5 * heres
                + WRONG_NUMBER * missing
                + sum(self._fit(r, mark) for r in link.references)
            )
        if reference.form == "these":
            return self._number(reference, link.marks)
        if reference.form == "route":
            return WRONG_TYPE * (not link.is_whole_stroke)
        if len(link.marks) == 1:
            return self._fit(reference, mark) + 0.2 * (mark.corners > 1)
        if not link.is_whole_stroke or reference.kind:
            return math.inf
        if reference.form in ("street", "area"):
            return WRONG_TYPE * (reference.form == "area")
        return (
            0.6 if reference.form == "here" and self.sight.street(mark.gesture.shape) else math.inf
        )

    def _fit(self, reference: Reference, mark: Mark) -> float:
        match reference.form:
            case "name":
                return self.name_cost(reference, mark)
            case "kind":
                return 0.7
            case "area":
                return 0 if mark.is_circle else WRONG_TYPE
            case "street" | "route":
                return WRONG_TYPE / 2
            case "here" | "this" | "these":
                place, _ = self.sight.one(mark, reference.kind)[0]
                return WRONG_TYPE * bool(reference.kind and reference.kind not in place.kinds)
        return math.inf

    def _number(self, reference: Reference, marks: Sequence[Mark]) -> float:
        wanted = reference.number or max(len(marks), 2)
        most = sum(
            len(self.sight.inside(mark, reference.kind, wanted)) if mark.is_circle else 1
            for mark in marks
        )
        mixed = len({mark.gesture.kind for mark in marks}) > 1
        wrong = max(wanted - most, len(marks) - wanted, 0)
        misfit = sum(self._fit(reference, mark) for mark in marks) / len(marks)
        return WRONG_NUMBER * wrong + 0.2 * mixed + misfit


def _steps(references: tuple[Reference, ...], marks: tuple[Mark, ...]) -> Iterator[Link]:
    if references:
        yield from (Link(references[:1], marks[:count]) for count in range(len(marks) + 1))
    if marks:
        yield Link((), marks[:1])
    if marks and marks[0].is_circle:
        yield from (Link(references[:n], marks[:1]) for n in range(2, min(len(references), 6) + 1))


def _with_unspoken_joined(links: Sequence[Link]) -> list[Link]:
    joined: list[Link] = []
    for link in links:
        if joined and not link.references and not joined[-1].references:
            link = Link((), joined.pop().marks + link.marks)
        joined.append(link)
    return joined
