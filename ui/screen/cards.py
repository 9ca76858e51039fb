"""The pages that are about one thing: a confirmation, a call, a message or a question."""

from commute.model.view import Card, View
from ui.screen.controls import ICONS, LABELS, wide_button
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import HEADLINE_TEXT, MARGIN, PRIMARY_TEXT, ROW_GAP, SECONDARY_TEXT

_MAX_WIDTH, _MAX_HEIGHT = 1000, 420
_BUTTONS = 96
_BADGE = 88
_HEADLINE_LETTER = 0.56 * HEADLINE_TEXT  # its usual width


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
    theme = scene.theme
    badge, box = box.cut_left(_BADGE)
    scene.add(
        Panel(badge.centred(_BADGE, _BADGE), theme.selected, _BADGE / 2),
        Icon(badge, ICONS[card.icon], theme.accent, 48),
    )
    box = box.cut_left(1.5 * MARGIN)[1]
    size = HEADLINE_TEXT if len(card.title) * _HEADLINE_LETTER < box.width else PRIMARY_TEXT
    roomy = not card.body  # so long words can take a second line
    lines = 2 if roomy and size == PRIMARY_TEXT else 1
    above = 84 if lines == 2 else 52
    below = 0 if not card.subtitle else 64 if roomy and len(card.subtitle) > 40 else 36
    title, subtitle = box.centred(box.width, above + below).cut_top(above)
    scene.add(Text(title, card.title, size, theme.text, bold=True, lines=lines))
    if card.subtitle:
        scene.add(
            Text(subtitle, card.subtitle, SECONDARY_TEXT, theme.muted, lines=1 + (below > 36))
        )
