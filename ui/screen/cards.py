"""The pages that are about one thing: a confirmation, a call, a message or a question."""

from commute.model.view import Card, View
from ui.screen.controls import ICONS, LABELS, wide_button
from ui.screen.scene import Align, Box, Icon, Panel, Scene, Text
from ui.screen.theme import (
    HEADLINE_TEXT,
    LETTER_WIDTH,
    MARGIN,
    PRIMARY_TEXT,
    ROW_GAP,
    SECONDARY_TEXT,
)

_MAX_WIDTH, _MAX_HEIGHT = 1000, 420
_BUTTONS = 96
_BADGE = 88
_BESIDE_BADGE = 24
_LEADING = 1.35  # the height of a line, against the size of its text


def page(scene: Scene, view: View, card: Card, box: Box) -> None:
    box = box.centred(min(box.width, _MAX_WIDTH), min(box.height, _MAX_HEIGHT))
    if names := [name for name in view.controls if name in LABELS]:
        buttons, box = box.cut_bottom(_BUTTONS)
        names.sort(key=list(LABELS).index)
        for name, slot in zip(names, buttons.inset(-ROW_GAP / 2).columns(len(names)), strict=True):
            wide_button(scene, view, name, slot)
    box = box.inset(0, ROW_GAP / 2)
    scene.add(Panel(box, scene.theme.surface))
    box = box.inset(1.5 * MARGIN, MARGIN)
    if card.body:
        box, body = box.cut_top(_BADGE + (0 if box.height < 240 else MARGIN))
        body = body.cut_top(MARGIN)[1]
        size = PRIMARY_TEXT if len(card.body) * PRIMARY_TEXT <= 3 * body.width else SECONDARY_TEXT
        scene.add(Text(body, " ".join(card.body.split()), size, scene.theme.text, prose=True))
    _heading(scene, card, box)


def _heading(scene: Scene, card: Card, box: Box) -> None:
    """The badge stands over the words if both fit so, and otherwise beside them."""
    theme, width = scene.theme, box.width - _BADGE - _BESIDE_BADGE
    size = HEADLINE_TEXT if _fits(card.title, HEADLINE_TEXT, width) else PRIMARY_TEXT
    title_lines, subtitle_lines = (
        1 if card.body or _fits(words, its_size, width) else 2
        for words, its_size in ((card.title, size), (card.subtitle, SECONDARY_TEXT))
    )
    above = _LEADING * size * title_lines
    below = _LEADING * SECONDARY_TEXT * subtitle_lines if card.subtitle else 0
    align: Align = "left"
    if not card.body and (height := _BADGE + ROW_GAP + above + below) <= box.height:
        badge, box = box.centred(box.width, height).cut_top(_BADGE)
        box, align = box.cut_top(ROW_GAP)[1], "centre"
    else:
        badge, box = box.cut_left(_BADGE)
        box = box.cut_left(_BESIDE_BADGE)[1]
    title, subtitle = box.centred(box.width, above + below).cut_top(above)
    scene.add(
        Panel(badge.centred(_BADGE, _BADGE), theme.selected, _BADGE / 2),
        Icon(badge, ICONS[card.icon], theme.accent, 48),
        Text(title, card.title, size, theme.text, align, bold=True, lines=title_lines),
    )
    if card.subtitle:
        scene.add(
            Text(subtitle, card.subtitle, SECONDARY_TEXT, theme.muted, align, lines=subtitle_lines)
        )


def _fits(words: str, size: float, width: float) -> bool:
    return len(words) * LETTER_WIDTH * size < width
