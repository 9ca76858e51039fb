"""A finger on the demo's map, in a real window."""

import math
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from commute import Assistant
from commute.apps.places import demo
from commute.apps.places.atlas import folder
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import point_at
from commute.apps.places.demo.sketch import position
from commute.model.map import Camera, Drawn, Looked, MapView, Marker
from commute.model.view import View
from commute.store.home import Home
from tests.apps.places.hand import KETTLE, LUIGI, context
from tests.ui.screen.easel import easel
from ui.screen.layout import arrange
from ui.screen.map.picture import draw
from ui.screen.map.sheet import Sheet
from ui.screen.map.style import STYLES
from ui.screen.map.viewport import Viewport
from ui.screen.scene import Box

SIZE = 800, 480
MAP = MapView(Camera(position(-40, 0), 400), demo.CAR)
PARKED = View("map", map=MAP, moving=False)
VIEWPORT = Viewport(MAP.camera, arrange(PARKED, Box(0, 0, *SIZE)).map)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    demo.install(home := Home.at(tmp_path_factory.mktemp("map")))
    return home


@pytest.fixture(scope="module")
def window(home):
    with easel(SIZE, home) as opened:
        yield opened


def at(east, north):
    return tuple(map(round, VIEWPORT.on_screen(position(east, north))))


def drag(window, view, points):
    """All within one frame, as when the processor is busy."""
    window.show(view)
    first, *rest = (("mousemove", *point) for point in points)
    with window.frozen():
        window.screen.xdotool(*first, "mousedown", 1, *chain(*rest), "mouseup", 1)


def share(window, colour):
    return (window.screen.pixels == colour).all(axis=-1).mean()


@pytest.mark.parametrize("night", [False, True])
def test_streets_and_the_route_are_drawn_where_they_are(window, night):
    style, (x, y) = STYLES[night], at(-30, 0)
    window.show(replace(PARKED, night=night))
    assert tuple(window.screen.pixels[y, x + 25]) != style.theme.accent
    assert share(window, style.land) > 0.1
    assert share(window, style.layers["main"]) > 0.003
    route = tuple(position(east, 0) for east in range(-100, 200, 50))
    window.show(replace(PARKED, night=night, map=replace(MAP, route=route)))
    assert (
        (window.screen.pixels[y - 2 : y + 3, x - 30 : x + 30] == style.theme.accent).all(-1).any()
    )


def test_a_circle_drawn_in_the_window_is_answered(window, home):
    ring = [at(-95 + 65 * math.cos(a), 65 * math.sin(a)) for a in np.linspace(0, 6.2, 14)]
    drag(window, replace(PARKED, map=replace(MAP, drawing=True)), ring)
    drawn = window.event()
    assert {tuple(map(round, VIEWPORT.on_screen(point[:2]))) for point in drawn.stroke} == set(ring)
    window.show(replace(PARKED, map=MAP.after(drawn, moving=False)))
    assert share(window, STYLES[False].theme.warning) > 0.001
    result = Assistant(home.root).ask("are these two cafés open", context(drawn.stroke))
    assert sorted(result.details["stops"]) == ["Bean There", "The Copper Kettle"]


def test_a_drag_pans_and_keeps_the_ground_under_the_finger(window):
    drag(window, PARKED, [at(*KETTLE), at(0, -50), at(50, -90)])
    looked = window.event()
    assert isinstance(looked, Looked)
    moved = Viewport(looked.camera, VIEWPORT.box)
    assert moved.on_screen(position(*KETTLE)) == pytest.approx(at(50, -90), abs=2)


def test_while_moving_a_drag_is_nothing_and_a_tap_on_a_marker_means_its_place(window):
    marked = replace(MAP, markers=(Marker(position(*LUIGI), "Luigi's"),))
    moving = View("map", map=marked, moving=True)
    drag(window, moving, [at(*KETTLE), at(0, -50), at(50, -90)])
    x, y = at(*LUIGI)
    window.screen.tap(x + 10, y + 10)
    tapped = window.event()  # the first, so the drag sent none
    assert isinstance(tapped, Drawn)
    assert [point[:2] for point in tapped.stroke] == [pytest.approx(position(*LUIGI), abs=2e-6)]


def test_a_finger_on_a_name_means_its_place(home):
    x, y = centre = point_at(position(*LUIGI))
    picture = draw(
        Atlas(folder.current(home)), Sheet(centre, (400, 300), 1, 1, False, False, (), (), "")
    )
    assert picture.touched((x + 20, y + 18)) == pytest.approx(position(*LUIGI), abs=2e-6)
    assert picture.touched((x, y + 60)) is None
