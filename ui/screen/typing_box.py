"""The typing box, with keys for a screen that has no keyboard."""

from ui.screen.controls import round_button
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import FACE, GAP, MARGIN, PRIMARY_TEXT

CLOSE, SEND, ERASE = "keyboard:close", "keyboard:send", "keyboard:erase"
LETTER = "letter:"  # followed by what the key types

_KEYS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm")


def page(scene: Scene, draft: str, box: Box) -> None:
    top, *lines = box.inset(8, GAP).rows(len(_KEYS) + 1)
    _field(scene, draft, top)
    for letters, line in zip(_KEYS, lines, strict=True):
        for letter, slot in zip(letters, line.columns(10), strict=False):
            _key(scene, LETTER + letter, slot)
            scene.add(Text(slot, letter, PRIMARY_TEXT, scene.theme.text, "centre"))
    spare = lines[-1].cut_right(lines[-1].width * 0.3)[0]
    space, erase = spare.cut_left(spare.width * 2 / 3)
    for name, slot, icon in (LETTER + " ", space, "keyboard_space"), (ERASE, erase, "backspace"):
        _key(scene, name, slot)
        scene.add(Icon(slot, icon, scene.theme.text, 32))


def _field(scene: Scene, draft: str, box: Box) -> None:
    theme = scene.theme
    close, box = box.cut_left(84)
    send, box = box.cut_right(84)
    round_button(scene, CLOSE, close, "close")
    round_button(scene, SEND, send, "magnify", filled=True)
    field = box.centred(box.width - 2 * GAP, FACE)
    words, colour = (
        (draft + "|", theme.text)
        if draft
        else ("Music, a name, a place or a question", theme.muted)
    )
    scene.add(
        Panel(field, theme.surface, field.height / 2),
        Text(field.inset(1.5 * MARGIN), words, PRIMARY_TEXT, colour, cut="start"),
    )


def _key(scene: Scene, name: str, box: Box) -> None:
    scene.button(name, box, Panel(box.inset(GAP, GAP), scene.theme.surface, 14))
