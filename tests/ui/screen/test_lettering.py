from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commute.dialog import leaves
from tests.ui.screen.views import GOODBYE, PASSAGE, VIEWS, WARNING
from ui.screen.layout import arrange
from ui.screen.lettering import Lettering
from ui.screen.scene import Box, Text

LETTERING = Lettering()


def line(words, width=500, **style):
    return Text(Box(0, 0, width, 40), words, 32, (0, 0, 0), **style)


@pytest.mark.parametrize(
    "name",
    [
        *("Sigur Rós", "Sơn Tùng", "Кино", "Μίκης", "周杰倫", "夜に駆ける", "강남스타일"),
        *("أم كلثوم", "עומר אדם", "तुम ही हो", "காதல்", "ธงไชย", "አስቴር", "ქართული", "🌞♥"),
    ],
)
def test_every_letter_of_a_name_is_drawn(name):
    assert LETTERING.text(line(name), 1).missing_letters == 0


def test_a_letter_that_no_font_has_is_counted():
    assert LETTERING.text(line("a\U000efffd\U0010fff0"), 1).missing_letters > 0


def test_a_long_name_is_cut_between_words():
    assert LETTERING.fitted(line(GOODBYE), 1) == "It's So Hard To Say Goodbye To…"
    assert LETTERING.fitted(line(GOODBYE, width=700), 1) == GOODBYE


def test_rows_that_begin_alike_keep_the_ends_that_tell_them_apart():
    scene = arrange(VIEWS["queue"], Box(0, 0, 800, 480))
    titles = [s for s in scene.shapes if isinstance(s, Text) and s.words.startswith("Symphony")]
    first, second = (LETTERING.fitted(title, 1) for title in titles)
    assert first.startswith("Symphony") and first.endswith("Allegro con brio") and "…" in first
    assert second.endswith("Andante con moto") and "…" in second


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=60), st.sampled_from(["start", "middle", "end"]))
def test_any_text_stays_about_as_wide_as_its_box(words, cut):
    sprite = LETTERING.text(line(words * 9, cut=cut, matched=frozenset(words.split())), 1)
    assert sprite.pixels.shape[1] <= 500 + 2 * 32  # a letter's ink may overhang its place


@pytest.mark.parametrize("text", [WARNING, WARNING.lower(), "A step.\n" * 30], ids=len)
@pytest.mark.parametrize("size", [(800, 480), (942, 552), (1472, 552)], ids=str)
def test_a_screenful_of_a_passage_is_drawn_to_its_last_word(text, size):
    leaf = leaves.split(text)[0]
    view = replace(PASSAGE, passage=replace(PASSAGE.passage, text=leaf))
    shapes = arrange(view, Box(0, 0, *size)).shapes
    (prose,) = (shape for shape in shapes if isinstance(shape, Text) and shape.words == leaf)
    unbounded = replace(prose, box=replace(prose.box, height=10_000))
    drawn, whole = (LETTERING.text(shape, 1).pixels for shape in (prose, unbounded))
    assert np.array_equal(drawn, whole) and len(drawn) <= prose.box.height
