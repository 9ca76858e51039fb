"""Typed messages, through the whole interpreter."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.model.context import Context, Message
from commute.model.result import Choice, Meaning
from commute.understand.request import Request

REPLYING = Context(reply_to=Message("Anna Lee", "Lunch?", "+1 202-555-0136"))


def sent(result):
    return [(choice.details["to"], choice.name) for choice in messages(result)]


def messages(result):
    return [choice for choice in result.choices if choice.kind == "message"]


@pytest.mark.parametrize(
    ("said", "to", "text"),
    [
        ("text mum I'm running late", "Mum", "I'm running late"),
        ("tell Anna Lee that the door is open", "Anna Lee", "the door is open"),
        ("tell Tom the keys are inside", "Tom Becker", "the keys are inside"),
        ("send a message to Bob saying hi, 5 mins!", "Robert Mummers", "hi, 5 mins!"),
        ("let Priya know I got here", "Priya Sharma", "I got here"),
        ("can you text my wife and say we need eggs", "Sarah Mitchell", "we need eggs"),
        ('Text Mum: "Back at 7."', "Mum", "Back at 7."),
        ("text Nick's mum hello", "Nick's mum", "hello"),
        ("text mum that was great", "Mum", "that was great"),
        ("text mum please call me", "Mum", "please call me"),
        ("text mum back in ten minutes", "Mum", "back in ten minutes"),
        ("text mum say hi to dad", "Mum", "say hi to dad"),
        ("text Tom Peter is late", "Tom Becker", "Peter is late"),
        ("send on my way to Omar", "Omar Haddad", "on my way"),
        ("ask dad if he needs a lift", "Dad", "Do you need a lift?"),
        ("text mum saying -5 here", "Mum", "-5 here"),
        ("text 555-0123 5-10 minutes late", "5550123", "5-10 minutes late"),
        ("text 555 0123 I'm outside", "5550123", "I'm outside"),
        ("text +44 7700 900123 5 minutes late", "+447700900123", "5 minutes late"),
    ],
)
def test_a_new_message_is_cut_into_recipient_and_text(assistant, said, to, text):
    result = assistant.ask(said)
    assert (result.intent, result.decision, sent(result)[0]) == ("message", "confirm", (to, text))
    assert result.choices[0].details["number"]


@pytest.mark.parametrize(
    "said",
    [
        "text Zebedee I'm late",
        "text Anna Smith I'm late",
        "text Hannah I'm late",
        "text Roberta Mummers I'm late",
        "text Michelle I'm late",
        "text tom smith on my way",
        "text Tom Long I'm late",
        "text Zebedee give it to mum",
        "text my brother happy birthday",
        "text mum and dad I'm late",
    ],
)
def test_nobody_stands_in_for_the_recipient(assistant, said):
    result = assistant.ask(said)
    assert (result.intent, result.decision, result.choices) == ("message", "reject", ())
    assert result.answer


def test_a_name_spelled_by_ear_takes_no_word_of_the_message(assistant):
    assert sent(assistant.ask("text Catherine hi")) == [("Katherine Doyle", "hi")]


def test_namesakes_are_both_offered(assistant):
    result = assistant.ask("text Anna I'm late")
    assert result.decision == "choose"
    assert {to for to, _ in sent(result)} == {"Anna Lee", "Anna Kowalski"}
    assert len({choice.key for choice in messages(result)}) == 2


def test_a_pronoun_means_whoever_was_touched(assistant):
    touched = Context(salient=(Choice("", "contact", "Nick Turner"),))
    assert sent(assistant.ask("tell him I'm late", touched)) == [("Nick Turner", "I'm late")]
    assert assistant.ask("tell him I'm late").question == "Who is the message for?"


@pytest.mark.parametrize(
    "turns",
    [
        ["text mum", "I'm late"],
        ["send a message saying I'm late", "mum"],
        ["send a text", "to mum", "I'm late"],
        ["send a text", "mum I'm late"],
    ],
)
def test_what_is_missing_is_asked_for(assistant, turns):
    context = Context()
    for said in turns[:-1]:
        result = assistant.ask(said, context)
        assert result.decision == "choose" and result.question
        context = context.after(result)
    result = assistant.ask(turns[-1], context)
    assert (result.decision, sent(result)) == ("confirm", [("Mum", "I'm late")])


def test_a_landline_is_pointed_out(assistant):
    assert assistant.ask("text grandma hello").decision == "choose"
    question = assistant.ask("text grandma").question
    assert question == "Grandma has no mobile number. What is the message?"


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("reply yes", "yes"),
        ("Reply: OK!", "OK!"),
        ("tell her I'm late", "I'm late"),
        ("let Anna know I'm late", "I'm late"),
        ("say I'm going to be late", "I'm going to be late"),
        *(
            (said, said)
            for said in (
                "yes",
                "👍",
                "c u @ 7 <3",
                "tell Jack to wait",
                "text me the address",
                "say hi to Tom",
                "Answer the door please",
                "let her in",
                "I will tell her tomorrow",
                "next to mum",
            )
        ),
    ],
)
def test_a_reply_is_kept_as_typed_less_its_carrier(assistant, said, text):
    meanings = assistant.messages.interpret(Request.typed(said, REPLYING), [Meaning("message")])
    assert [(m.choice.name, m.choice.details) for m in meanings] == [
        (text, {"to": "Anna Lee", "number": "+1 202-555-0136"})
    ]


def test_words_that_may_be_a_carrier_are_offered_both_ways(assistant):
    result = assistant.ask("tell them I'm late", REPLYING)
    assert result.decision == "choose"
    assert [text for _, text in sent(result)] == ["I'm late", "tell them I'm late"]


def test_a_new_message_can_be_started_during_a_reply(assistant):
    assert sent(assistant.ask("text mum I'm late", REPLYING)) == [("Mum", "I'm late")]


def test_a_message_for_a_stranger_is_not_presumed_to_be_the_reply(assistant):
    assert assistant.ask("text Hannah I'm late", REPLYING).decision == "choose"


def test_a_sender_known_only_by_name_is_looked_up(assistant):
    result = assistant.ask("on my way", Context(reply_to=Message("Anna Lee", "")))
    assert result.choices[0].details["number"] == "+1 202-555-0136"


@pytest.mark.parametrize(
    ("said", "intent"),
    [("read me my new texts", "read_message"), ("try sending that again", "retry_message")],
)
def test_the_commands(assistant, said, intent):
    result = assistant.ask(said)
    assert (result.intent, result.decision) == (intent, "act")


PIECES = 'text tell send reply say let know to that her mum Anna 5 0123 and , : " ( é \n {name} a'


@given(
    st.lists(st.sampled_from(PIECES.split(" ")), max_size=8).map(" ".join) | st.text(max_size=20),
    st.sampled_from(
        [Context(), REPLYING, Context(reply_to=REPLYING.reply_to, replies="templates")]
    ),
)
def test_any_text_gives_sound_meanings(assistant, said, context):
    meanings = assistant.messages.interpret(Request.typed(said, context), [Meaning("message")])
    assert sum(meaning.probability for meaning in meanings) <= 1.001
    assert all(meaning.choice.name.strip() for meaning in meanings if meaning.choice)


@pytest.mark.parametrize(
    ("said", "is_message"),
    [
        ("tell Priya the tyre pressure light is on", True),
        ("ask Sarah how long it takes to get there", True),
        ("text 555 0123 play it again", True),
        ("tell me the way to mum", False),
        ("tell Laura I love her", False),
        ("send the route to Home", False),
        ("call mum", False),
    ],
)
def test_a_carrier_and_a_contact_make_a_message_of_any_topic(assistant, said, is_message):
    assert assistant.messages.is_addressed(Request.typed(said, Context())) == is_message
