"""What a place is, and where."""

import shapely

from commute.apps.places.answers import wording
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import metres
from commute.apps.places.atlas.records import Place
from commute.apps.places.inquiry import Answer, Inquiry, UnanswerableError

STREET_M, DISTRICT_M = 100, 2500


def find(atlas: Atlas, inquiry: Inquiry, units: str) -> Answer:
    if inquiry.stops:
        return Answer(" ".join(_described(atlas, stop, inquiry, units) for stop in inquiry.stops))
    if not inquiry.car:
        raise UnanswerableError("The car's position is not known.")
    street = atlas.street_at(inquiry.car, STREET_M)
    districts = atlas.around(shapely.Point(inquiry.car), DISTRICT_M, "district", most=1)
    where = [f"on {street.name}"] if street else []
    where += [f"near {district.name}" for district in districts]
    return Answer(f"You are {', '.join(where)}." if where else "The map names nothing round here.")


def introduced(place: Place, inquiry: Inquiry, units: str) -> str:
    return f"{', '.join(filter(None, [place.name, _what(place), _away(place, inquiry, units)]))}."


def address_of(atlas: Atlas, place: Place) -> str:
    """Its own, or else the street beside it."""
    if place.address or place.sort in ("street", "district", "spot"):
        return place.address
    street = atlas.street_at(place.point, STREET_M)
    return f"near {street.name}" if street else ""


def _described(atlas: Atlas, place: Place, inquiry: Inquiry, units: str) -> str:
    if inquiry.says("phone", "telephone", "number for", "number of"):
        if not place.number:
            return f"The map has no telephone number for {place.name}."
        return f"The number of {place.name} is {place.number}."
    parts = place.name, _what(place), address_of(atlas, place), _away(place, inquiry, units)
    return f"{', '.join(filter(None, parts))}."


def _what(place: Place) -> str:
    is_plain = place.category.lower() in place.name.lower() or place.sort == "spot"
    return "" if is_plain else place.category


def _away(place: Place, inquiry: Inquiry, units: str) -> str:
    car = inquiry.car
    return f"{wording.distance(metres(car, place.point), units)} away" if car else ""
