"""Turns a name, a kind, an address or a crossing into places, nearer first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import shapely
from shapely import Geometry

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, metres
from commute.apps.places.atlas.records import DEMAND, Place, name_key
from commute.apps.places.inquiry import UnanswerableError
from commute.apps.places.language.numbers import house_number
from commute.apps.places.language.references import Reference
from commute.apps.places.pointing.sight import Ranked, ranked
from commute.apps.places.resolving.names import Labels
from commute.apps.places.resolving.wishes import Wish

BRANCHES = 12
LOOKED_AT = 60  # when some will be left out, or the nearest to a street is wanted
LIKELY = 0.01
NEAR_CAR_M, NEAR_ANCHOR_M = 500, 60  # places nearer than this are much alike
FALLOFF, NEAREST_FALLOFF = 0.6, 0.08  # each place of a kind, against the one before it
CROSSING_M, CAMPUS_M, DISTRICT_M = 25, 300, 1500
SIDELINE, ALIAS = 0.05, 0.2
MISCALLED = 0.6  # that a name was said with the wrong kind, and is not of somewhere off the map


@dataclass(frozen=True)
class Lookup:
    atlas: Atlas
    wish: Wish | None
    wants_nearest: bool

    def of_kind(self, reference: Reference, near: XY, anchor: Geometry | None) -> Ranked:
        found = self._branches(f"={reference.kind}", near, anchor)
        if not found:
            that = f" that is {self.wish.words}" if self.wish else ""
            raise UnanswerableError(f"The map has no {reference.kind}{that}.")
        if anchor and anchor.area and found[0][1] == 0:
            found = [(place, away_m) for place, away_m in found if away_m == 0]
        if reference.definite and not (reference.nearest or self.wants_nearest):
            return ranked((place, _nearness(away_m, anchor)) for place, away_m in found)
        falloff = NEAREST_FALLOFF if reference.nearest or self.wants_nearest else FALLOFF
        return ranked((place, falloff**rank) for rank, (place, _) in enumerate(found))

    def named(
        self, labels: Labels, before: str, kind: str, near: XY, anchor: Geometry | None
    ) -> Ranked:
        """`before` is the words that came before the name, which may end in a house's number."""
        number = house_number(before)
        falloff = (
            NEAREST_FALLOFF if self.wants_nearest or before.endswith(("nearest", "closest")) else 1
        )
        weights: dict[Place, float] = {}
        sure = sum(labels.values())
        for label, probability in labels.items():
            if probability < LIKELY or not (found := self._branches(label, near, anchor)):
                continue
            if number:
                streets = [pair for pair in found if pair[0].sort == "street"]
                found = self._houses(label, number, streets) or streets or found
            if kind and not any(kind in place.kinds for place, _ in found):
                found, trust = self._miscalled(found, kind, near)
                sure -= probability * (1 - trust)
                probability *= trust
                if not found:
                    continue
            # A bus stop is named after what it serves, and so is meant only if that is said.
            typed = [pair for pair in found if kind in pair[0].kinds]
            found = typed or [pair for pair in found if pair[0].sort != "stop"] or found
            probability *= _nearness(found[0][1], anchor) ** (1 if anchor else 0.15)
            branches = _campuses(
                (place, _standing(place, label, found) * _nearness(away_m, anchor) * falloff**rank)
                for rank, (place, away_m) in enumerate(found)
            )
            for place, share in branches:
                weights[place] = weights.get(place, 0) + probability * share
        return [(place, sure * share) for place, share in ranked(weights.items())]

    def crossing(self, first: Labels, second: Labels, near: XY) -> Ranked:
        def streets(labels: Labels) -> list[tuple[Place, float]]:
            return [
                (place, probability)
                for label, probability in labels.items()
                if probability > LIKELY
                for place in self.atlas.labelled(label, near, BRANCHES)
                if place.sort == "street"
            ]

        others = streets(second)
        return ranked(
            (
                Place.spot(f"{a.name} and {b.name}", point, "crossing"),
                p * q * _nearness(metres(point, near)),
            )
            for a, p in streets(first)
            for b, q in others
            if a.name != b.name and a.metres_from(b.shape) < CROSSING_M
            for point in [shapely.shortest_line(a.shape, b.shape).coords[0]]
        )

    def nearest_to(self, anchors: Ranked, label: str) -> Ranked:
        """Of several streets of one name, first the one that has such a place by it."""

        def weight(anchor: Place) -> float:
            found = self._branches(label, anchor.point, anchor.shape)
            return _nearness(found[0][1], anchor.shape) if found else 1

        return ranked((anchor, share * weight(anchor)) for anchor, share in anchors[:4])

    def _branches(self, label: str, near: XY, anchor: Geometry | None) -> list[tuple[Place, float]]:
        """With their distances in metres, nearest first."""
        count = LOOKED_AT if anchor or self.wish else BRANCHES
        found = self.atlas.labelled(label, anchor.centroid.coords[0] if anchor else near, count)
        if self.wish and label.startswith("="):
            found = list(filter(self.wish.is_met, found))
        away = [(p, p.metres_from(anchor) if anchor else metres(p.point, near)) for p in found]
        return sorted(away, key=lambda pair: pair[1])[:BRANCHES]

    def _miscalled(
        self, named: list[tuple[Place, float]], kind: str, near: XY
    ) -> tuple[list[tuple[Place, float]], float]:
        """For a name whose places are not of the kind that was said: what is meant, and how surely.

        "Tesco petrol station" is on Tesco's ground, and "the Greyhound restaurant" is the pub.
        "Victoria station" may be one in that district, or in another town.
        """
        first = named[0][0]
        beside = self._branches(f"={kind}", near, first.shape)[:1]
        if first.sort != "venue":
            return [pair for pair in beside if pair[1] < DISTRICT_M], MISCALLED
        within = [pair for pair in beside if not pair[1]]
        return (within, 1) if within else (named, MISCALLED)

    def _houses(
        self, label: str, number: str, found: list[tuple[Place, float]]
    ) -> list[tuple[Place, float]]:
        houses = self.atlas.houses(label, number)
        return [
            (Place.spot(f"{number} {street.name}", house, "address"), away_m)
            for street, away_m in found
            for house in [h for h in houses if street.metres_from(shapely.Point(h)) < 300][:1]
        ]


def _nearness(away_m: float, anchor: Geometry | None = None) -> float:
    return (1 + away_m / (NEAR_ANCHOR_M if anchor else NEAR_CAR_M)) ** -2


def _standing(place: Place, label: str, namesakes: Sequence[tuple[Place, float]]) -> float:
    """A supermarket's name also goes on its café and its pumps, which are less often meant.

    So is a place that mostly goes by another name.
    """
    is_sideline = "shop" not in place.kinds and any("shop" in p.kinds for p, _ in namesakes)
    own = name_key(place.name.lower().split())
    is_alias = not own.startswith(label[:3]) if "brand" in place.tags else own != label
    return DEMAND[place.sort] * SIDELINE**is_sideline * ALIAS**is_alias


def _campuses(weights: Iterable[tuple[Place, float]]) -> Ranked:
    """A hospital, its buildings and its car park are one choice. A chain's branches are not."""
    joined: dict[Place, float] = {}
    for place, weight in ranked(weights):
        same = (
            other
            for other in joined
            if other.name == place.name
            and other.metres_from(place.shape) < CAMPUS_M
            and not ("brand" in place.tags and other.category == place.category)
        )
        whole = next(same, place)
        joined[whole] = joined.get(whole, 0) + weight
    return ranked(joined.items())
