"""Bus lines, and their stops."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from shapely import Geometry

from commute.apps.places.answers import wording
from commute.apps.places.answers.finding import introduced
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import stretch
from commute.apps.places.atlas.records import Line, Place
from commute.apps.places.categories import BUS_STATION, BUS_STOP
from commute.apps.places.inquiry import Inquiry
from commute.apps.places.language.numbers import NUMBER, digits

WALK_M = 400
KERB_M = 40  # from a stop to its lines
ON_STREET_M, ALONG_M = 6, 60  # a bus so near a street for so long runs along it, and not across

_NUMBERED = re.compile(
    rf"\b(?:number|the|bus|route|line) (?:([b-z]) )?((?>{NUMBER}))(?! _| minutes)"
)


@dataclass(frozen=True)
class Buses:
    atlas: Atlas
    units: str

    def __call__(self, inquiry: Inquiry) -> str:
        said = _NUMBERED.search(inquiry.words)
        bus = (said[1] or "").upper() + digits(said[2]) if said else ""
        if bus and "_" not in inquiry.words:
            return self._ends_of(bus)
        if inquiry.is_a_journey:
            return self.direct(inquiry.ends, bus)
        if inquiry.stops:
            return " ".join(self._at(stop, inquiry, bus) for stop in inquiry.stops)
        if (region := inquiry.region).area:
            return _running(self.atlas.lines(region, 0, "bus"), "through this area", bus)
        nearest = self.atlas.of_kind(BUS_STOP, region.centroid.coords[0], 1)
        if nearest and inquiry.says("where"):
            return self._at(nearest[0], inquiry, bus)
        return _running(self.atlas.lines(region, WALK_M, "bus"), "near here", bus)

    def between(self, ends: Sequence[Geometry]) -> list[Line]:
        first, *others = (self.atlas.lines(end, WALK_M, "bus") for end in ends)
        return [line for line in first if all(line in lines for lines in others)]

    def direct(self, ends: Sequence[Geometry], bus: str = "") -> str:
        if not (lines := self.between(ends)):
            return "The map shows no direct bus."
        where = f"within a short walk of {'them all' if ends[2:] else 'both ends'}"
        return _running(lines, where, bus)

    def _at(self, place: Place, inquiry: Inquiry, bus: str) -> str:
        if place.sort == "street":
            least_m = min(ALONG_M, 0.6 * place.shape.length / stretch(place.point[1]))
            near = self.atlas.lines(place.shape, ON_STREET_M, "bus")
            return _running(
                [line for line in near if near[line] >= least_m], f"along {place.name}", bus
            )
        if {BUS_STOP, BUS_STATION} & set(place.kinds):
            lines = _running(self.atlas.lines(place.shape, KERB_M, "bus"), "past it", bus)
            return f"{introduced(place, inquiry, self.units)} {lines}"
        return _running(self.atlas.lines(place.shape, WALK_M, "bus"), f"near {place.name}", bus)

    def _ends_of(self, name: str) -> str:
        for line in self.atlas.all_lines("bus"):
            if line.name == name and line.ends:
                return f"Bus {name} runs from {line.ends}."
        return f"The map does not say where bus {name} starts and ends."


def _running(lines: Iterable[Line], where: str, bus: str) -> str:
    """`bus` is the one that was asked about, if any."""
    names = sorted({line.name for line in lines}, key=lambda name: (len(name), name))
    if bus:
        return (
            f"Bus {bus} runs {where}." if bus in names else f"The map shows no bus {bus} {where}."
        )
    if not names:
        return f"The map shows no bus line {where}."
    subject = f"Buses {wording.listed(names)} run" if names[1:] else f"Bus {names[0]} runs"
    return f"{subject} {where}."
