from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.screen.views import SIZES, VIEWS
from ui.screen.layout import arrange, pixels_per_dp
from ui.screen.scene import Box, Text

SLACK = 1e-6


def scenes(width, height):
    scale = pixels_per_dp(width, height)
    screen = Box(0, 0, width / scale, height / scale)
    yield screen, arrange(VIEWS["home"], screen, draft="abba")
    for view in VIEWS.values():
        yield screen, arrange(view, screen)


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    return across > SLACK and down > SLACK


def assert_fit_for_a_car(width, height):
    for screen, scene in scenes(width, height):
        for target in scene.targets:
            assert min(target.box.width, target.box.height) >= 76 - SLACK, target
        for one, other in combinations(scene.targets, 2):
            assert not overlap(one.box, other.box), (one, other)
        for item in *scene.shapes, *scene.targets:
            box = item.box
            assert min(box.x, box.y, box.width, box.height) >= -SLACK, item
            assert box.right <= screen.right + SLACK and box.bottom <= screen.bottom + SLACK, item
            assert not isinstance(item, Text) or item.size >= 24, item


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_targets_and_text_are_large_and_on_the_screen(size):
    assert pixels_per_dp(*size) >= 1
    assert_fit_for_a_car(*size)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(320, 3840), st.integers(240, 2160))
def test_any_other_window_is_laid_out_as_well(width, height):
    assert_fit_for_a_car(width, height)


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_every_row_and_control_is_drawn_with_its_title_large(view):
    scene = arrange(view, Box(0, 0, 800, 480))
    drawn = {target.name for target in scene.targets}
    assert drawn - {"seek", "keyboard:open"} == {*view.controls, *(row.target for row in view.rows)}
    sizes = {shape.words: shape.size for shape in scene.shapes if isinstance(shape, Text)}
    assert all(sizes[row.title] >= 32 for row in view.rows)


def test_an_occluded_screen_is_blank_and_can_still_be_touched():
    view, screen = VIEWS["choices"], Box(0, 0, 800, 480)
    scene = arrange(replace(view, occluded=True), screen)
    assert not scene.shapes and scene.targets == arrange(view, screen).targets
