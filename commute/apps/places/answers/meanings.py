"""From an inquiry, and the places that its stops may be, to meanings with their answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from commute.apps.places.answers import commands, finding, hours, wording
from commute.apps.places.answers.buses import Buses
from commute.apps.places.answers.journeys import Journeys
from commute.apps.places.answers.lines import untimed
from commute.apps.places.answers.trains import Trains
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, metres
from commute.apps.places.atlas.records import Place
from commute.apps.places.inquiry import Answer, Inquiry, UnanswerableError
from commute.apps.places.language.numbers import house_number
from commute.apps.places.pointing.sight import Ranked
from commute.model.result import Choice, Details, Meaning
from commute.store.settings import Places as Preferences
from commute.understand.decision import ACT

RIVALS = 5  # one more than are listed


class Answerer:
    """For one request."""

    def __init__(self, atlas: Atlas, preferences: Preferences, saving: str = "") -> None:
        self._atlas, self._units = atlas, preferences.units
        journeys = Journeys(atlas, preferences)
        self._answers: dict[str, Callable[[Inquiry], Answer]] = {
            "find": partial(finding.find, atlas, units=self._units),
            "route": journeys.route,
            "travel_time": journeys.travel_time,
            "time_constraint": journeys.time_constraint,
            "opening_hours": hours.opening_hours,
            "bus": partial(untimed, Buses(atlas, self._units)),
            "rail": partial(untimed, Trains(atlas, self._units)),
            "cost": journeys.cost,
            "vehicle_choice": journeys.vehicle_choice,
            "map_command": partial(commands.save, saved=saving) if saving else commands.map_command,
        }

    def meanings(self, inquiry: Inquiry, stops: Sequence[Ranked]) -> list[Meaning]:
        """One for each place that the least certain stop may be. The others are taken as read."""
        if not stops:
            answer = self._answers[inquiry.goal](inquiry)
            return [Meaning("place", answer=answer.text, details=_details(inquiry, answer))]
        doubtful = [n for n, stop in enumerate(stops) if stop[0][1] < ACT] or [len(stops) - 1]
        varied = min(doubtful, key=lambda n: stops[n][0][1])
        likeliest = [stop[0][0] for stop in stops]
        found = math.prod(sum(p for _, p in stop) for n, stop in enumerate(stops) if n != varied)
        meanings = []
        for place, probability in stops[varied][:RIVALS]:
            places = [*likeliest[:varied], place, *likeliest[varied + 1 :]]
            meaning = self._meaning(replace(inquiry, stops=places), place)
            meanings.append(replace(meaning, probability=found * probability))
        return meanings

    def going(self, place: Place, shown: Details) -> Meaning:
        """To the first stop of the route that was last shown, or else to the place."""
        details: dict[str, Any] = {"stops": [place.name], "points": [list(place.position)]}
        details |= {key: shown[key] for key in (*details, "first_stop", "route") if key in shown}
        answer = f"Going to {details['stops'][details.get('first_stop', 0)]}."
        details |= {"goal": "route", "go": True}
        choice = self._choice(place, None, details | {"answer": answer})
        return Meaning("place", choice, answer=answer, details=details)

    def _meaning(self, inquiry: Inquiry, place: Place) -> Meaning:
        if inquiry.goal == "call" and place.number:
            return Meaning("call", self._choice(place, inquiry.car, {}))
        if inquiry.goal == "call":
            inquiry = replace(inquiry, goal="find", words="phone number")
        try:
            answer = self._answers[inquiry.goal](inquiry)
        except UnanswerableError as error:
            answer = Answer(str(error))
        answer = replace(answer, text=_missing_house(inquiry) + answer.text)
        details = _details(inquiry, answer)
        choice = self._choice(place, inquiry.car, {**details, "answer": answer.text})
        return Meaning("place", choice, answer=answer.text, details=details)

    def _choice(self, place: Place, car: XY | None, more: Details) -> Choice:
        latitude, longitude = place.position
        details = {
            "category": place.category,
            "address": finding.address_of(self._atlas, place),
            "distance": car and wording.brief_distance(metres(car, place.point), self._units),
            "number": place.number,
        }
        known = {key: value for key, value in details.items() if value}
        where = {"latitude": latitude, "longitude": longitude}
        return Choice(place.key, "place", place.name, details={**known, **where, **more})


def _missing_house(inquiry: Inquiry) -> str:
    """A street stands in for an address that is not mapped."""
    numbers = (house_number(words.strip()) for words in inquiry.words.split("_")[:-1])
    categories = {stop.category for stop in inquiry.stops}
    if "street" in categories and "address" not in categories:
        return "".join(f"Number {number} is not on the map. " for number in numbers if number)
    return ""


def _details(inquiry: Inquiry, answer: Answer) -> Details:
    details = {"goal": inquiry.goal, "stops": [stop.name for stop in inquiry.stops]}
    points = {"points": [list(stop.position) for stop in inquiry.stops]} if inquiry.stops else {}
    start = {"first_stop": 1} if inquiry.has_start else {}
    return {**details, **points, **start, **answer.details}
