"""The map's page: the map, and beside it the places on offer or an answer."""

from commute.model.map import MapView
from commute.model.view import View
from ui.screen import lists
from ui.screen.controls import wide_button
from ui.screen.map.overlay import overlay
from ui.screen.scene import Box, Panel, Scene, Text
from ui.screen.theme import MARGIN, PRIMARY_TEXT, ROW_GAP, SECONDARY_TEXT

_SIDE_SHARE, _MIN_SIDE = 0.42, 344
_BUTTON = 88
_LETTER_AREA = 0.9  # in squares of the text's size, with the room that wrapping wastes


def page(scene: Scene, view: View, shown: MapView, box: Box) -> None:
    if view.rows or view.answer:
        side, box = box.cut_left(max(_MIN_SIDE, _SIDE_SHARE * box.width))
        box = box.cut_left(ROW_GAP)[1]
        if view.rows:
            lists.rows(scene, view, side)
        else:
            _answer(scene, view, side)
    scene.map = box.inset(0, ROW_GAP / 2)
    overlay(scene, shown, scene.map, view.moving)


def _answer(scene: Scene, view: View, box: Box) -> None:
    if "go" in view.controls:
        button, box = box.cut_bottom(_BUTTON)
        wide_button(scene, view, "go", button.inset(-ROW_GAP / 2))
    face = box.inset(0, ROW_GAP / 2)
    box = face.inset(MARGIN, 0.75 * MARGIN)
    large = len(view.answer) * _LETTER_AREA * PRIMARY_TEXT**2 < box.width * box.height
    size = PRIMARY_TEXT if large else SECONDARY_TEXT
    scene.add(
        Panel(face, scene.theme.surface), Text(box, view.answer, size, scene.theme.text, prose=True)
    )
