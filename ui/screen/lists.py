"""The pages that are up to four rows: home, choices, the queue, browsing, contacts and help."""

from dataclasses import replace

from commute.model.result import MAX_CHOICES
from commute.model.view import Page, Row, View
from ui.screen.controls import ICONS, offer
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import GAP, MARGIN, PRIMARY_TEXT, ROW_GAP, SECONDARY_TEXT, TARGET

_MAX_ROW_HEIGHT = 112
_BADGE = 52
_SURE_TO_FIT = 20  # characters of a title
_MANY_PARTS = 100  # "100/250" would not fit between the buttons
_NARROW = 500  # a row beside the map has no room for a second icon
_EMPTY = {"phone": "account_off", "messages": "message_off", "map": "map_marker_off"}


def rows(scene: Scene, view: View, box: Box) -> None:
    box = box.cut_top(min(box.height, MAX_CHOICES * _MAX_ROW_HEIGHT))[0]
    box = paging(scene, view, box)
    for number, (row, slot) in enumerate(zip(view.rows, box.rows(MAX_CHOICES), strict=False), 1):
        _row(scene, view, row, slot, number)


def paging(scene: Scene, view: View, box: Box) -> Box:
    """Draws the buttons that turn the page, if there are any, and gives what is left of the box."""
    if not {"page_up", "page_down"} & set(view.controls):
        return box
    column, box = box.cut_right(TARGET + 2 * GAP)
    up, place, down = column.cut_right(TARGET)[0].rows(3)
    scene.add(Text(place, _place(view), SECONDARY_TEXT, scene.theme.muted, "centre"))
    offer(scene, view, "page_up", up)
    offer(scene, view, "page_down", down)
    return box


def empty(scene: Scene, page: Page, reason: str, box: Box) -> None:
    picture, words = box.centred(box.width, 200).cut_top(112)
    scene.add(
        Icon(picture, _EMPTY.get(page, "music_note_off"), scene.theme.muted, 80),
        Text(words, reason, PRIMARY_TEXT, scene.theme.muted, "centre", lines=2),
    )


def _place(view: View) -> str:
    return f"{view.part}/{view.parts}" if view.parts < _MANY_PARTS else str(view.part)


def _row(scene: Scene, view: View, row: Row, box: Box, number: int) -> None:
    theme, face = scene.theme, box.inset(0, ROW_GAP / 2)
    back, badge = theme.surface, theme.selected
    if row.target in (view.focus, view.pointed):
        back, badge = badge, back
    scene.button(row.target, box, Panel(face, back))
    wide = box.width > _NARROW
    margin = MARGIN if wide else MARGIN / 2
    lead, rest = face.inset(margin).cut_left(_BADGE)
    icon = "equalizer" if row.icon == "playing" else ICONS.get(row.icon, ICONS["track"])
    numbered = (view.behind or view.page) in ("choices", "map")  # for "the second one"
    if row.target == view.pointed or (numbered and wide):
        trail, rest = rest.cut_right(40)
        pointed = row.target == view.pointed
        sign = ("gesture_tap", theme.accent) if pointed else (icon, theme.muted)
        scene.add(Icon(trail, *sign, 32))
    if numbered:
        scene.add(
            Panel(lead.centred(_BADGE, _BADGE), badge, _BADGE / 2),
            Text(lead, str(number), PRIMARY_TEXT, theme.accent, "centre", bold=True),
        )
    else:
        scene.add(Icon(lead, icon, theme.accent))
    _names(scene, view, row, rest.cut_left(margin)[1])


def _names(scene: Scene, view: View, row: Row, box: Box) -> None:
    theme = scene.theme
    title = Text(
        box,
        row.title,
        PRIMARY_TEXT,
        theme.accent if row.icon == "playing" else theme.text,
        cut="middle" if _begins_like_another(row, view.rows) else "end",
        matched=row.matched,
        matched_colour=theme.accent,
    )
    if not row.subtitle:
        scene.add(title)
        return
    above, below = box.centred(box.width, 66).cut_top(38)
    subtitle = Text(below, row.subtitle, SECONDARY_TEXT, theme.muted)
    scene.add(
        replace(title, box=above),
        replace(subtitle, matched=row.matched, matched_colour=theme.accent),
    )


def _begins_like_another(row: Row, rows: tuple[Row, ...]) -> bool:
    """The movements of one symphony differ only at their ends, which a cut must then spare."""
    start = row.title[:_SURE_TO_FIT]
    return any(other.title != row.title and other.title.startswith(start) for other in rows)
