"""Stations, and the lines of trains, trams and metros."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import shapely
from shapely import Geometry

from commute.apps.places.answers import wording
from commute.apps.places.answers.finding import introduced
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.records import Line, Place, Service
from commute.apps.places.categories import STATION, TRAM_STOP
from commute.apps.places.inquiry import Inquiry

PLATFORM_M = 120  # from a station to its lines
TRACED_M = 40  # from a stroke to the line that it follows
NO_STATION = "The map has no station."


@dataclass(frozen=True)
class Trains:
    atlas: Atlas
    units: str

    def __call__(self, inquiry: Inquiry) -> str:
        if inquiry.is_a_journey:
            return self.direct(inquiry.ends)
        if inquiry.stops:
            return " ".join(self._at(stop, inquiry) for stop in inquiry.stops)
        if isinstance(region := inquiry.region, shapely.Point):
            return self._nearest(region, "")
        where = "in this area" if region.area else "there"
        lines = self._lines(region, 0 if region.area else TRACED_M, "railway")
        text = f"Rail lines {where}: {_names(lines)}." if lines else f"The map has no rail {where}."
        inside = [s.name for s in self._stations(region, 8) if not s.metres_from(region)]
        stations = f"Its stations are {wording.listed(inside)}." if inside[1:] else ""
        return f"{text} {stations or self._nearest(region, '')}"

    def direct(self, ends: Sequence[Geometry]) -> str:
        if not (stations := [*self._stations(ends[0], 1), *self._stations(ends[-1], 1)]):
            return NO_STATION
        start, end = stations
        if start == end:
            return f"{start.name} is the nearest station to both ends, so no train would help."
        first, second = (self._lines(station.shape, PLATFORM_M, "train") for station in stations)
        between = f"the nearest stations, {start.name} and {end.name}"
        if lines := [line for line in first if line in second]:
            return f"Lines through both of {between}: {_names(lines)}."
        return f"The map shows no direct line between {between}."

    def _at(self, place: Place, inquiry: Inquiry) -> str:
        if {STATION, TRAM_STOP} & set(place.kinds):
            return f"{introduced(place, inquiry, self.units)} {self._through(place)}"
        return self._nearest(place.shape, f" to {place.name}")

    def _nearest(self, shape: Geometry, to: str) -> str:
        for station in self._stations(shape, 1):
            away = wording.distance(station.metres_from(shape.centroid), self.units)
            nearest = f"The nearest station{to} is {station.called}, {away} away."
            return f"{nearest} {self._through(station)}"
        return NO_STATION

    def _through(self, station: Place) -> str:
        lines = self._lines(station.shape, PLATFORM_M, "train")
        return f"Lines through it: {_names(lines)}." if lines else "The map names no line there."

    def _stations(self, shape: Geometry, count: int) -> list[Place]:
        middle = shape.centroid
        kinds = (self.atlas.of_kind(kind, middle.coords[0], count) for kind in (STATION, TRAM_STOP))
        found = (station for stations in kinds for station in stations)
        return sorted(found, key=lambda station: station.metres_from(middle))[:count]

    def _lines(self, shape: Geometry, within_m: float, preferred: Service) -> list[Line]:
        """Either the services or the railways that they run on, since maps often have both."""
        lines = self.atlas.lines(shape, within_m, "train", "railway")
        return [line for line in lines if line.service == preferred] or list(lines)


def _names(lines: Iterable[Line]) -> str:
    return wording.listed(sorted(line.name for line in lines), most=4)
