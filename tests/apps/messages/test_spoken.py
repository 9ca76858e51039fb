"""Heard messages: scripted hearings for the rules, and synthetic speech for the whole path."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.model.audio import SAMPLE_RATE
from commute.model.context import Context, Message
from commute.model.result import Meaning
from commute.understand.decision import ACT
from commute.understand.request import Request
from tests.apps.calls.scripted import Scripted
from tests.cabin import road_noise, spoken

REPLYING = Context(reply_to=Message("Anna Lee", "Lunch?", "+1 202-555-0136"))


def offered(assistant, hearing, context=REPLYING):
    meanings = assistant.messages.interpret(Request.heard(hearing, context), [Meaning("message")])
    return {meaning.choice.name: meaning.probability for meaning in meanings}


def test_the_templates_break_a_tie_that_dictation_cannot(assistant):
    hearing = Scripted({"thanks for the warming": -0.9, "thanks for the warning": -1.2})
    assert next(iter(offered(assistant, hearing))) == "Thanks for the warning."
    alone = offered(assistant, hearing, replace(REPLYING, replies="dictation"))
    assert next(iter(alone)) == "Thanks for the warming."


def test_a_template_is_offered_for_words_that_were_nearly_heard(assistant):
    assert "Thanks for the reminder." in offered(
        assistant, Scripted({"thanks for the remainder": -1})
    )


def test_clear_words_come_first_however_odd(assistant):
    hearing = Scripted({"I'm stuck in tropic": -0.3, "I'm stuck in traffic": -1.4})
    first, second = offered(assistant, hearing).items()
    assert first[0] == "I'm stuck in tropic."
    assert first[1] >= second[1]


def test_spellings_of_one_meaning_share_a_row(assistant):
    ways = [
        "I'll be there in 10 minutes",
        "I will be there in ten minutes",
        "I'll be their in 10 minute",
    ]
    hearing = Scripted(dict.fromkeys(ways, -1.3) | {"I'll be there in 2 minutes": -2})
    texts = list(offered(assistant, hearing))
    assert len(texts) == 2 and texts[1] == "I'll be there in 2 minutes."


def test_spellings_of_one_time_share_a_row(assistant):
    ways = [f"see you at {time}" for time in ("7.30", "7:30", "7 30", "730", "seven thirty")]
    assert list(offered(assistant, Scripted(dict.fromkeys(ways, -1.7)))) == ["See you at 7:30."]


@pytest.mark.parametrize("number", ["5-10", "2.5", "1/2", "-5", "1,500"])
def test_no_template_takes_the_sign_out_of_a_number(assistant, number):
    hearing = Scripted({f"I'll be there in {number} minutes": -1})
    texts = offered(assistant, hearing)
    assert texts and all(f" {number} " in text for text in texts)


def test_a_template_lends_its_punctuation(assistant):
    hearing = Scripted({"I'm driving I'll call you later": -0.1})
    assert offered(assistant, hearing).keys() == {"I'm driving, I'll call you later."}


def test_a_steered_search_cannot_bring_in_a_fact(assistant):
    hearing = Scripted({"I can make it tonight": -0.8}, steered={"I can't make it tonight": -0.9})
    assert not any("can't" in text for text in offered(assistant, hearing))


RIVALS = [
    ("I can talk now", "I can't talk now"),
    ("I can make it tomorrow", "I can't make it tomorrow"),
    ("see you on Sunday", "see you on Monday"),
    ("be there in 50 minutes", "be there in 15 minutes"),
    ("on my way Tom", "on my way home"),
]


@given(st.sampled_from(RIVALS), st.floats(-3, -0.4), st.floats(0.01, 2))
def test_the_templates_never_overrule_the_ear_on_a_fact(assistant, rivals, score, lead):
    heard, likelier = rivals
    hearing = Scripted({heard: score, likelier: score - lead})
    texts = offered(assistant, hearing)
    by_ear = offered(assistant, hearing, replace(REPLYING, replies="dictation"))
    assert max(texts, key=texts.get) == max(by_ear, key=by_ear.get)
    assert sum(texts.values()) <= 1


@pytest.mark.parametrize("name", ["Hannah", "Hannah Lee", "Bill", "Roberta Mummers", "Tom Baker"])
def test_a_name_that_may_have_been_misheard_is_offered_and_never_confirmed(assistant, name):
    hearing = Scripted({f"text {name} I'm late": -0.1})
    meanings = assistant.messages.interpret(Request.heard(hearing, Context()), [Meaning("message")])
    assert meanings[0].choice
    assert sum(meaning.probability for meaning in meanings) < ACT


def test_a_misheard_carrier_is_no_part_of_any_choice(assistant):
    heard = {"text mum I'm at the gate": -1, "Tex mom I'm at the gates": -1.5}
    hearing = Scripted(heard | {"text mum I'm a bit late": -1.6})
    assert list(offered(assistant, hearing, Context()))[:2] in (
        ["I'm at the gate.", "I'm a bit late."],
        ["I'm at the gates.", "I'm a bit late."],
    )


@pytest.mark.parametrize(
    ("said", "context", "to", "text"),
    [
        ("Text Mum I'm running late.", Context(), "Mum", "I'm running late."),
        ("Tell her I'll be there at seven thirty.", REPLYING, "Anna Lee", "I'll be there at 7:30."),
        (
            "Did the plumber fix the boiler?",
            REPLYING,
            "Anna Lee",
            "Did the plumber fix the boiler?",
        ),
    ],
)
def test_speech_in_road_noise(assistant, said, context, to, text):
    speech = np.pad(spoken(said), SAMPLE_RATE // 4)
    result = assistant.ask(speech + road_noise(len(speech) / SAMPLE_RATE, 0.01), context)
    assert result.decision in ("confirm", "choose")
    assert (result.choices[0].details["to"], result.choices[0].name) == (to, text)
