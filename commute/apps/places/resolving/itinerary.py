"""Joins the referents that are one place, looks up the rest, and puts them in travelling order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely

from commute.apps.places.atlas.plane import XY
from commute.apps.places.inquiry import AROUND, JOURNEYS, AbsentError
from commute.apps.places.language.references import Reference
from commute.apps.places.language.roles import is_crossing, is_nearness
from commute.apps.places.resolving.lookup import Lookup
from commute.apps.places.resolving.names import Labels
from commute.apps.places.resolving.referents import Referent


@dataclass(frozen=True)
class Itinerary:
    lookup: Lookup
    labels: dict[Reference, Labels]
    goal: str
    near: XY  # the car, or failing that the middle of the map

    def __call__(self, said: Sequence[Referent]) -> list[Referent]:
        """On a journey, "a pharmacy" is one near the stop before it."""
        found, near = [], self.near
        for referent in _in_travel_order(self._joined(said)):
            if referent.is_sought and not (referent := self._sought(referent, near)).places:
                raise AbsentError
            if referent.places and self.goal in JOURNEYS:
                near = referent.places[0][0].point
            found.append(referent)
        return found

    def _joined(self, said: Sequence[Referent]) -> list[Referent]:
        joined: list[Referent] = []
        for referent in reversed(said):
            if joined and referent.is_sought and (pair := self._pair(referent, joined[0])):
                joined[0] = pair
            else:
                joined.insert(0, referent)
        match joined:  # "around here, is there a café?"
            case [Referent(is_sought=False, role="stop") as anchor, Referent(form="kind") as kind]:
                if kind.is_sought and self.goal in AROUND:
                    return [replace(kind, shape=anchor.where)]
        return joined

    def _pair(self, first: Referent, second: Referent) -> Referent | None:
        """As in "Newport station", "King Street and Mill Lane" and "the Tesco on Cardiff Road"."""
        forms, between = {first.form, second.form}, second.before
        if forms == {"name", "kind"} and between in ("", "called", "named"):
            name, kind = (
                r.reference for r in sorted((first, second), key=lambda r: r.form != "name")
            )
            return replace(first, reference=name, kind=kind.kind, shape=first.shape or second.shape)
        if forms == {"name"} and is_crossing(first.before, between):
            streets = self.labels[first.reference], self.labels[second.reference]
            if crossings := self.lookup.crossing(*streets, self.near):
                return replace(first, places=crossings)
        if not self._is_anchor(first, second):
            return None
        if second.is_sought and not (second := self._sought(second, self.near)).places:
            raise AbsentError
        if second.form == "name" and (labels := self.labels.get(first.reference)):
            likeliest = max(labels, key=labels.__getitem__)
            second = replace(second, places=self.lookup.nearest_to(second.places, likeliest))
        if second.before.endswith("way to") and second.places:
            return replace(first, shape=shapely.LineString([self.near, second.places[0][0].point]))
        return replace(first, shape=second.where or first.shape)

    def _is_anchor(self, first: Referent, second: Referent) -> bool:
        if second.before == "to":
            return first.reference.nearest
        is_asked_about = first.form == "kind" and self.goal in AROUND and second.role == "stop"
        return (
            is_asked_about
            or is_nearness(second.before)
            or (second.before, second.form) == ("", "name")
        )

    def _sought(self, referent: Referent, near: XY) -> Referent:
        if referent.form == "kind":
            places = self.lookup.of_kind(referent.reference, near, referent.shape)
        else:
            labels = self.labels[referent.reference]
            places = self.lookup.named(labels, referent.before, referent.kind, near, referent.shape)
        return replace(referent, places=places, shape=None)


def _in_travel_order(referents: Sequence[Referent]) -> list[Referent]:
    """The start comes first, and "via" before the destination, whichever was said first."""
    starts = [r for r in referents if r.role == "origin"]
    rest = [r for r in referents if r.role != "origin"]
    last = max((n for n, r in enumerate(rest) if r.role == "stop"), default=len(rest))
    return [*starts, *rest[:last], *rest[last + 1 :], *rest[last : last + 1]]
