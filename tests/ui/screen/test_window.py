"""The real Kivy window on a virtual screen, judged by its pixels and worked by xdotool."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from commute.model.events import Pressed, Released, Sought, Touched, Typed
from commute.model.view import Passage, Row
from tests.ui.screen.easel import easel
from tests.ui.screen.sight import compare, inked, is_drawn, scene_on
from tests.ui.screen.views import CHOICES, PASSAGE, SIZES, SONG, VIEWS
from tests.virtual_audio import wait_for
from ui.screen.scene import Text

HOME, PLAYER = VIEWS["home"], VIEWS["playing"]


@pytest.fixture(scope="module")
def window():
    with easel(SIZES[1]) as opened:
        yield opened


def crop(window, box, scale):
    left, top, right, bottom = (round(n * scale) for n in (box.x, box.y, box.right, box.bottom))
    return window.screen.pixels[top:bottom, left:right]


def place(window, view, name, draft=None, across=0.5):
    scene, scale = scene_on(window.screen, view, draft)
    box = next(target.box for target in scene.targets if target.name == name)
    return round((box.x + across * box.width) * scale), round((box.y + box.height / 2) * scale)


def luminance(colour):
    channels = np.asarray(colour) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def contrast(one, other):
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + 0.05) / (dark + 0.05)


def assert_legible(window, view, draft=None):
    """The ink of every word and icon is on the screen, and stands out from what is around it."""
    scene, _ = scene_on(window.screen, view, draft)
    for shape in inked(scene):
        assert is_drawn(window.screen, shape), shape
        wanted, seen = compare(window.screen, shape)
        behind = np.median(seen[wanted[..., 3] == 0], axis=0)
        for ink in shape.colour, *[shape.matched_colour for _ in getattr(shape, "matched", ())]:
            assert contrast(ink, behind) >= 4.5, shape
            assert (luminance(ink) > luminance(behind)) == view.night or is_filled(scene, behind)


def is_filled(scene, behind):
    car_on_the_map = scene.theme.text
    return tuple(behind) in (*scene.theme.fills, car_on_the_map)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen_is_legible_by_day_and_by_night(size):
    with easel(size) as window:
        for night in False, True:
            for view in VIEWS.values():
                window.show(replace(view, night=night))
                assert_legible(window, replace(view, night=night))
            home = replace(HOME, night=night)
            window.show(home)
            window.screen.xdotool("type", "abba")
            window.screen.xdotool("key", "F6")
            assert [window.event(), window.event()][-1] == Released("play_pause")
            window.show(home)
            assert_legible(window, home, draft="abba")
            window.show(CHOICES)


def test_markup_in_a_title_is_shown_as_typed(window):
    def ink_width(title):
        view = replace(HOME, rows=(Row("row", title),))
        window.show(view)
        scene, scale = scene_on(window.screen, view)
        text = next(s for s in scene.shapes if isinstance(s, Text) and s.words == title)
        inked = (crop(window, text.box, scale) == text.colour).all(axis=2).any(axis=0)
        return np.ptp(np.flatnonzero(inked))

    for before, after in ("[b]", "[/b]"), ("<b>", "</b>"), ("&amp;", "&bl;"):
        parts = ink_width(before) + ink_width("Help") + ink_width(after)
        assert ink_width(f"{before}Help{after}") == pytest.approx(parts, abs=16)


def test_only_the_matched_words_stand_out(window):
    def accented_columns(matched):
        view = replace(HOME, rows=(Row("row", "Yellow Submarine", matched=frozenset(matched)),))
        window.show(view)
        scene, scale = scene_on(window.screen, view)
        text = next(s for s in scene.shapes if isinstance(s, Text) and "Yellow" in s.words)
        accented = (crop(window, text.box, scale) == scene.theme.accent).all(axis=2)
        return np.flatnonzero(accented.any(axis=0))

    assert not len(accented_columns([]))
    assert accented_columns(["Yellow"]).max() < accented_columns(["Submarine"]).min()


def test_a_printed_page_is_shown_a_band_at_a_time(window, tmp_path):
    colours = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
    Image.fromarray(np.uint8(colours).repeat(400, 0)[:, None].repeat(850, 1)).save(
        tmp_path / "p.png"
    )
    for part, colour in enumerate(colours, 1):
        passage = Passage("", 1, str(tmp_path / "p.png"), pictured=True)
        window.show(replace(PASSAGE, passage=passage, part=part, parts=3))
        assert tuple(window.screen.pixels[300, 500]) == colour


def test_the_level_and_the_focus_can_be_seen(window):
    views = [replace(VIEWS["listening"], level=level) for level in (0.0, 0.3, 1.0)]
    views += [replace(PLAYER, focus=name) for name in PLAYER.controls]
    pictures = []
    for view in views:
        window.show(view)
        pictures.append(window.screen.pixels.tobytes())
    assert all(one != other for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("view", [PLAYER, VIEWS["queue"], VIEWS["listening"]], ids=lambda v: v.page)
def test_each_row_and_control_can_be_touched(window, view):
    window.show(view)
    for name in *(row.target for row in view.rows), *view.controls:
        window.screen.xdotool("mousemove", *place(window, view, name), "mousedown", 1, "mouseup", 1)
        assert window.event() == Touched(name)


def test_a_finger_that_slides_off_a_row_chooses_nothing(window):
    window.show(CHOICES)
    start, end = place(window, CHOICES, "row:0"), place(window, CHOICES, "row:2")
    before = window.screen.pixels.copy()
    window.screen.xdotool("mousemove", *end, "mousedown", 1)
    wait_for(lambda: (window.screen.pixels != before).any())  # the row answers the finger at once
    window.screen.xdotool("mousemove", *start, "mouseup", 1)
    wait_for(lambda: (window.screen.pixels == before).all())
    assert window.show(CHOICES) == []


def test_a_swipe_that_is_over_within_one_frame_chooses_nothing(window):
    window.show(CHOICES)
    start, end = place(window, CHOICES, "row:0"), place(window, CHOICES, "row:2")
    with window.frozen():
        window.screen.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    window.screen.xdotool("key", "F7")
    assert [window.event(), window.event()] == [Pressed("next"), Released("next")]


def test_dragging_the_seek_bar_seeks_once(window):
    window.show(PLAYER)
    start, end = (place(window, PLAYER, "seek", across=share) for share in (0.1, 0.75))
    window.screen.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    assert window.event() == Sought(pytest.approx(0.75 * SONG.duration_s, abs=1))
    assert window.show(PLAYER) == []


def test_a_held_key_is_one_press(window):
    window.show(HOME)
    window.screen.xdotool("keydown", "space", "sleep", 1.2, "keyup", "space", "key", "Escape")
    events = [window.event() for _ in range(4)]
    assert events == [Pressed("talk"), Released("talk"), Pressed("cancel"), Released("cancel")]


@pytest.mark.parametrize(
    ("key", "button"), [("XF86AudioNext", "next"), ("XF86AudioRaiseVolume", "volume_up")]
)
def test_a_keyboards_media_keys_can_be_mapped(window, key, button):
    window.show(HOME)
    window.screen.xdotool("key", key)
    assert [window.event(), window.event()] == [Pressed(button), Released(button)]


def test_typing_opens_the_box_and_its_spaces_are_not_the_talk_button(window):
    window.show(HOME)
    window.screen.xdotool("type", "AC/DC livex")
    window.screen.xdotool("key", "BackSpace", "Return")
    assert window.event() == Typed("AC/DC live")


def test_typing_by_touch(window):
    window.show(HOME)
    window.screen.tap(*place(window, HOME, "keyboard:open"))
    for name in "letter:u", "letter:2", "keyboard:send":
        window.screen.tap(*place(window, HOME, name, draft=""))
    assert window.event() == Typed("u2")


def test_no_typing_while_moving(window):
    window.show(replace(HOME, moving=True, can_type=False))
    window.screen.xdotool("type", "abba")
    window.screen.xdotool("key", "Return")
    assert [window.event(), window.event()] == [Pressed("select"), Released("select")]
