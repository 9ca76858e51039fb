"""What surrounds every page: the rail, the header and the status line."""

from commute.model.view import View
from ui.screen.controls import ICONS, offer, round_button
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import FACE, GAP, MARGIN, PRIMARY_TEXT, SECONDARY_TEXT, TARGET

RAIL_WIDTH = 96
HEADER_HEIGHT = 80
STATUS_HEIGHT = 64
OPEN_KEYBOARD = "keyboard:open"

_RAIL = ("home", "playing", "browse", "phone", "map")
_RAIL_PLACE = {  # pages that belong under another's button
    "queue": "playing", "help": "home", "call": "phone", "messages": "phone", "message": "phone",
}  # fmt: skip
_HINT_ICONS = {"passage": ICONS["passage"]}
_MIN_TITLE_WIDTH = 180
_ONE_LINE = 48  # characters of a notice that leave the second line for what was heard


def rail(scene: Scene, view: View, box: Box) -> None:
    """The main pages and the talk button, always in the same places."""
    scene.add(Panel(box, scene.theme.surface, radius=0))
    last, rest = box.cut_bottom(box.width)
    for name, slot in zip(_RAIL, rest.rows(len(_RAIL)), strict=True):
        if name in view.controls:
            round_button(scene, name, slot, lit=name == _RAIL_PLACE.get(view.page, view.page))
    if view.listening:  # for the answer to a question, with the choices still in view
        halo = TARGET + 8 + 2 * round(6 * view.level)
        scene.add(Panel(last.centred(halo, halo), scene.theme.halo, halo / 2))
    if "talk" in view.controls:
        round_button(scene, "talk", last, filled=True, size=TARGET)


def header(scene: Scene, view: View, box: Box) -> None:
    if "back" in view.controls:
        slot, box = box.cut_left(TARGET + GAP)
        round_button(scene, "back", slot)
    if "motion" in view.controls:
        slot, box = box.cut_right(168)
        _motion_switch(scene, view, slot)
    if view.page == "playing":
        box = _player_controls(scene, view, box)
    elif view.can_type and not (view.card or view.passage):
        slot, box = box.cut_right(TARGET + GAP)
        round_button(scene, OPEN_KEYBOARD, slot, "keyboard")
    for name in "help", "picture":
        if name in view.controls:
            slot, box = box.cut_right(TARGET + GAP)
            round_button(scene, name, slot, lit=bool(view.passage and view.passage.pictured))
    if box.width >= _MIN_TITLE_WIDTH:
        scene.add(Text(box.inset(8), view.title, PRIMARY_TEXT, scene.theme.text, bold=True))


def status(scene: Scene, view: View, box: Box) -> None:
    """The most pressing thing there is to tell. A fault that it hides still shows its sign."""
    theme = scene.theme
    if view.listening and view.page != "listening":
        icon, words, colour = "microphone", f"Listening{_answers(view)}", theme.accent
    elif view.notice:
        icon, words, colour = "information", view.notice, theme.text
        if view.faults:
            slot, box = box.cut_right(48)
            scene.add(Icon(slot, "alert", theme.warning, 28))
    elif view.faults:
        icon, words, colour = "alert", " · ".join(view.faults), theme.warning
    elif view.heard and view.page in ("choices", "thinking") and (view.rows or view.behind):
        icon, words, colour = ICONS["say"], f"“{view.heard}”", theme.muted
    elif view.hint:
        icon, words, colour = (
            _HINT_ICONS.get(view.page, "information_outline"),
            view.hint,
            theme.muted,
        )
    elif view.playing and view.page != "playing":
        icon = "pause" if view.playing.paused else "music_note"
        words = " · ".join(filter(None, [view.playing.title, view.playing.artist]))
        colour = theme.muted
    else:
        return
    slot, rest = box.inset(MARGIN / 2).cut_left(44)
    scene.add(Icon(slot.cut_left(32)[0], icon, colour, 28))
    if words == view.notice and view.heard and len(words) <= _ONE_LINE:
        first, second = rest.inset(0, GAP).rows(2)
        scene.add(
            Text(first, words, SECONDARY_TEXT, colour),
            Text(second, f"“{view.heard}”", SECONDARY_TEXT, theme.muted),
        )
    else:
        scene.add(Text(rest, words, SECONDARY_TEXT, colour, lines=2))


def _answers(view: View) -> str:
    if view.page in ("confirm", "call", "message"):
        return ": say yes or no"
    return ": say a number, or ask again" if view.rows and view.page != "question" else ""


def _motion_switch(scene: Scene, view: View, box: Box) -> None:
    theme, face = scene.theme, box.centred(box.width - 2 * GAP, FACE)
    scene.button("motion", box, Panel(face, theme.surface, face.height / 2))
    icon, label = ("car_side", "Moving") if view.moving else ("car_brake_parking", "Parked")
    slot, rest = face.inset(MARGIN).cut_left(36)
    scene.add(
        Icon(slot, icon, theme.accent, 32), Text(rest, label, SECONDARY_TEXT, theme.text, "centre")
    )


def _player_controls(scene: Scene, view: View, box: Box) -> Box:
    """Gives what is left of the box."""
    slot, box = box.cut_right(TARGET + GAP)
    offer(scene, view, "queue", slot)
    if "volume_up" not in view.controls:
        return box
    volume, box = box.cut_right(2 * TARGET + 56)
    offer(scene, view, "volume_down", volume.cut_left(TARGET)[0])
    offer(scene, view, "volume_up", volume.cut_right(TARGET)[0])
    level = volume.inset(TARGET)
    if view.muted:
        scene.add(Icon(level, "volume_off", scene.theme.warning, 32))
    else:
        scene.add(Text(level, str(view.volume), SECONDARY_TEXT, scene.theme.muted, "centre"))
    return box
