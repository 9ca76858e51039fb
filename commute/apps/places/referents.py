"""From references and their gestures to the places that each may mean, in the order of a journey."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, permutations, zip_longest

import shapely
from shapely import Geometry

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, metres
from commute.apps.places.atlas.records import Place
from commute.apps.places.inquiry import JOURNEYS, MAX_STOPS, UnanswerableError
from commute.apps.places.language.references import Reference
from commute.apps.places.language.roles import Role, is_crossing, is_nearness, role_of
from commute.apps.places.lookup import Lookup
from commute.apps.places.pointing.alignment import Link
from commute.apps.places.pointing.sight import Mark, Ranked, Sight
from commute.apps.places.reading import Reading

AROUND = ("find", "bus", "rail", "map_command")  # goals for which a circle is an area


@dataclass(frozen=True)
class Referent:
    """A place, an area or the car; or, until it is looked up, a name or a kind near `shape`."""

    places: Ranked = field(default_factory=list)
    shape: Geometry | None = None  # that was circled or pointed at
    reference: Reference | None = None
    before: str = ""  # the words that led up to it
    role: Role = "stop"
    is_car: bool = False
    kind: str = ""  # said beside a name, as in "the Tesco petrol station"

    @property
    def is_sought(self) -> bool:
        return not self.places and bool(self.reference and self.reference.form in ("name", "kind"))

    @property
    def where(self) -> Geometry | None:
        return self.shape or (self.places[0][0].shape if self.places else None)


@dataclass(frozen=True)
class Resolver:
    """For one request."""

    atlas: Atlas
    sight: Sight
    lookup: Lookup
    reading: Reading
    goal: str
    car: XY | None
    saved: Callable[[str], Place | None]
    salient: Place | None

    def __call__(self) -> list[Referent] | None:
        """None if something that was named is not on the map."""
        said = [referent for link in self.reading.links for referent in self._referents(link)]
        found: list[Referent] = []
        near = self.car or self.atlas.summary.centre
        for referent in _in_travel_order(self._joined(said)):
            if referent.is_sought and not (referent := self._sought(referent, near)).places:
                return None
            if referent.places and self.goal in JOURNEYS:
                near = referent.places[0][0].point
            found.append(referent)
        return found

    def _referents(self, link: Link) -> list[Referent]:
        if not link.references:
            return self._unspoken(link)
        found: list[Referent] = []
        for reference in link.references:
            before = self.reading.parse.before(reference)
            taken = [r.places[0][0] for r in found if r.places]
            some = self._pointed(reference, link, taken) if link.marks else self._said(reference)
            role = role_of(before)
            if link.is_whole_stroke and reference.form in ("route", "these") and role == "stop":
                role = (
                    "stop"
                    if before.endswith(("to", "visit")) and reference.form == "these"
                    else "origin"
                )
            elif reference.form == "these" and before.endswith(("apart are", "connects", "links")):
                role = "origin"
            for number, referent in enumerate(some):
                part: Role = "stop" if number and role == "origin" else role
                found.append(
                    replace(
                        referent,
                        reference=reference,
                        before=before if not number else ",",
                        role=part,
                    )
                )
        return found

    def _said(self, reference: Reference) -> list[Referent]:
        """With no gesture."""
        match reference.form:
            case "home" | "work" if self.goal == "map_command" and self.lookup.is_saving:
                return []
            case "home" | "work":
                if not (place := self.saved(reference.form)):
                    raise UnanswerableError(
                        f"{reference.form.capitalize()} is not saved yet. "
                        f'Tap it on the map and say "save this as {reference.form}".'
                    )
                return [_certain(place)]
            case "street" if self.car and (street := self.sight.street(shapely.Point(self.car))):
                return [_certain(street)]
            case "here" if self.goal == "opening_hours" and self.salient:
                return [_certain(self.salient)]
            case "here" | "car" | "area" | "street":
                return [Referent(is_car=True)]
            case "this" | "these" | "route":
                return [_certain(self.salient)] if self.salient else []
        return [Referent()]

    def _pointed(self, reference: Reference, link: Link, taken: Sequence[Place]) -> list[Referent]:
        mark, form = link.marks[0], reference.form
        is_alone = len(link.references) == 1
        if form == "kind" or self.reading.labels.get(reference):
            return [Referent(shape=mark.shape)]
        if form in ("these", "route"):
            return self._several(
                link.marks, reference.kind, reference.number if form == "these" else None, taken
            )
        if form == "street" or link.is_whole_stroke:
            return [self._street(mark.gesture.shape)]
        if form == "area" and self.goal == "opening_hours":
            return self._several(link.marks, "", None, taken)
        is_area = form == "area" or (
            mark.is_circle
            and is_alone
            and not reference.kind
            and (form == "here" or self.goal != "find")
        )
        if is_area and self.goal in AROUND:
            return [Referent(shape=mark.shape)]
        places = self.sight.one(mark, reference.kind)
        others = [(place, share) for place, share in places if place not in taken]
        return [Referent(places if is_alone else [((others or places)[0][0], 1.0)], mark.shape)]

    def _unspoken(self, link: Link) -> list[Referent]:
        """Gestures that no word stands for."""
        mark, is_alone = link.marks[0], len(self.reading.links) == 1
        if self.goal in AROUND and len(link.marks) == 1 and mark.is_circle:
            return [Referent(shape=mark.shape)]
        if self.goal in AROUND and link.is_whole_stroke:
            return [self._street(mark.gesture.shape)]
        first, *rest = self._several(link.marks, "", None, ())
        starts = link.is_whole_stroke and (is_alone or link is self.reading.links[0])
        return [replace(first, role="origin" if starts else "stop"), *rest]

    def _street(self, shape: Geometry) -> Referent:
        street = self.sight.street(shape)
        return _certain(street) if street else Referent(shape=shape)

    def _several(
        self, marks: Sequence[Mark], kind: str, number: int | None, taken: Sequence[Place]
    ) -> list[Referent]:
        """One for each mark, and then the circles take turns to give more."""
        spare = (number or len(marks)) - len(marks) + len(taken)
        held = {
            mark: [p for p in self.sight.inside(mark, kind, 1 + max(spare, 0)) if p not in taken]
            for mark in marks
            if mark.is_circle
        }
        others = [
            p for rank in zip_longest(*(some[1:] for some in held.values())) for p in rank if p
        ]
        more = others[: max((number or MAX_STOPS) - len(marks), 0)]
        found: list[Referent] = []
        for mark in marks:
            if some := held.get(mark):
                after = found[-1].places[0][0].point if found else self.car or mark.point
                found += map(_certain, _toured([some[0], *(p for p in some if p in more)], after))
            else:
                found.append(Referent(self.sight.one(mark, kind), mark.shape))
        return found

    def _joined(self, referents: Sequence[Referent]) -> list[Referent]:
        """Some pairs are one place: "the Tesco on Cardiff Road", "King Street and Mill Lane"."""
        joined: list[Referent] = []
        for referent in reversed(referents):
            pair = joined and self._pair(referent, joined[0])
            joined[: bool(pair)] = [pair or referent]
        if (
            self.goal in AROUND
            and len(joined) == 2
            and joined[1].is_sought
            and not joined[0].is_sought
        ):
            is_kind = joined[1].reference and joined[1].reference.form == "kind"
            if is_kind and joined[0].role != "origin":  # "around here, is there a café?"
                return [replace(joined[1], shape=joined[0].where)]
        return joined

    def _pair(self, first: Referent, second: Referent) -> Referent | None:
        if not (first.is_sought and first.reference):
            return None
        forms = first.reference.form, second.reference and second.reference.form
        labels, between = self.reading.labels, second.before
        if (
            second.reference
            and between in ("", "called", "named")
            and set(forms) == {"name", "kind"}
        ):
            name, kind = (first, second) if forms[0] == "name" else (second, first)
            return replace(
                first, reference=name.reference, kind=kind.reference.kind if kind.reference else "",
                shape=first.shape or second.shape,
            )  # fmt: skip
        if second.reference and forms == ("name", "name") and is_crossing(first.before, between):
            near = self.car or self.atlas.summary.centre
            if found := self.lookup.crossing(
                labels[first.reference], labels[second.reference], near
            ):
                return replace(first, places=found)
        is_near = is_nearness(between) or (not between and forms[1] == "name")
        is_near |= between == "to" and first.reference.nearest
        if not (
            is_near
            or (
                forms[0] == "kind"
                and self.goal in AROUND
                and second.role == "stop"
                and between != "to"
            )
        ):
            return None
        if second.is_sought:
            second = self._sought(second, self.car or self.atlas.summary.centre, anchoring=first)
        return replace(first, shape=second.where or first.shape) if not second.is_sought else None

    def _sought(self, referent: Referent, near: XY, anchoring: Referent | None = None) -> Referent:
        reference = referent.reference
        assert reference
        if reference.form == "kind":
            places = self.lookup.of_kind(reference, near, referent.shape)
        else:
            labels = self.reading.labels[reference]
            places = self.lookup.named(labels, referent.before, referent.kind, near, referent.shape)
        if (
            anchoring
            and anchoring.reference
            and (labels := self.reading.labels.get(anchoring.reference, {}))
        ):
            places = self.lookup.nearest_to(places, max(labels, key=labels.__getitem__))
        return replace(referent, places=places, shape=None)


def _certain(place: Place) -> Referent:
    return Referent([(place, 1.0)])


def _in_travel_order(referents: Sequence[Referent]) -> list[Referent]:
    """The start comes first, and "via" before the destination, whichever was said first."""
    starts = [r for r in referents if r.role == "origin"]
    rest = [r for r in referents if r.role != "origin"]
    last = max((n for n, r in enumerate(rest) if r.role == "stop"), default=len(rest))
    return [*starts, *rest[:last], *rest[last + 1 :], *rest[last : last + 1]]


def _toured(places: Sequence[Place], start: XY) -> Iterable[Place]:
    """In the order that is shortest as the crow flies."""
    points = {start, *(place.point for place in places)}
    apart = {(a, b): metres(a, b) for a in points for b in points}

    def length(order: Sequence[Place]) -> float:
        return sum(apart[leg] for leg in pairwise([start, *(place.point for place in order)]))

    return min(permutations(places), key=length) if len(places) <= MAX_STOPS else places
