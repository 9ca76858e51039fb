"""A section of the manual, as text or as the printed page."""

from commute.model.view import Passage, View
from ui.screen.lists import paging
from ui.screen.scene import Box, Panel, Picture, Scene, Text
from ui.screen.theme import MARGIN, ROW_GAP, SECONDARY_TEXT

_SMALLEST = 540, 308  # the room in which a leaf of text fits at the smallest size
_LARGEST_TEXT = 32
_PICTURE_SHARE = 0.42  # of a screen that is wide enough for both


def page(scene: Scene, view: View, passage: Passage, box: Box) -> None:
    box = paging(scene, view, box).inset(0, ROW_GAP / 2)
    if passage.pictured:
        scene.add(Picture(box, passage.picture, (view.part - 1) / max(view.parts - 1, 1)))
        return
    if passage.picture and (1 - _PICTURE_SHARE) * box.width > 1.1 * _SMALLEST[0]:
        side, box = box.cut_right(_PICTURE_SHARE * box.width)
        scene.add(Picture(side.cut_left(MARGIN)[1], passage.picture))
    scene.add(Panel(box, scene.theme.surface))
    box = box.inset(MARGIN, 10)
    room = min(box.width / _SMALLEST[0], box.height / _SMALLEST[1])
    size = min(int(SECONDARY_TEXT * max(room, 1)), _LARGEST_TEXT)
    scene.add(Text(box, passage.text, size, scene.theme.text, prose=True))
