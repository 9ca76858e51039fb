import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.confusions import GAP, Confusions
from lm.phones import PHONES, pronounce

phones = st.lists(st.integers(0, GAP - 1), max_size=8).map(bytes)


@pytest.mark.parametrize("words", [("right", "write"), ("boys", "boyz"), ("two", "too")])
def test_homophones_sound_the_same(words):
    one, other = pronounce(words)
    assert one == other


@given(st.text("abcdefghijklmnopqrstuvwxyz'", min_size=1, max_size=40))
def test_any_word_has_a_pronunciation(word):
    (sound,) = pronounce([word])
    assert sound and max(sound) < len(PHONES)


@given(phones, phones)
def test_an_alignment_spells_out_both_sides(said, heard):
    edits = list(Confusions.load().align(said, heard))[::-1]
    assert bytes(a for a, _ in edits if a != GAP) == said
    assert bytes(b for _, b in edits if b != GAP) == heard


def test_each_phone_is_heard_as_something_or_dropped():
    table = Confusions.load()
    total = np.exp(table.substitution + table.chance).sum(axis=1) + np.exp(table.deletion)
    assert total == pytest.approx(1)


def test_a_repeated_mistake_is_learned_and_saved(tmp_path):
    sat, mat, cat = pronounce(["sat", "mat", "cat"])
    Confusions.learn([(sat, mat, 1.0)] * 30 + [(cat, cat, 1.0)] * 30).save(tmp_path / "table.json")
    table = Confusions.load(tmp_path / "table.json")
    assert table.substitution[sat[0], mat[0]] > 0 > table.substitution[sat[0], cat[0]]
