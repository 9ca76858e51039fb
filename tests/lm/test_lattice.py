import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.lattice import NO_WORD, Lattice

sentences = st.lists(st.sampled_from(["play", "no", "noah", "can", "kahan"]), max_size=5).map(tuple)
beams = st.lists(st.tuples(sentences, st.floats(-20, 0)), min_size=1, max_size=6)


def has_path(slots, words):
    if not slots:
        return not words
    skips = NO_WORD in slots[0] and has_path(slots[1:], words)
    return skips or (bool(words) and words[0] in slots[0] and has_path(slots[1:], words[1:]))


def test_rivals_share_a_slot_by_their_posteriors():
    lattice = Lattice.from_hypotheses(
        [(("gary", "queen"), math.log(0.3)), (("the", "dairy", "queen"), math.log(0.1))]
    )
    assert lattice.slots == (
        pytest.approx({NO_WORD: 0.75, "the": 0.25}),
        pytest.approx({"gary": 0.75, "dairy": 0.25}),
        pytest.approx({"queen": 1}),
    )
    assert lattice.best == (NO_WORD, "gary", "queen")


@given(beams)
def test_every_slot_sums_to_one_and_every_hypothesis_is_a_path(hypotheses):
    slots = Lattice.from_hypotheses(hypotheses).slots
    assert [sum(slot.values()) for slot in slots] == pytest.approx([1] * len(slots))
    assert all(has_path(slots, words) for words, _ in hypotheses)


@given(sentences)
def test_typed_text_is_the_one_path_case(words):
    assert Lattice.of(words) == Lattice.from_hypotheses([(words, -3.0)])
