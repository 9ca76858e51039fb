"""A request about the map, understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from shapely import Geometry

from commute.apps.places.atlas.plane import XY
from commute.apps.places.atlas.records import Place
from commute.model.result import Details

JOURNEYS = ("route", "travel_time", "time_constraint", "cost", "vehicle_choice")
AROUND = ("find", "bus", "rail", "map_command")  # the goals for which a circle may be an area
MAX_STOPS = 6  # besides the start


@dataclass(frozen=True)
class Inquiry:
    goal: str
    words: str  # with each reference as "_"
    stops: Sequence[Place]
    has_start: bool  # the first stop is where the journey begins, and not the car
    area: Geometry | None  # that was circled, or is round the car, when no place is meant
    car: XY | None
    now: datetime

    @property
    def destinations(self) -> Sequence[Place]:
        return self.stops[self.has_start :]

    @property
    def start(self) -> XY | None:
        return self.stops[0].point if self.has_start else self.car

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
