"""From a View to a Scene. Nothing here needs a window."""

from dataclasses import replace

from commute.model.view import View
from ui.screen import cards, frame, listening, lists, passage, places, player, typing_box
from ui.screen.scene import Box, Scene, Text
from ui.screen.theme import DAY, HEADLINE_TEXT, MARGIN, MIN_HEIGHT, MIN_WIDTH, NIGHT, ROW_GAP

_WIDE = 1200  # from here on there is room beside a list for what is playing
_CARD_WIDTH = 380
_ROOMINESS = 1.15
_POINT, _DRAW = "Touch what you mean", "Touch, circle or draw what you mean"


def pixels_per_dp(width: int, height: int) -> float:
    """A screen larger than the smallest spends some of its pixels on room and not on size."""
    fit = min(width / MIN_WIDTH, height / MIN_HEIGHT)
    return min(fit, max(1.0, fit / _ROOMINESS))


def arrange(view: View, screen: Box, draft: str | None = None, pressed: str = "") -> Scene:
    """`draft` is the text of the typing box while that is open; `pressed` is under a finger."""
    scene = Scene(NIGHT if view.night else DAY, view.pointed or view.focus, pressed)
    if draft is not None:
        typing_box.page(scene, draft, screen)
    elif view.page in ("listening", "thinking") and not view.behind:
        status, body = screen.cut_bottom(frame.STATUS_HEIGHT)
        listening.page(scene, view, body)
        frame.status(scene, replace(view, hint="", playing=None), status.inset(MARGIN))
    else:
        _framed_page(scene, view, screen)
    if view.occluded:
        scene.shapes.clear()
    return scene


def _framed_page(scene: Scene, view: View, screen: Box) -> None:
    air = min(screen.width - MIN_WIDTH, screen.height - MIN_HEIGHT, 80) / 8
    rail, rest = screen.cut_left(frame.RAIL_WIDTH + 2 * air)
    header, rest = rest.inset(MARGIN + air).cut_top(frame.HEADER_HEIGHT + 2 * air)
    status, body = rest.cut_bottom(frame.STATUS_HEIGHT)
    if view.behind:
        listening.strip(scene, view, rail)
        scene.add(Text(header.inset(8), view.title, HEADLINE_TEXT, scene.theme.accent, bold=True))
        view = replace(view, hint=_DRAW if view.map and not view.moving else _POINT)
    else:
        frame.rail(scene, view, rail)
        frame.header(scene, view, header)
    frame.status(scene, _body(scene, view, body, screen.width >= _WIDE), status)


def _body(scene: Scene, view: View, box: Box, wide: bool) -> View:
    """Gives the View as the status line is to take it, which need not repeat the page."""
    if "playing" in (view.page, view.behind):
        player.page(scene, view, box)
    elif view.map:
        places.page(scene, view, view.map, box)
    elif view.card:
        cards.page(scene, view, view.card, box)
    elif view.passage:
        passage.page(scene, view, view.passage, box)
        if view.passage.page:
            return replace(view, hint=view.hint or f"Page {view.passage.page} of the manual")
    elif not view.rows and view.hint:
        lists.empty(scene, view.page, view.hint, box)
        return replace(view, hint="")
    elif view.playing and wide:
        side, box = box.cut_right(_CARD_WIDTH + MARGIN)
        player.card(scene, view, view.playing, side.cut_right(_CARD_WIDTH)[0].inset(0, ROW_GAP / 2))
        lists.rows(scene, view, box)
        return replace(view, playing=None)
    else:
        lists.rows(scene, view, box)
    return view
