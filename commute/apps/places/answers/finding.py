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
    where = [f"on {street.name}"] * bool(street) if street else []
    where += [f"near {district.name}" for district in districts]
    return Answer(f"You are {', '.join(where)}." if where else "The map names nothing round here.")


def address_of(atlas: Atlas, place: Place) -> str:
    """Its own, or else the street beside it."""
    if place.address or place.sort in ("street", "district", "spot"):
        return place.address
    street = atlas.street_at(place.point, STREET_M)
    return f"near {street.name}" if street else ""


def _described(atlas: Atlas, place: Place, inquiry: Inquiry, units: str) -> str:
    if inquiry.says("phone", "telephone") or inquiry.says("number for", "number of"):
        if not place.number:
            return f"The map has no telephone number for {place.name}."
        return f"The number of {place.name} is {place.number}."
    away = inquiry.car and f"{wording.distance(metres(inquiry.car, place.point), units)} away"
    category = place.category * (place.category.lower() not in place.name.lower())
    return f"{', '.join(filter(None, [place.name, category, address_of(atlas, place), away]))}."
