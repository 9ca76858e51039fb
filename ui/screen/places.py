"""The map's page: the map, and beside it the places on offer or an answer."""

from dataclasses import replace

from commute.model.map import MapView
from commute.model.view import Row, View
from ui.screen import lists
from ui.screen.controls import wide_button
from ui.screen.map.overlay import overlay
from ui.screen.scene import Box, Panel, Scene, Text
from ui.screen.theme import MARGIN, PRIMARY_TEXT, ROW_GAP, SECONDARY_TEXT

_SIDE_SHARE, _MIN_SIDE = 0.45, 360
_BUTTON = 88
_BESIDE_NAMES = 100  # the width of a row that its number and its margins take
_LETTER_WIDTH = 0.5  # of the text's size
_JOINT = " · "
_LETTER_AREA = 0.9  # in squares of the text's size, with the room that wrapping wastes


def page(scene: Scene, view: View, shown: MapView, box: Box) -> None:
    if view.rows or view.answer:
        side, box = box.cut_left(max(_MIN_SIDE, _SIDE_SHARE * box.width))
        box = box.cut_left(ROW_GAP)[1]
        if view.rows:
            lists.rows(scene, replace(view, rows=_fitted(view.rows, side.width)), side)
        else:
            _answer(scene, view, side)
    scene.map = box.inset(0, ROW_GAP / 2)
    overlay(scene, shown, scene.map, view.moving)


def _fitted(rows: tuple[Row, ...], width: float) -> tuple[Row, ...]:
    """With whole parts of each subtitle, and none cut. What all the rows say is left out first."""
    room = (width - _BESIDE_NAMES) / (_LETTER_WIDTH * SECONDARY_TEXT)
    every = [row.subtitle.split(_JOINT) for row in rows]

    def subtitle(parts: list[str]) -> str:
        kept: list[str] = []
        for part in sorted(parts, key=lambda part: all(part in others for others in every)):
            if not kept or len(_JOINT.join([*kept, part])) <= room:
                kept.append(part)
        return _JOINT.join(part for part in parts if part in kept)

    return tuple(
        replace(row, subtitle=subtitle(parts)) for row, parts in zip(rows, every, strict=True)
    )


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
