"""Between the map and the screen."""

from dataclasses import dataclass
from functools import cached_property

from commute.apps.places.atlas.plane import XY, point_at, position_of, stretch
from commute.model.context import Position
from commute.model.map import Camera
from ui.screen.scene import Box
from ui.screen.theme import TARGET


@dataclass(frozen=True)
class Viewport:
    """The camera is centred on the part of the box that the buttons leave clear."""

    camera: Camera
    box: Box

    @cached_property
    def units_per_dp(self) -> float:
        across = min(self._clear.width, self._clear.height)
        return float(self.camera.span_m * stretch(self._centre[1]) / across)

    def point(self, x: float, y: float) -> XY:
        (east, north), (middle_x, middle_y) = self._centre, self._middle
        return east + (x - middle_x) * self.units_per_dp, north - (y - middle_y) * self.units_per_dp

    def position(self, x: float, y: float) -> Position:
        return position_of(self.point(x, y))

    def on_screen(self, position: Position) -> tuple[float, float]:
        (east, north), (middle_x, middle_y) = point_at(position), self._middle
        across, up = east - self._centre[0], north - self._centre[1]
        return middle_x + across / self.units_per_dp, middle_y - up / self.units_per_dp

    def dragged(self, across: float, down: float) -> Camera:
        x, y = self._middle
        return Camera.at(self.position(x - across, y - down), self.camera.span_m)

    @cached_property
    def _centre(self) -> XY:
        return point_at(self.camera.centre)

    @property
    def _clear(self) -> Box:
        return self.box.cut_right(TARGET)[1]

    @property
    def _middle(self) -> tuple[float, float]:
        return self._clear.x + self._clear.width / 2, self._clear.y + self._clear.height / 2
