"""The map as the dialog holds it and a screen shows it, with its events and effects."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from commute.model.context import Position, Stroke
from commute.model.result import Choice, Details

Saved = Literal["home", "work"]

METRES_PER_DEGREE = 111_319.5
MAX_LATITUDE = 85.0  # where Mercator's plane ends
MIN_SPAN_M, USUAL_SPAN_M, MAX_SPAN_M = 100.0, 700.0, 100_000.0
MAX_STROKES = 8

_MARGIN = 1.6  # of a fitted view, which leaves room for markers and buttons
_PANS = {"north": (1, 0), "south": (-1, 0), "east": (0, 1), "west": (0, -1)}
_ZOOMS = {"zoom_in": 0.5, "zoom_out": 2.0}


@dataclass(frozen=True)
class Camera:
    """North is up. `span_m` is the distance across the shorter side of the map."""

    centre: Position
    span_m: float = USUAL_SPAN_M

    @classmethod
    def at(cls, centre: Position, span_m: float) -> Self:
        """The nearest to that which can be shown."""
        latitude = min(max(centre[0], -MAX_LATITUDE), MAX_LATITUDE)
        longitude = math.remainder(centre[1], 360)
        return cls((latitude, longitude), min(max(span_m, MIN_SPAN_M), MAX_SPAN_M))

    @classmethod
    def showing(cls, points: Sequence[Position]) -> Self:
        (south, north), (west, east) = ((min(a), max(a)) for a in zip(*points, strict=True))
        centre = (south + north) / 2, (west + east) / 2
        degrees = max(north - south, (east - west) * math.cos(math.radians(centre[0])))
        return cls.at(centre, _MARGIN * degrees * METRES_PER_DEGREE or USUAL_SPAN_M / 2)

    def zoomed(self, factor: float) -> Self:
        return self.at(self.centre, self.span_m * factor)

    def panned(self, north: float, east: float) -> Self:
        """By so many spans."""
        (latitude, longitude), degrees = self.centre, self.span_m / METRES_PER_DEGREE
        longitude += east * degrees / math.cos(math.radians(latitude))
        return self.at((latitude + north * degrees, longitude), self.span_m)


@dataclass(frozen=True)
class Marker:
    position: Position
    name: str
    number: int = 0  # its row in a list or its turn on a route, from 1; 0 when it is alone


@dataclass(frozen=True)
class Located:
    """Where the car is, from gpsd or a socket client."""

    latitude: float
    longitude: float


@dataclass(frozen=True)
class Drawn:
    """A tap, circle or line on the map. Its seconds are on any one clock."""

    stroke: Stroke


@dataclass(frozen=True)
class Looked:
    """The map has been dragged."""

    camera: Camera


MapInput = Located | Drawn | Looked


@dataclass(frozen=True)
class Navigate:
    """Hand a destination to the navigation program and to socket clients."""

    position: Position

    @property
    def address(self) -> str:
        """As in RFC 5870."""
        return "geo:{:.6f},{:.6f}".format(*self.position)


@dataclass(frozen=True)
class SavePlace:
    saved: Saved
    name: str
    position: Position


MapEffect = Navigate | SavePlace


@dataclass(frozen=True)
class MapView:
    camera: Camera | None = None  # None until there is a reason to look anywhere
    car: Position | None = None
    following: bool = True  # the camera moves with the car
    markers: tuple[Marker, ...] = ()
    route: tuple[Position, ...] = ()
    destination: Position | None = None  # where "go" would lead: the first stop still ahead
    ink: tuple[Stroke, ...] = ()  # drawn since the last request, and meant for the next
    drawing: bool = False  # a drag draws, and does not pan

    def after(self, event: MapInput, moving: bool) -> Self:
        """While the car moves there is one tap at a time, and no drawing or dragging."""
        match event:
            case Located(latitude, longitude):
                moved = replace(self, car=(latitude, longitude))
                return moved.commanded("car") if self.following else moved
            case Drawn(stroke) if not moving:
                return replace(self, ink=(*self.ink, stroke)[-MAX_STROKES:])
            case Drawn(stroke) if len(stroke) == 1:
                return replace(self, ink=(stroke,))
            case Looked(camera) if not moving:
                return self._looking(Camera.at(camera.centre, camera.span_m))
        return self

    def commanded(self, command: str) -> Self:
        """After a button or a spoken command. One that does not apply changes nothing."""
        camera = self.camera
        if camera and command in _ZOOMS:
            return replace(self, camera=camera.zoomed(_ZOOMS[command]))
        if camera and command in _PANS:
            return self._looking(camera.panned(*(n / 2 for n in _PANS[command])))
        if command == "car" and self.car:
            span_m = camera.span_m if camera and self.following else USUAL_SPAN_M
            return replace(self, camera=Camera.at(self.car, span_m), following=True)
        if command == "overview" and (points := [*self.route, *(m.position for m in self.markers)]):
            return self._looking(Camera.showing(points))
        if command == "draw":
            return replace(self, drawing=not self.drawing, ink=() if self.drawing else self.ink)
        if command == "clear":
            return replace(self, markers=(), route=(), destination=None, ink=())
        return self

    def listing(self, choices: Sequence[Choice]) -> Self:
        """With a numbered marker for each place on offer."""
        markers = tuple(
            Marker((choice.details["latitude"], choice.details["longitude"]), choice.name, number)
            for number, choice in enumerate(choices, 1)
            if "latitude" in choice.details
        )
        return replace(self.commanded("clear"), markers=markers).commanded("overview")

    def answered(self, details: Details) -> Self:
        """Showing a place request's answer. `details` are the result's, or a picked choice's."""
        view, points = replace(self, ink=(), drawing=False), _positions(details, "points")
        if command := details.get("command"):
            if points:
                camera = Camera.showing(points)
                span_m = self.camera.span_m if self.camera and len(points) == 1 else camera.span_m
                view = view._looking(Camera.at(camera.centre, span_m))
            return view.commanded(command)
        if not points:
            return view
        markers = tuple(
            Marker(point, name, number * (len(points) > 1))
            for number, (point, name) in enumerate(zip(points, details["stops"], strict=True), 1)
        )
        route, destination = _positions(details, "route"), _destination(details)
        view = replace(view, markers=markers, route=route, destination=destination)
        return view.commanded("overview")

    def _looking(self, camera: Camera) -> Self:
        return replace(self, camera=camera, following=False)


def map_effects(details: Details) -> list[MapEffect]:
    """What is to be done, besides showing and saying it, when a place request is acted on."""
    if not (destination := _destination(details)):
        return []
    if saved := details.get("save"):
        return [SavePlace(saved, details["stops"][0], destination)]
    return [Navigate(destination)] if details.get("go") else []


def _destination(details: Details) -> Position | None:
    ahead = _positions(details, "points")[details.get("first_stop", 0) :]
    return ahead[0] if ahead else None


def _positions(details: Details, key: str) -> tuple[Position, ...]:
    return tuple((latitude, longitude) for latitude, longitude in details.get(key, ()))
