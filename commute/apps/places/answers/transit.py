"""Bus and rail lines. A map says where they run, and never when."""

import re
from collections.abc import Iterable, Sequence

import shapely
from shapely import Geometry

from commute.apps.places.answers import wording
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import stretch
from commute.apps.places.atlas.records import Line, Place
from commute.apps.places.categories import BUS_STATION, BUS_STOP, STATION, TRAM_STOP
from commute.apps.places.inquiry import Answer, Inquiry, UnanswerableError
from commute.apps.places.language.numbers import NUMBER, digits

NO_TIMETABLE = "The map has no timetables."
WALK_M = 400  # to a bus
KERB_M, PLATFORM_M = 40, 120  # from a stop or a station to its lines
ON_STREET_M, ALONG_M = 6, 60  # a bus so near a street for so long runs along it, and not across

_TIMES = ("when", "time", "times", "timetable", "schedule", "often", "next", "last", "first", "due")


def bus(atlas: Atlas, inquiry: Inquiry, units: str) -> Answer:
    preface = f"{NO_TIMETABLE} " * inquiry.says(*_TIMES)
    if not inquiry.stops and (line := _numbered(atlas, inquiry.words)):
        return Answer(preface + line)
    if ends := _journey(inquiry):
        return Answer(preface + direct_buses(atlas, ends))
    if not inquiry.stops:
        area = _area(inquiry)
        lines = atlas.lines(area, 0 if area.area else WALK_M, "bus")
        return Answer(preface + _buses(lines, "through this area" if area.area else "near here"))
    return Answer(
        preface + " ".join(_buses_at(atlas, stop, inquiry, units) for stop in inquiry.stops)
    )


def rail(atlas: Atlas, inquiry: Inquiry, units: str) -> Answer:
    preface = f"{NO_TIMETABLE} " * inquiry.says(*_TIMES)
    if ends := _journey(inquiry):
        return Answer(preface + direct_trains(atlas, ends))
    if inquiry.stops:
        each = (_station_for(atlas, stop.shape, stop, inquiry, units) for stop in inquiry.stops)
        return Answer(preface + " ".join(dict.fromkeys(each)))
    area = _area(inquiry)
    sentences = []
    if not isinstance(area, shapely.Point):
        found = atlas.lines(area, 0 if area.area else KERB_M, "railway", "train")
        tracks = [line for line in found if line.service == "railway"] or list(found)
        where = "in this area" if area.area else "there"
        sentences.append(
            f"Rail lines {where}: {_names(tracks)}."
            if tracks
            else f"The map has no rail line {where}."
        )
    inside = [s for s in _stations(atlas, area, 8) if area.area and s.metres_from(area) == 0]
    if len(inside) > 1:
        sentences.append(f"Its stations are {wording.listed(station.name for station in inside)}.")
    else:
        sentences.append(_station_for(atlas, area, None, inquiry, units))
    return Answer(preface + " ".join(sentences))


def buses_between(atlas: Atlas, ends: Sequence[Geometry]) -> list[Line]:
    first, *others = (atlas.lines(end, WALK_M, "bus") for end in ends)
    return [line for line in first if all(line in lines for lines in others)]


def direct_buses(atlas: Atlas, ends: Sequence[Geometry]) -> str:
    if not (lines := buses_between(atlas, ends)):
        return "The map shows no direct bus."
    return _buses(
        lines, "within a short walk of " + ("both ends" if len(ends) == 2 else "them all")
    )


def direct_trains(atlas: Atlas, ends: Sequence[Geometry]) -> str:
    stations = [station for end in (ends[0], ends[-1]) for station in _stations(atlas, end, 1)]
    if not stations:
        return "The map has no station."
    start, end = stations
    if start == end:
        return f"{start.name} is the nearest station to both ends, so no train would help."
    between = f"the nearest stations, {start.name} and {end.name}"
    if lines := [line for line in _trains(atlas, start) if line in _trains(atlas, end)]:
        return f"Lines through both of {between}: {_names(lines)}."
    return f"The map shows no direct line between {between}."


def _journey(inquiry: Inquiry) -> list[Geometry]:
    """Its ends, if the question is about going somewhere."""
    is_going = re.search(
        r"\b(?<!close )(?<!next )(?<!nearest )(?<!closest )(?<!near )to _", inquiry.words
    )
    is_stop = any({BUS_STOP, STATION} & set(stop.kinds) for stop in inquiry.stops[:1])
    if (
        inquiry.start
        and inquiry.destinations
        and (inquiry.has_start or (is_going and not (is_stop and inquiry.says("_ to _"))))
    ):
        return [shapely.Point(inquiry.start), *(stop.shape for stop in inquiry.destinations)]
    return []


def _area(inquiry: Inquiry) -> Geometry:
    if not (inquiry.area or inquiry.car):
        raise UnanswerableError("The car's position is not known. Point at the map and ask again.")
    return inquiry.area or shapely.Point(inquiry.car)


def _buses_at(atlas: Atlas, place: Place, inquiry: Inquiry, units: str) -> str:
    if place.sort == "street":
        least_m = min(ALONG_M, 0.6 * place.shape.length / stretch(place.point[1]))
        near = atlas.lines(place.shape, ON_STREET_M, "bus")
        return _buses([line for line in near if near[line] >= least_m], f"along {place.name}")
    if {BUS_STOP, BUS_STATION} & set(place.kinds):
        lines = _buses(atlas.lines(place.shape, KERB_M, "bus"), "past it")
        return f"{place.name} is a {place.category}{_away(place, inquiry, units)}. {lines}"
    return _buses(atlas.lines(place.shape, WALK_M, "bus"), f"near {place.name}")


def _buses(lines: Iterable[Line], where: str) -> str:
    names = sorted({line.name for line in lines}, key=lambda name: (len(name), name))
    if not names:
        return f"The map shows no bus line {where}."
    subject = f"Buses {wording.listed(names)} run" if names[1:] else f"Bus {names[0]} runs"
    return f"{subject} {where}."


def _numbered(atlas: Atlas, words: str) -> str:
    """The answer to "where does the number 12 go?"."""
    said = re.search(rf"\b(?:number|the|bus|route|line) (?:([b-z]) )?({NUMBER})", words)
    if not said or "_" in words:
        return ""
    name = (said[1] or "").upper() + digits(said[2])
    line = next((line for line in atlas.all_lines("bus") if line.name == name), None)
    if line and line.ends:
        return f"Bus {name} runs from {line.ends}."
    return f"The map does not say where bus {name} starts and ends."


def _station_for(
    atlas: Atlas, shape: Geometry, place: Place | None, inquiry: Inquiry, units: str
) -> str:
    if place and {STATION, TRAM_STOP} & set(place.kinds):
        station, text = place, f"{place.name} is a {place.category}{_away(place, inquiry, units)}."
    elif nearest := _stations(atlas, shape, 1):
        station, to = nearest[0], f" to {place.name}" if place else ""
        away = wording.distance(station.metres_from(shape.centroid), units)
        text = f"The nearest station{to} is {station.name}, {away} away."
    else:
        return "The map has no station."
    lines = _trains(atlas, station)
    return (
        f"{text} Lines through it: {_names(lines)}."
        if lines
        else f"{text} The map names no line there."
    )


def _stations(atlas: Atlas, shape: Geometry, count: int) -> list[Place]:
    point = shape.centroid.coords[0]
    found = [s for kind in (STATION, TRAM_STOP) for s in atlas.of_kind(kind, point, count)]
    return sorted(found, key=lambda station: station.metres_from(shape.centroid))[:count]


def _trains(atlas: Atlas, station: Place) -> list[Line]:
    lines = atlas.lines(station.shape, PLATFORM_M, "train", "railway")
    return [line for line in lines if line.service == "train"] or list(lines)


def _names(lines: Iterable[Line]) -> str:
    return wording.listed(sorted(line.name for line in lines), most=4)


def _away(place: Place, inquiry: Inquiry, units: str) -> str:
    if not inquiry.car:
        return ""
    return f", {wording.distance(place.metres_from(shapely.Point(inquiry.car)), units)} away"
