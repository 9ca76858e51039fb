"""The map on a Kivy canvas. Import it only once a window is open."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np
from kivy.graphics import Canvas, Color, Line, Mesh, ScissorPop, ScissorPush, SmoothLine
from kivy.graphics.texture import Texture
from numpy.typing import NDArray

from commute.apps.places.atlas import folder
from commute.model.errors import CommuteError
from commute.model.map import MapInput, MapView
from commute.model.view import View
from commute.store.home import Home
from ui.screen.map.finger import Finger
from ui.screen.map.sheet import Sheet
from ui.screen.map.style import STYLES
from ui.screen.map.viewport import Viewport
from ui.screen.scene import Box
from ui.screen.theme import RADIUS, Colour

if TYPE_CHECKING:
    from commute.apps.places.atlas.atlas import Atlas
    from ui.screen.map.picture import Picture

INK_DP = 2.2  # from the middle of a stroke to its edge
CHECK_S = 2.0  # between looks for a newer map
ECHO_S = 1.0  # that a drag is held for, until the View has caught up with it

log = logging.getLogger(__name__)


class MapPane:
    """Use it from the window's thread. `wake` asks for another paint, from any thread."""

    def __init__(
        self, home: Home, send: Callable[[MapInput], None], wake: Callable[[], None]
    ) -> None:
        self.canvas = Canvas()
        self._home, self._send, self._wake = home, send, wake
        self._artist = ThreadPoolExecutor(1, "map")
        self._atlas: Atlas | None = None
        self._checked = -math.inf
        self._asked: Sheet | None = None
        self._drawing: Future[Picture | None] | None = None
        self._picture: Picture | None = None
        self._texture: Texture | None = None
        self._painted: object = None
        self._view = View()
        self._given: MapView | None = None
        self._viewport: Viewport | None = None
        self._finger: Finger | None = None
        self._lifted: tuple[MapView | None, MapView, float] | None = None

    @property
    def is_settled(self) -> bool:
        return not self._drawing

    def live(self, view: MapView | None) -> MapView | None:
        """With the drag or the stroke that is under way, or that has only just ended."""
        self._given = view
        if view and self._finger:
            return self._finger.under_way(view, self._view.moving)
        if view and self._lifted and view == self._lifted[0] and time.monotonic() < self._lifted[2]:
            return self._lifted[1]
        self._lifted = None
        return view

    def touch_down(self, x: float, y: float) -> bool:
        """Whether the touch is on the map."""
        view, self._finger = self._view, None
        if view.map and self._viewport and self._viewport.box.contains(x, y):
            touched = self._picture.touched(self._viewport.point(x, y)) if self._picture else None
            self._finger = Finger(self._viewport, view.map.drawing or view.listening, touched)
            self._finger.move(x, y)
        return bool(self._finger)

    def touch_move(self, x: float, y: float) -> None:
        if self._finger:
            self._finger.move(x, y)

    def touch_up(self, x: float, y: float) -> None:
        self.touch_move(x, y)
        finger, self._finger, moving = self._finger, None, self._view.moving
        if finger and self._given and (event := finger.event(moving)):
            self._lifted = self._given, self._given.after(event, moving), time.monotonic() + ECHO_S
            self._send(event)

    def paint(self, view: View, box: Box | None, scale: float, height: int) -> None:
        """`scale` is pixels to a dp, and `height` is the window's, as Kivy counts upward."""
        self._view = view
        camera = view.map and view.map.camera
        self._viewport = viewport = Viewport(camera, box) if camera and box else None
        if viewport and view.map:
            self._keep_up(view, view.map, viewport, scale)
        else:
            self._finger = None
        shown = self._picture and self._picture.sheet
        painted = viewport and (viewport, view.map and view.map.ink, shown, view.night, height)
        if painted != self._painted:
            self._painted = painted
            self.canvas.clear()
            if viewport and view.map:
                with self.canvas:
                    self._compose(view.map, viewport, scale, height)

    def _keep_up(self, view: View, map_view: MapView, viewport: Viewport, scale: float) -> None:
        """Take a sheet that has been drawn, and start on the next if that will not do."""
        if self._drawing and self._drawing.done():
            self._picture, self._drawing = self._drawing.result(), None
            if self._picture:
                self._upload(self._picture)
        if self._drawing or not (atlas := self._current_atlas()):
            return
        box = viewport.box
        size = Sheet.size_for(viewport, scale)
        # On a corner of the screen's pixels, so that the picture is not blurred between them.
        middle = (round(scale * n) / scale for n in (box.x + box.width / 2, box.y + box.height / 2))
        markers = tuple(marker.position for marker in map_view.markers)
        wanted = Sheet(
            viewport.point(*middle), size, viewport.units_per_dp, scale,
            view.night, view.moving, map_view.route, markers, atlas.folder.name,
        )  # fmt: skip
        if not (self._asked and self._asked.serves_for(wanted)):
            self._asked, self._drawing = wanted, self._artist.submit(_draw, atlas, wanted)
            self._drawing.add_done_callback(lambda _: self._wake())

    def _current_atlas(self) -> "Atlas | None":
        from commute.apps.places.atlas.atlas import Atlas

        if time.monotonic() - self._checked > CHECK_S or not self._atlas:
            self._checked, current = time.monotonic(), folder.current(self._home)
            if current != (self._atlas and self._atlas.folder):
                self._atlas, self._picture = Atlas(current) if current else None, None
        return self._atlas

    def _upload(self, picture: "Picture") -> None:
        if not self._texture or self._texture.size != picture.sheet.size:
            self._texture = Texture.create(size=picture.sheet.size, colorfmt="rgba")
        self._texture.blit_buffer(picture.pixels.reshape(-1), colorfmt="rgba")

    def _compose(self, view: MapView, viewport: Viewport, scale: float, height: int) -> None:
        def on_canvas(points: Any) -> NDArray[np.float64]:
            return np.asarray(np.add(np.multiply(points, (scale, -scale)), (0, height)))

        style, box = STYLES[self._view.night], viewport.box
        outline = _rounded(box)
        sheet, texture = self._picture and self._picture.sheet, self._texture
        places = np.zeros_like(outline)
        if sheet and texture and sheet.night == self._view.night:
            pixels = sheet.pixels([viewport.point(*corner) for corner in outline])
            slip = pixels[0] - scale * outline[0]
            places = (pixels - slip + slip.round()) / sheet.size  # by whole pixels, to stay sharp
            Color(1, 1, 1)
        else:
            texture = None
            _colour(style.land)
        vertices = np.hstack([on_canvas(outline), places]).ravel().tolist()
        Mesh(vertices=vertices, indices=range(len(outline)), mode="triangle_fan", texture=texture)

        left, bottom = on_canvas((box.x, box.bottom)).round().astype(int).tolist()
        ScissorPush(x=left, y=bottom, width=int(box.width * scale), height=int(box.height * scale))
        _colour(style.theme.warning)
        for stroke in (stroke for stroke in view.ink if len(stroke) > 1):
            points = on_canvas([viewport.on_screen(point[:2]) for point in stroke])
            Line(points=points.ravel().tolist(), width=INK_DP * scale, joint_precision=4)
        ScissorPop()
        _colour(style.theme.background)  # this smooths the corners
        SmoothLine(points=on_canvas(outline).ravel().tolist(), close=True, width=1)


def _draw(atlas: "Atlas", sheet: Sheet) -> "Picture | None":
    from ui.screen.map.picture import draw  # with Shapely

    try:
        return draw(atlas, sheet)
    except CommuteError as error:
        log.warning("%s", error)
        return None


def _colour(colour: Colour) -> None:
    Color(*(n / 255 for n in colour))


def _rounded(box: Box) -> NDArray[np.float64]:
    inner, arc = box.inset(RADIUS, RADIUS), np.linspace(0, np.pi / 2, 8)
    centres = (
        (inner.right, inner.bottom),
        (inner.x, inner.bottom),
        (inner.x, inner.y),
        (inner.right, inner.y),
    )
    return np.vstack(
        [
            centre + RADIUS * np.column_stack([np.cos(angles), np.sin(angles)])
            for quarter, centre in enumerate(centres)
            for angles in [arc + quarter * np.pi / 2]
        ]
    )
