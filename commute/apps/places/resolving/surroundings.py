"""A request's context, in the terms of the map."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, point_at
from commute.apps.places.atlas.records import Place, name_key
from commute.apps.places.pointing.gestures import Gesture
from commute.model.context import Context, Position
from commute.model.errors import CommuteError
from commute.model.map import MAX_STROKES
from lm.spoken import SpokenForms

YEARS = range(1901, 9000)

Saved = Callable[[str], Position | None]  # for "home" and "work"


@dataclass(frozen=True)
class Surroundings:
    context: Context
    atlas: Atlas
    spoken: SpokenForms
    recall: Saved

    @cached_property
    def now(self) -> datetime:
        now = (self.context.time or datetime.now()).replace(tzinfo=None)
        if now.year not in YEARS:
            raise CommuteError(f"Opening hours cannot be worked out for the year {now.year}.")
        return now

    @cached_property
    def car(self) -> XY | None:
        return self.context.position and point_at(self.context.position)

    @property
    def near(self) -> XY:
        return self.car or self.atlas.summary.centre

    @property
    def gestures(self) -> list[Gesture]:
        """In the order that they were begun."""
        return [] if self.is_drawing_while_moving else self._drawn

    @property
    def is_drawing_while_moving(self) -> bool:
        """One tap is allowed."""
        return self.context.moving and [g.kind for g in self._drawn] not in ([], ["point"])

    @cached_property
    def salient(self) -> Place | None:
        """What "this" means with no gesture."""
        if not (choice := self.context.most_salient("place")):
            return None
        if place := self.atlas.place(choice.key):
            return place
        if "latitude" in choice.details:
            position = choice.details["latitude"], choice.details["longitude"]
            return Place.spot(choice.name, point_at(position))
        found = self.atlas.labelled(name_key(self.spoken.words(choice.name)), self.near, 12)
        return min(found, key=lambda place: place.sort == "stop", default=None)

    def saved(self, name: str) -> Place | None:
        position = self.recall(name)
        return position and Place.spot(name.capitalize(), point_at(position))

    @cached_property
    def _drawn(self) -> list[Gesture]:
        strokes = sorted(filter(None, self.context.strokes), key=lambda stroke: stroke[0][2])
        return [Gesture.of(stroke) for stroke in strokes[-MAX_STROKES:]]
