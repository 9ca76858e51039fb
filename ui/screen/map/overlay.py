"""What lies on the map: markers, the car, taps, the buttons and OpenStreetMap's credit."""

from commute.model.context import Position
from commute.model.map import MapView
from ui.screen.controls import round_button
from ui.screen.map.viewport import Viewport
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import SECONDARY_TEXT, TARGET, Colour

CREDIT = "© OpenStreetMap"

_BUTTON, _MARKER, _CAR, _TAP, _RIM = 56, 34, 30, 22, 3
_CREDIT_SIZE = 208, 30


def overlay(scene: Scene, view: MapView, box: Box, moving: bool) -> None:
    theme = scene.theme
    if view.camera:
        _marks(scene, view, Viewport(view.camera, box))
    credit = box.inset(6, 6).cut_bottom(_CREDIT_SIZE[1])[0].cut_left(_CREDIT_SIZE[0])[0]
    scene.add(
        Panel(credit, theme.surface, credit.height / 2),
        Text(credit, CREDIT, SECONDARY_TEXT, theme.muted, "centre"),
    )
    column = box.cut_right(TARGET)[0]
    zoom_in, zoom_out = column.cut_top(2 * TARGET)[0].rows(2)
    draw, car = column.cut_bottom(2 * TARGET)[0].rows(2)
    round_button(scene, "map:zoom_in", zoom_in, "plus", size=_BUTTON)
    round_button(scene, "map:zoom_out", zoom_out, "minus", size=_BUTTON)
    if not moving:
        round_button(scene, "map:draw", draw, "draw", filled=view.drawing, size=_BUTTON)
    if view.car:
        round_button(scene, "map:car", car, "crosshairs_gps", lit=view.following, size=_BUTTON)


def _marks(scene: Scene, view: MapView, viewport: Viewport) -> None:
    theme = scene.theme

    def disc(position: Position, size: float, colour: Colour) -> Box | None:
        x, y = viewport.on_screen(position)
        if not viewport.box.inset(size / 2 + _RIM, size / 2 + _RIM).contains(x, y):
            return None
        face = Box(round(x) - size / 2, round(y) - size / 2, size, size)
        rim = face.inset(-_RIM, -_RIM)
        scene.add(Panel(rim, theme.surface, rim.width / 2), Panel(face, colour, size / 2))
        return face

    if view.car and (face := disc(view.car, _CAR, theme.text)):
        scene.add(Icon(face, "car", theme.surface, 20))
    for marker in reversed(view.markers):  # the first is on top
        if not (face := disc(marker.position, _MARKER, theme.accent)):
            continue
        if marker.number:
            number = str(marker.number)
            scene.add(Text(face, number, SECONDARY_TEXT, theme.on_accent, "centre", bold=True))
        else:
            scene.add(Icon(face, "map_marker", theme.on_accent, 24))
    for (latitude, longitude, _), *rest in view.ink:
        if not rest:
            disc((latitude, longitude), _TAP, theme.warning)
