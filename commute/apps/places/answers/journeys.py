"""Routes, and what they take in time and money."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import shapely

from commute.apps.places.answers import hours, wording
from commute.apps.places.answers.buses import Buses
from commute.apps.places.answers.trains import Trains
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.network import MODES, Mode
from commute.apps.places.atlas.plane import position_of
from commute.apps.places.atlas.records import Place
from commute.apps.places.atlas.router import Avoidable, Route, Router
from commute.apps.places.categories import CAR_PARK
from commute.apps.places.inquiry import Answer, Inquiry, UnanswerableError, UnclearError
from commute.apps.places.language import times
from commute.store.settings import Places as Preferences

PARKING_M = 300
_DRAWN_TO = 4  # of the plane's units
_BY: dict[Mode, str] = {"car": "by car", "bicycle": "by bicycle", "foot": "on foot"}
_SAID: dict[Mode, tuple[str, ...]] = {
    "foot": ("walk", "walking", "foot", "walkable"),
    "bicycle": ("cycle", "cycling", "bike", "biking", "bicycle"),
}
_PUMP_PRICE = r"\b(?:is|price of) (?:petrol|gas|diesel|fuel) (?:at )?_"
_SETTING_OFF = re.compile(r"\b(?:when|what time)\b(?!.* if ).* (?:leave|set off|set out)\b")
_AVOIDING = re.compile(r"\b(?:avoid\w*|without|skip\w*|off|doesn't|(?<!there )not?)\b(.*)")
_AVOIDED: dict[Avoidable, str] = {"motorways": "motorway|highway|freeway", "tolls": "toll"}
_BUSES = ("bus", "buses", "coach")
_TRAINS = ("train", "trains", "tram", "rail", "subway", "metro")


@dataclass(frozen=True)
class Journeys:
    atlas: Atlas
    preferences: Preferences

    def route(self, inquiry: Inquiry) -> Answer:
        mode = _mode(inquiry)
        route = self._route(inquiry, mode)
        way = f"{self._length(route)}, about {wording.duration(route.seconds)} {_BY[mode]}"
        unavoided = "".join(f" It cannot avoid {what}." for what in route.unavoided)
        traffic = "The map has no traffic reports. " * inquiry.says("traffic", "delays", "queues")
        return _drawn(f"{traffic}{_trip(inquiry)} is {way}.{unavoided}", route)

    def travel_time(self, inquiry: Inquiry) -> Answer:
        if times.moment(inquiry.words, inquiry.now) and _SETTING_OFF.search(inquiry.words):
            return self.time_constraint(inquiry)
        if inquiry.says("which", "or") and len(inquiry.destinations) > 1:
            return self._compared(inquiry)
        answer = self.route(inquiry)
        text, details = answer.text, answer.details
        if inquiry.says("when", "what time", "eta", "e t ay", "arrive", "arrival"):
            arrival = inquiry.now + timedelta(seconds=details["seconds"])
            text += f" You would arrive at about {wording.when(arrival, inquiry.now)}."
        if inquiry.says(*_BUSES, *_TRAINS):
            text = f"{wording.NO_TIMETABLE} {text}"
        return Answer(text, details)

    def time_constraint(self, inquiry: Inquiry) -> Answer:
        mode, now = _mode(inquiry), inquiry.now
        allowed, deadline = times.duration(inquiry.words), times.moment(inquiry.words, now)
        if allowed and inquiry.says("which", "any of") and len(inquiry.destinations) > 1:
            return self._within(inquiry, allowed)
        route = self._route(inquiry, mode)
        takes = f"{_trip(inquiry)} takes about {wording.duration(route.seconds)} {_BY[mode]}"
        arrival = now + timedelta(seconds=route.seconds)
        arriving = f"would arrive at about {wording.when(arrival, now)}"
        if allowed:
            in_time = round(route.seconds / 60) <= allowed.total_seconds() / 60
            return _drawn(f"{_verdict(in_time)} {takes}.", route)
        if deadline and arrival <= deadline and _SETTING_OFF.search(inquiry.words):
            latest = wording.when(deadline - (arrival - now), now)
            return _drawn(f"{takes}, so leave by {latest}.", route)
        if deadline:
            return _drawn(f"{_verdict(arrival <= deadline)} {takes}, so you {arriving}.", route)
        place = inquiry.stops[-1]
        if not (known := hours.Hours.of(place)):
            return _drawn(f"{hours.unknown(place)} {takes}.", route)
        is_open = known.spells(arrival)[0].is_open
        verdict = "" if is_open is None else f"{_verdict(is_open)} "
        then = f"when {place.name} is {known.status(arrival, now)}"
        return _drawn(f"{verdict}You {arriving}, {then}.", route)

    def cost(self, inquiry: Inquiry) -> Answer:
        place = inquiry.stops[-1]
        if re.search(_PUMP_PRICE, inquiry.words):
            return Answer("The map has no fuel prices.")
        is_free = inquiry.says("free") and not inquiry.says("toll")
        if is_free or inquiry.says("park", "parking", *["pay"] * (CAR_PARK in place.kinds)):
            return Answer(self._parking(place) or f"The map has no parking fee for {place.name}.")
        route = self._route(inquiry, "car")
        if inquiry.says("toll", "tolls") and not inquiry.says("fuel", "petrol", "gas", "diesel"):
            return _drawn(self._tolls(route) or "The map shows no toll on the way.", route)
        if fares := self._fares(inquiry):
            return _drawn(fares, route)
        sentences = [
            f"{_trip(inquiry)} is {self._length(route)} by car.",
            self._fuel(route.metres),
            self._tolls(route),
            self._parking(place),
        ]
        return _drawn(" ".join(filter(None, sentences)), route)

    def vehicle_choice(self, inquiry: Inquiry) -> Answer:
        routes = {mode: route for mode in MODES if (route := self._find(inquiry, mode))}
        if not routes:
            raise UnanswerableError(f"The map has no way to {inquiry.stops[-1].name}.")
        ranked = sorted(routes, key=lambda mode: routes[mode].seconds)
        each = (f"{wording.duration(routes[mode].seconds)} {_BY[mode]}" for mode in ranked)
        by_bus = Buses(self.atlas, self.preferences.units).direct(inquiry.ends)
        text = f"{_trip(inquiry)} takes about {wording.listed(each)}. {by_bus}"
        if inquiry.says(*_TRAINS):
            text += f" {Trains(self.atlas, self.preferences.units).direct(inquiry.ends)}"
        return _drawn(text, routes[ranked[0]])

    def _compared(self, inquiry: Inquiry) -> Answer:
        if not (seconds := self._seconds_to_each(inquiry)):
            raise UnanswerableError("The map has no way to any of them.")
        each = (f"{wording.duration(s)} to {place.called}" for place, s in seconds.items())
        return Answer(f"It is about {wording.listed(each)} {_BY[_mode(inquiry)]}.")

    def _within(self, inquiry: Inquiry, allowed: timedelta) -> Answer:
        most_s = allowed.total_seconds()
        reached = [p.name for p, s in self._seconds_to_each(inquiry).items() if s <= most_s]
        within = f"within {wording.duration(most_s)} {_BY[_mode(inquiry)]}"
        return Answer(f"You can reach {wording.listed(reached or ['none of them'])} {within}.")

    def _seconds_to_each(self, inquiry: Inquiry) -> dict[Place, float]:
        """Of the destinations that can be reached, the nearest first."""
        router, start = Router(self.atlas, _mode(inquiry)), _start(inquiry)
        routes = {place: router.through([start, place.point]) for place in inquiry.destinations}
        seconds = {place: route.seconds for place, route in routes.items() if route}
        return dict(sorted(seconds.items(), key=lambda pair: pair[1]))

    def _fuel(self, metres: float) -> str:
        thirst, price = self.preferences.litres_per_100_km, self.preferences.price_per_litre
        if thirst is None:
            return "For the cost of fuel, set your car's consumption and the price in the settings."
        litres = thirst * metres / 100_000
        used = f"That is about {wording.counted(round(litres, 1 + (litres < 1)), 'litre')} of fuel"
        if price is None:
            return f"{used}. For its cost, set the price in the settings."
        return f"{used}, costing {litres * price:.2f} {self.preferences.currency}".strip() + "."

    def _tolls(self, route: Route) -> str:
        mapped = self.atlas.summary.tolls
        tolls = {tuple(mapped[str(road)]): None for road in route.roads if str(road) in mapped}
        return " ".join(
            f"There is a toll{f' of {charge}' * bool(charge)} on {name or 'the way'}"
            + ("." if charge else ", whose price is not on the map.")
            for name, charge in tolls
        )

    def _parking(self, place: Place) -> str:
        nearby = (
            [place] if CAR_PARK in place.kinds else self.atlas.of_kind(CAR_PARK, place.point, 1)
        )
        for park in (park for park in nearby if park.metres_from(place.shape) < PARKING_M):
            name = park.name if "name" in park.tags else "the nearest car park"
            if charge := park.tags.get("charge"):
                return f"Parking at {name} costs {charge}."
            if (fee := park.tags.get("fee")) == "no":
                return f"Parking at {name} is free."
            if fee:
                return f"There is a fee at {name}, but the map does not say how much."
        return ""

    def _fares(self, inquiry: Inquiry) -> str:
        if not inquiry.says(*_BUSES, *_TRAINS, "fare", "fares", "ticket", "taxi", "cab"):
            return ""
        direct = Buses(self.atlas, self.preferences.units).between(inquiry.ends)
        buses = direct if inquiry.says(*_BUSES) else []
        fares = [f"Bus {line.name} costs {line.fare}." for line in buses if line.fare]
        return " ".join(fares) or "The map has no fare for that."

    def _length(self, route: Route) -> str:
        return wording.distance(route.metres, self.preferences.units)

    def _route(self, inquiry: Inquiry, mode: Mode) -> Route:
        if route := self._find(inquiry, mode):
            return route
        names = wording.listed(stop.name for stop in inquiry.destinations)
        raise UnanswerableError(f"The map has no way to {names} {_BY[mode]} from there.")

    def _find(self, inquiry: Inquiry, mode: Mode) -> Route | None:
        points = [_start(inquiry), *(stop.point for stop in inquiry.destinations)]
        points += points[:1] * _is_return(inquiry)
        return Router(self.atlas, mode, _avoided(inquiry)).through(points)


def _start(inquiry: Inquiry) -> tuple[float, float]:
    if not inquiry.destinations:
        raise UnclearError("Where to?")
    if not inquiry.start:
        raise UnanswerableError(
            f"{inquiry.stops[-1].name} is on the map, but the car's position is not known."
        )
    return inquiry.start


def _mode(inquiry: Inquiry) -> Mode:
    return next((mode for mode, words in _SAID.items() if inquiry.says(*words)), "car")


def _avoided(inquiry: Inquiry) -> list[Avoidable]:
    said = _AVOIDING.search(inquiry.words)
    return [what for what, words in _AVOIDED.items() if said and re.search(words, said[1])]


def _is_return(inquiry: Inquiry) -> bool:
    return inquiry.words.endswith(("and back", "and back again")) or inquiry.says(
        "round trip", "return trip", "return journey"
    )


def _trip(inquiry: Inquiry) -> str:
    *between, last = (stop.called for stop in inquiry.destinations)
    start = f"From {inquiry.stops[0].called} to" if inquiry.has_start else "The way to"
    via = f" via {wording.listed(between)}" if between else ""
    return f"{start} {last}{via}{' and back' * _is_return(inquiry)}"


def _verdict(in_time: bool) -> str:
    """Not "yes" or "no", which would mislead after "will I be late?"."""
    return "You can make it." if in_time else "You would not make it."


def _drawn(text: str, route: Route) -> Answer:
    points: Sequence[tuple[float, float]] = route.line.tolist()
    if len(points) > 2:
        points = (
            shapely.LineString(points).simplify(_DRAWN_TO, preserve_topology=False).coords
            or points[:1]
        )
    line = [list(position_of(point)) for point in points]
    return Answer(
        text, {"seconds": round(route.seconds), "metres": round(route.metres), "route": line}
    )
