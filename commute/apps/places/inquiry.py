"""A request about the map, understood."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import shapely
from shapely import Geometry

from commute.apps.places.atlas.plane import XY
from commute.apps.places.atlas.records import Place
from commute.model.result import Details

JOURNEYS = ("route", "travel_time", "time_constraint", "cost", "vehicle_choice")
AROUND = ("find", "bus", "rail", "map_command")  # the goals for which a circle may be an area
MAX_STOPS = 6  # besides the start

_GOING = re.compile(r"from _ to _|(?<!close )(?<!next )(?<!est )(?<!near )(?<!_ )\bto _")


@dataclass(frozen=True)
class Inquiry:
    goal: str
    words: str  # with each reference as "_"
    stops: Sequence[Place]
    has_start: bool  # the first stop is where the journey begins, and not the car
    area: Geometry | None  # that was pointed at, when no place is meant
    car: XY | None
    now: datetime

    @property
    def destinations(self) -> Sequence[Place]:
        return self.stops[self.has_start :]

    @property
    def start(self) -> XY | None:
        return self.stops[0].point if self.has_start else self.car

    @property
    def ends(self) -> list[Geometry]:
        """The start and each destination."""
        return [shapely.Point(self.start), *(stop.shape for stop in self.destinations)]

    @property
    def is_a_journey(self) -> bool:
        """As "a bus to the museum" is, and "the stop nearest to the museum" is not."""
        is_going = self.has_start or _GOING.search(self.words)
        return bool(is_going and self.start and self.destinations)

    @property
    def region(self) -> Geometry:
        """What is asked about when no place is."""
        if not (self.area or self.car):
            raise UnanswerableError("The car's position is not known. Point at the map, and ask.")
        return self.area or shapely.Point(self.car)

    def says(self, *phrases: str) -> bool:
        return any(f" {phrase} " in f" {self.words} " for phrase in phrases)


@dataclass(frozen=True)
class Answer:
    text: str
    details: Details = field(default_factory=dict)


class AbsentError(Exception):
    """Something that was named is not on the map."""


class UnclearError(Exception):
    """One part of the request is missing. Its text is the question to ask."""


class UnanswerableError(Exception):
    """The request is understood, and cannot be answered. Its text says why."""
