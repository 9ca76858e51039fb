import pytest

from commute import Assistant
from commute.apps.calls import demo as calls
from commute.runtime.requests import answer
from commute.store.home import Home


@pytest.fixture(scope="module")
def with_contacts(tmp_path_factory):
    calls.install(home := Home.at(tmp_path_factory.mktemp("contacts")))
    return Assistant(home.root)


def after(assistant, before, text, **context):
    return answer(assistant.ask, {"before": [before], "text": text, **context}, None)


@pytest.mark.parametrize(
    ("before", "text", "wanted"),
    [
        ("play hello by adele", "no, the one by lionel richie", ("track", "Lionel Richie", "")),
        ("play hello", "the other one", ("track", "Lionel Richie", "")),
        ("play hello", "lionel richie", ("track", "Lionel Richie", "")),
        ("play dreams", "by the cranberries", ("track", "The Cranberries", "")),
        ("play come as you are", "no, the live one", ("track", "Nirvana", "live")),
        ("play come as you are live", "the studio version", ("track", "Nirvana", "")),
        ("play yellow submarine", "the album", ("album", "The Beatles", "")),
        ("play nirvana", "no, the song", ("track", "Sam Smith", "")),
        ("play hello by adele", "no I meant hey jude", ("track", "The Beatles", "")),
        ("play hello", "no, I said creep by radiohead", ("track", "Radiohead", "")),
        ("play come as you are", "know the live one", ("track", "Nirvana", "live")),
        ("play hello by adele", "play creep", ("track", "Radiohead", "")),
        ("more by them", "radiohead", ("artist", "", "")),
    ],
)
def test_one_more_turn_reaches_it(assistant, before, text, wanted):
    result = after(assistant, before, text)
    first = result.choices[0]
    assert (result.decision, (first.kind, first.artist, first.version)) == ("act", wanted)


def test_no_and_a_number_are_commands_that_say_what_they_leave(assistant):
    first, second = assistant.ask("play hello").choices[:2]
    no, two = (after(assistant, "play hello", text) for text in ("no", "two"))
    assert (no.intent, two.intent, two.slots) == ("no", "select", {"row": 2})
    assert no.choices[0].key == two.choices[0].key == second.key
    assert first.key not in [choice.key for choice in no.choices]


def test_a_touch_picks_among_what_was_kept(assistant):
    touch = {"kind": "track", "name": "Hello", "artist": "Lionel Richie"}
    assert (
        after(assistant, "play hello", "no, this one", touch=touch).choices[0].artist
        == "Lionel Richie"
    )


@pytest.mark.parametrize("text", ["no, the one by metallica", "no, the live one", "the other one"])
def test_a_correction_that_nothing_fits_plays_nothing(assistant, text):
    assert after(assistant, "play hey jude", text).decision != "act"


@pytest.mark.parametrize(("text", "intent"), [("pause", "pause"), ("turn it up a lot", "volume")])
def test_a_command_is_no_correction(assistant, text, intent):
    assert after(assistant, "play hello", text).intent == intent


@pytest.mark.parametrize(
    ("before", "text", "name", "detail"),
    [
        ("call mum", "at home", "Mum", {"label": "home"}),
        ("call mum at home", "no, her mobile", "Mum", {"label": "mobile"}),
        ("call anna", "kowalski", "Anna Kowalski", {}),
        ("make a call", "tom becker", "Tom Becker", {}),
        ("text mum I'm late", "no, to dad", "I'm late", {"to": "Dad"}),
        (
            "text mum I'm late",
            "no, I said I'm 5 minutes early",
            "I'm 5 minutes early",
            {"to": "Mum"},
        ),
    ],
)
def test_a_corrected_call_or_message_is_confirmed_again(with_contacts, before, text, name, detail):
    result = after(with_contacts, before, text)
    assert (result.decision, result.choices[0].name) == ("confirm", name)
    assert detail.items() <= result.choices[0].details.items()


@pytest.mark.parametrize(
    ("text", "confirms"),
    [
        *((text, True) for text in ("yes", "call her", "go ahead")),
        *((text, False) for text in ("go", "not yet", "no don't call", "he said yes to the job")),
    ],
)
def test_only_an_answer_confirms(with_contacts, text, confirms):
    result = after(with_contacts, "call tom becker", text)
    assert ((result.intent, result.decision) == ("yes", "act")) == confirms


def test_a_reply_that_sounds_like_a_second_try_is_kept_whole(with_contacts):
    text, reply_to = "Call the garage, no wait, call me first", {"from": "Mum", "text": "What now?"}
    result = answer(with_contacts.ask, {"text": text, "reply_to": reply_to}, None)
    assert result.intent == "message" and "garage" in result.choices[0].name
