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
    _button(scene, "map:zoom_in", zoom_in, "plus")
    _button(scene, "map:zoom_out", zoom_out, "minus")
    if not moving:
        _button(scene, "map:draw", draw, "draw", view.drawing)
    if view.car:
        _button(scene, "map:car", car, "crosshairs_gps", view.following)


def _button(scene: Scene, name: str, box: Box, icon: str, lit: bool = False) -> None:
    """Edged, to stand out from whatever is under it."""
    edge = box.centred(_BUTTON + 2, _BUTTON + 2)
    scene.add(Panel(edge, scene.theme.track, edge.width / 2))
    round_button(scene, name, box, icon, lit=lit, size=_BUTTON)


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
