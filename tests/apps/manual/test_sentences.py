import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.manual.sections import Paragraph, Section
from commute.apps.manual.sentences import answer, sentences

WARNING = "WARNING: Never open it hot. It scalds."


def of(*paragraphs):
    return sentences(Section("Coolant", "", tuple(map(Paragraph, paragraphs))))


def test_sentences_do_not_end_at_numbers_or_abbreviations():
    expected = ["1. Add 4.5 qt (approx. 4 L), e.g. Grade 2.", 'Press "OK."', "Done?", "Yes."]
    assert [sentence.text for sentence in of(" ".join(expected))] == expected


@pytest.mark.parametrize(
    ("paragraphs", "best", "expected"),
    [
        (["Park. Wait. Open. Fill."], 1, "Wait. Open."),
        (["Find the cap. It is blue. Fill."], 1, "Find the cap. It is blue."),
        (["Find the cap. It is blue. Do not force it."], 1, "It is blue. Do not force it."),
        (["Park. Wait.", WARNING], 1, f"Wait. {WARNING}"),
        (["Park. Wait.", WARNING, "Fill."], 3, WARNING),
        ([WARNING, "Fill."], 2, "Fill."),
    ],
)
def test_an_answer_keeps_its_sense_and_its_warning(paragraphs, best, expected):
    every = of(*paragraphs)
    quoted = answer(every, [number == best for number in range(len(every))])
    assert " ".join(sentence.text for sentence in quoted) == expected


@given(
    st.lists(st.sampled_from([WARNING, "Park. It is safe.", "Then:", "Never run."]), min_size=1),
    st.randoms(),
)
def test_an_answer_is_a_quotation_with_no_part_of_a_warning_missing(paragraphs, chance):
    every = of(*paragraphs)
    quoted = answer(every, [chance.random() for _ in every])
    text = " ".join(sentence.text for sentence in quoted)
    assert text and text in " ".join(paragraphs)
    assert text.count("WARNING") == text.count("scalds") == text.count(WARNING)
    assert sum(not sentence.warns for sentence in quoted) <= 2
