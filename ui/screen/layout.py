"""From a View to a Scene. Nothing here needs a window."""

from dataclasses import replace

from commute.model.view import View
from ui.screen import frame, listening, lists, player, typing_box
from ui.screen.scene import Box, Scene
from ui.screen.theme import DAY, MARGIN, MIN_HEIGHT, MIN_WIDTH, NIGHT, ROW_GAP

_WIDE = 1200  # from here on there is room beside a list for what is playing
_CARD_WIDTH = 380
_ROOMINESS = 1.15


def pixels_per_dp(width: int, height: int) -> float:
    """A screen larger than the smallest spends some of its pixels on room and not on size."""
    fit = min(width / MIN_WIDTH, height / MIN_HEIGHT)
    return min(fit, max(1.0, fit / _ROOMINESS))


def arrange(view: View, screen: Box, draft: str | None = None, pressed: str = "") -> Scene:
    """`draft` is the text of the typing box while that is open; `pressed` is under a finger."""
    scene = Scene(NIGHT if view.night else DAY, view.focus, pressed)
    if draft is not None:
        typing_box.page(scene, draft, screen)
    elif view.page in ("listening", "thinking"):
        status, body = screen.cut_bottom(frame.STATUS_HEIGHT)
        listening.page(scene, view, body)
        frame.status(scene, replace(view, hint="", playing=None), status.inset(MARGIN))
    else:
        _framed_page(scene, view, screen)
    return scene


def _framed_page(scene: Scene, view: View, screen: Box) -> None:
    air = min(screen.width - MIN_WIDTH, screen.height - MIN_HEIGHT, 80) / 8
    rail, rest = screen.cut_left(frame.RAIL_WIDTH + 2 * air)
    header, rest = rest.inset(MARGIN + air).cut_top(frame.HEADER_HEIGHT + 2 * air)
    status, body = rest.cut_bottom(frame.STATUS_HEIGHT)
    frame.rail(scene, view, rail)
    frame.header(scene, view, header)
    if view.page == "playing":
        player.page(scene, view, body)
    elif not view.rows and view.hint:
        lists.empty(scene, view.hint, body)
        view = replace(view, hint="")
    elif view.playing and screen.width >= _WIDE:
        side, body = body.cut_right(_CARD_WIDTH + MARGIN)
        player.card(scene, view.playing, side.cut_right(_CARD_WIDTH)[0].inset(0, ROW_GAP / 2))
        lists.rows(scene, view, body)
        view = replace(view, playing=None)  # the status line need not repeat the card
    else:
        lists.rows(scene, view, body)
    frame.status(scene, view, status)
