"""What each reference stands for, given the gestures that were aligned with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, permutations, zip_longest

import shapely
from shapely import Geometry

from commute.apps.places.atlas.plane import XY, metres
from commute.apps.places.atlas.records import Place
from commute.apps.places.inquiry import AROUND, MAX_STOPS, UnanswerableError
from commute.apps.places.language.references import Form, Reference
from commute.apps.places.language.roles import Role, role_of
from commute.apps.places.pointing.alignment import Link
from commute.apps.places.pointing.sight import Mark, Ranked, Sight
from commute.apps.places.resolving.reading import Reading
from commute.apps.places.resolving.surroundings import Surroundings

UNSAID = Reference("these", 0, 0, number=None)  # stands in for the words that a gesture lacks
_PAID_FOR = "petrol station", "car park"  # which "fuel" and "parking" otherwise ask for


@dataclass(frozen=True)
class Referent:
    """Some places, an area, or with neither the car. Or a name or a kind still to be looked up."""

    places: Ranked = field(default_factory=list)
    shape: Geometry | None = None  # that was circled or pointed at
    reference: Reference = UNSAID
    before: str = ","  # the words that led up to it
    role: Role = "stop"
    kind: str = ""  # said beside a name, as in "the Tesco petrol station"

    @property
    def form(self) -> Form:
        return self.reference.form

    @property
    def is_sought(self) -> bool:
        return not self.places and self.form in ("name", "kind")

    @property
    def where(self) -> Geometry | None:
        return self.shape or (self.places[0][0].shape if self.places else None)


@dataclass
class Referents:
    """For one request."""

    reading: Reading
    goal: str
    sight: Sight
    around: Surroundings
    _so_far: list[Referent] = field(default_factory=list)

    def __call__(self) -> list[Referent]:
        """In the order that they were said."""
        for link in self.reading.links:
            self._so_far += self._of(link)
        return self._so_far

    def _of(self, link: Link) -> list[Referent]:
        if not link.references:
            return self._unspoken(link)
        found: list[Referent] = []
        for reference in link.references:
            taken = [r.places[0][0] for r in found if r.places]
            some = self._pointed(reference, link, taken) if link.marks else self._said(reference)
            before = self.reading.parse.before(reference)
            is_path = link.is_whole_stroke and reference.form in ("these", "route")
            role = role_of(before, is_path)
            later: Role = "stop" if role == "origin" else role
            found += [replace(r, reference=reference, before=before, role=role) for r in some[:1]]
            found += [replace(r, reference=reference, role=later) for r in some[1:]]
        return found

    def _said(self, reference: Reference) -> list[Referent]:
        """With no gesture."""
        car, salient = self.around.car, self.around.salient
        match reference.form:
            case "home" | "work" if self.goal == "save":
                return []
            case "home" | "work" as saved:
                if place := self.around.saved(saved):
                    return [_certain(place)]
                how = f'Tap it on the map and say "save this as {saved}".'
                raise UnanswerableError(f"{saved.capitalize()} is not saved yet. {how}")
            case "street" if car and (street := self.sight.street(shapely.Point(car))):
                return [_certain(street)]
            case "kind" if self.goal == "cost" and reference.kind in _PAID_FOR:
                is_a_stop = self.reading.parse.before(reference).endswith(
                    ("to", "at", "from", "via")
                )
                return [Referent()] * (is_a_stop or len(self.reading.links) == 1)
            case "here" if salient and self.goal == "opening_hours":
                return [_certain(salient)]
            case "this" if not salient and self.goal == "save":
                return [Referent()]
            case "this" | "these" | "route":
                return [_certain(salient)] if salient else []
        return [Referent()]

    def _pointed(self, reference: Reference, link: Link, taken: Sequence[Place]) -> list[Referent]:
        mark, form = link.marks[0], reference.form
        if form == "kind" or self.reading.labels.get(reference):
            return [Referent(shape=mark.shape)]
        if form == "these":
            return self._several(link.marks, reference.kind, reference.number, taken)
        if form == "route" or (form == "area" and self.goal == "opening_hours"):
            return self._several(link.marks)
        if form == "street" or link.is_whole_stroke:
            return [self._street(mark.gesture.shape)]
        places = self.sight.one(mark, reference.kind)
        if len(link.references) > 1:
            others = [place for place, _ in places if place not in taken]
            return [_certain(others[0] if others else places[0][0])]
        is_area = form == "area" or (mark.is_wide and not reference.kind)
        return [Referent([] if is_area and self.goal in AROUND else places, mark.shape)]

    def _unspoken(self, link: Link) -> list[Referent]:
        mark = link.marks[0]
        if self.goal in AROUND and len(link.marks) == 1 and mark.is_wide:
            return [Referent(shape=mark.shape)]
        if self.goal in AROUND and link.is_whole_stroke:
            return [self._street(mark.gesture.shape)]
        first, *rest = self._several(link.marks)
        starts = link.is_whole_stroke and link is self.reading.links[0]
        return [replace(first, role="origin" if starts else "stop"), *rest]

    def _street(self, shape: Geometry) -> Referent:
        street = self.sight.street(shape)
        return _certain(street) if street else Referent(shape=shape)

    def _several(
        self,
        marks: Sequence[Mark],
        kind: str = "",
        number: int | None = None,
        taken: Sequence[Place] = (),
    ) -> list[Referent]:
        """One for each mark, and then the circles take turns to give more."""
        least = 1 + max((number or 0) - len(marks), 0) + len(taken)
        held = {
            mark: [place for place in self.sight.inside(mark, kind, least) if place not in taken]
            for mark in marks
            if mark.is_circle
        }
        ranks = zip_longest(*(places[1:] for places in held.values()))
        others = [place for rank in ranks for place in rank if place]
        more = others[: max((number or MAX_STOPS) - len(marks), 0)]
        found: list[Referent] = []
        for mark in marks:
            if places := held.get(mark):
                earlier = [r.places[0][0].point for r in (*self._so_far, *found) if r.places]
                start = earlier[-1] if earlier else self.around.car or mark.point
                meant = [places[0], *(place for place in places if place in more)]
                found += map(_certain, _toured(meant, start))
            else:
                found.append(Referent(self.sight.one(mark, kind), mark.shape))
        return found


def _certain(place: Place) -> Referent:
    return Referent([(place, 1.0)])


def _toured(places: Sequence[Place], start: XY) -> Sequence[Place]:
    """In the order that is shortest as the crow flies."""
    if len(places) > MAX_STOPS:
        return places
    points = {start, *(place.point for place in places)}
    apart = {(a, b): metres(a, b) for a in points for b in points}

    def length(order: Sequence[Place]) -> float:
        return sum(apart[leg] for leg in pairwise([start, *(place.point for place in order)]))

    return min(permutations(places), key=length)
