"""The screen while the microphone is open, and while a request is being worked out."""

from commute.model.view import View
from ui.screen.controls import round_button
from ui.screen.scene import Box, Panel, Scene, Text
from ui.screen.theme import HEADLINE_TEXT, MARGIN, PRIMARY_TEXT, TARGET

_BUTTON = 152
_BAR = 12
_BAR_PITCH = 26
_SWING = (0.7, 1.0, 0.6, 0.85, 0.45, 0.6, 0.3, 0.15)  # of each bar, from the button outward


def page(scene: Scene, view: View, box: Box) -> None:
    """The whole screen, when there is nothing on it to point at."""
    theme = scene.theme
    if "back" in view.controls:
        round_button(scene, "back", Box(MARGIN, MARGIN / 2, TARGET, TARGET), "close")
    meter, rest = box.centred(box.width - 4 * MARGIN, 416).cut_top(64)[1].cut_top(196)
    title, heard = rest.cut_top(72)
    button = meter.centred(_BUTTON, _BUTTON)
    if view.page == "listening":
        round_button(scene, "talk", button, filled=True, size=_BUTTON)
        _meter(scene, view.level, button)
    else:
        round_button(scene, "talk", button, "magnify", lit=True, size=_BUTTON)
    scene.add(Text(title, view.title, HEADLINE_TEXT, theme.text, "centre", bold=True))
    if view.heard:
        scene.add(Text(heard, f"“{view.heard}”", PRIMARY_TEXT, theme.muted, "centre", lines=2))


def strip(scene: Scene, view: View, box: Box) -> None:
    """In place of the rail, when the page stays to be pointed at."""
    talk, box = box.cut_bottom(box.width)
    close, box = box.cut_top(box.width)
    round_button(scene, "back", close, "close")
    if view.page == "thinking":
        round_button(scene, "talk", talk, "magnify", lit=True, size=TARGET)
        return
    round_button(scene, "talk", talk, filled=True, size=TARGET)
    slots = box.cut_bottom(len(_SWING) * _BAR_PITCH + MARGIN)[0].inset(0, MARGIN / 2)
    for swing, slot in zip(reversed(_SWING), slots.rows(len(_SWING)), strict=True):
        width = _BAR + 2 * round(view.level * swing * (TARGET - _BAR) / 2)
        scene.add(Panel(slot.centred(width, _BAR), scene.theme.accent, _BAR / 2))


def _meter(scene: Scene, level: float, button: Box) -> None:
    middle = button.centred(0, 0)
    for place, swing in enumerate(_SWING):
        offset = _BUTTON / 2 + 36 + place * _BAR_PITCH
        height = _BAR + 2 * round(level * swing * (_BUTTON - _BAR) / 2)
        for x in middle.x - offset, middle.x + offset:
            bar = Box(x, middle.y, 0, 0).centred(_BAR, height)
            scene.add(Panel(bar, scene.theme.accent, _BAR / 2))
