import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute import Assistant
from commute.apps.calls import demo, directory
from commute.apps.calls.people import CACHE
from commute.apps.music.demo import SONGS
from commute.model.context import Context, Message
from commute.model.result import Choice, Meaning
from commute.understand.request import Request
from tests.apps.calls.cards import card
from tests.apps.calls.scripted import Scripted
from tests.cabin import spoken

OWNER = card("Sam Mitchell", "item1.X-ABRELATEDNAMES:Omar", "item1.X-ABLabel:_$!<Brother>!$_")
MORE = [
    card("Will Stone", "TEL;X-Boat:555-0101", "TEL;CELL:555-0102", "X-SPOUSE:Zoë"),
    card("Jim Ford", "TEL;CELL:555-0103"),
    card("Arnold Smith", "EMAIL:arnold@example.com"),
    card("Wojciech Szymański", "TEL;CELL:555-0104"),
    card("Иван Петров", "TEL;CELL:555-0105"),
    card("Le-a Brooks", "X-PHONETIC-FIRST-NAME:Ledasha", "TEL;CELL:555-0106"),
    card("Gemma ❤️", "TEL;CELL:555-0107"),
    card("Dr. Ruth Adler", "TEL;WORK:555-0108").replace("N:Ruth Adler;Dr.;;;", ""),
    *(
        card(f"Paula {name}", f"TEL:555-011{n}")
        for n, name in enumerate(["Fox", "King", "Wood", "Hart", "Shaw"])
    ),
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    assistant = Assistant(tmp_path_factory.mktemp("home"))
    assistant.library.add([SONGS])
    demo.install(assistant.home)
    assistant.contacts.replace_from_phone("AA:BB:CC:DD:EE:FF", OWNER + "".join(MORE))
    return assistant


@pytest.fixture
def assistant(shared):
    yield shared
    shared.database.write("DELETE FROM calls")


def outcome(result):
    choice = result.choices[0]
    return result.intent, result.decision, choice.name, choice.details.get("label")


@pytest.mark.parametrize(
    ("text", "name", "label"),
    [
        ("call mum", "Mum", "mobile"),  # not Nick's mum, nor Robert Mummers
        ("phone my mother at home", "Mum", "home"),
        ("call Nick's mom", "Nick's mum", "mobile"),
        ("call Mummers", "Robert Mummers", "mobile"),
        ("call Bob", "Robert Mummers", "mobile"),
        ("call Thomas Becker", "Tom Becker", "mobile"),
        ("give Liz Warner a ring", "Elizabeth Warner", "mobile"),
        ("call elizabth warner", "Elizabeth Warner", "mobile"),
        ("Anna Lee", "Anna Lee", "mobile"),
        ("ring Anna Lee's office", "Anna Lee", "work"),
        ("call Anna at work", "Anna Lee", "work"),  # the other Anna has no work number
        ("call Anna Lee on her other number", "Anna Lee", "work"),
        ("call my wife on her cell", "Sarah Mitchell", "mobile"),
        ("could you get Sarah on the line for me", "Sarah Mitchell", "mobile"),
        ("call my brother", "Omar Haddad", "mobile"),
        ("call Will's wife", "Zoë Fischer", "mobile"),
        ("call Will", "Will Stone", "mobile"),
        ("call Will on the boat", "Will Stone", "boat"),
        ("call Dave from Northgate", "David Okafor", "mobile"),
        ("call Riverside Dental", "Helen Patel", "work"),
        ("ring the plumber", "Tom Becker", "mobile"),
        ("call home", "Home", "home"),
        ("call Doctor Adler", "Dr. Ruth Adler", "work"),
        ("call Gemma", "Gemma ❤️", "mobile"),
        ("call shivawn", "Siobhán Murphy", "mobile"),
        ("call Mike Win", "Michael Nguyen", "mobile"),
        ("call voycheck shymanski", "Wojciech Szymański", "mobile"),
        ("call Ivan Petrov", "Иван Петров", "mobile"),
        ("call Ledasha", "Le-a Brooks", "mobile"),
        ("call five five five oh one two three", "5550123", None),
        ("555 0123", "5550123", None),
    ],
)
def test_a_sure_call_is_confirmed_first(assistant, text, name, label):
    assert outcome(assistant.ask(text)) == ("call", "confirm", name, label)


@pytest.mark.parametrize("text", [*demo.SAMPLE_REQUESTS, "Call five five five, oh one two three"])
def test_speech_finds_what_typing_does(assistant, text):
    assert outcome(assistant.ask(np.pad(spoken(text), 4000))) == outcome(assistant.ask(text))


def test_the_number_is_as_the_card_spells_it(assistant):
    assert assistant.ask("call mum").choices[0].details["number"] == "+1 202-555-0130"


@pytest.mark.parametrize(
    "text",
    [
        "call Zebediah", "call Sarah Jones", "call Peter Lee", "call Malik James",
        "call Hannah Lee", "call Bill Mummers", "call Sarah's mum", "call my daughter",
        "call Omar at the gym", "don't call mum", "call Zebediah back", "call Nicks",
        "call Tim Becker",
    ],
)  # fmt: skip
def test_a_stranger_is_not_confirmed_as_someone_else(assistant, text):
    assert assistant.ask(text).decision in ("choose", "reject")


@pytest.mark.parametrize("heard", ["call here", "Paul Prior"])
def test_a_name_heard_only_when_expected_is_offered_and_never_presumed(shared, heard):
    hearing = Scripted({heard: -3}, steered={"call Priya": -0.5})
    result = shared.interpreter(Request.heard(hearing, Context()))
    assert outcome(result)[:3] == ("call", "choose", "Priya Sharma")


def test_an_ordinary_word_is_not_taken_for_a_name_like_it(shared):
    def chance(text):
        return sum(m.probability for m in shared.calls.named(Request.typed(text, Context())))

    assert chance("turned") < 0.1 < chance("Turner")


def test_a_missing_label_is_asked_about(assistant):
    result = assistant.ask("call mum at work")
    assert (result.decision, result.question) == ("choose", "Mum has no work number. Use another?")
    assert [choice.details["label"] for choice in result.choices[:2]] == ["mobile", "home"]


def test_someone_with_no_number(assistant):
    result = assistant.ask("call Arnold Smith")
    assert (result.decision, result.answer) == ("reject", "Arnold Smith has no number to call.")


def test_more_namesakes_than_rows_get_a_question(assistant):
    result = assistant.ask("call Paula")
    assert (result.decision, result.question) == ("choose", "Which Paula?")
    assert outcome(assistant.ask("Paula Shaw", Context().after(result)))[2] == "Paula Shaw"


@pytest.mark.parametrize(("number", "name"), [("0136", "Anna Lee"), ("0139", "Anna Kowalski")])
def test_the_frequent_contact_comes_first(assistant, number, name):
    assert assistant.ask("call Anna").decision == "choose"
    for _ in range(3):
        assistant.contacts.record_call(f"202555{number}", "dialled")
    assert outcome(assistant.ask("call Anna"))[1:3] == ("confirm", name)


def test_but_not_before_someone_else_who_was_named(assistant):
    for _ in range(50):
        assistant.contacts.record_call("2025550136", "dialled")
    assert outcome(assistant.ask("call Anna Kowalski"))[1:3] == ("confirm", "Anna Kowalski")


def test_redial_and_call_back(assistant):
    assert assistant.ask("redial").answer == "There is no number to redial."
    assistant.contacts.record_call("+12025550137", "dialled")
    assistant.contacts.record_call("5550199", "missed")
    assistant.contacts.record_call("2025550131", "answered")
    assert outcome(assistant.ask("redial")) == ("call", "confirm", "Anna Lee", "work")
    assert outcome(assistant.ask(spoken("Redial")))[2:] == ("Anna Lee", "work")
    assert outcome(assistant.ask("ring whoever just called"))[2:] == ("Mum", "home")
    assert outcome(assistant.ask("return my missed call"))[2] == "5550199"
    assistant.contacts.record_call("", "missed")
    assert assistant.ask("call back").answer == "There is no number to call back."


@pytest.mark.parametrize(
    "context",
    [
        Context(salient=(Choice("", "contact", "Anna Lee"),)),
        Context(salient=(Choice("", "message", "OK", details={"to": "Anna Lee"}),)),
        Context(reply_to=Message("Anna Lee", "Where are you?")),
        Context(reply_to=Message("+12025550136", "Where are you?")),
    ],
)
def test_her_is_whoever_is_in_hand(assistant, context):
    assert outcome(assistant.ask("call her at home", context))[1:] == (
        "confirm",
        "Anna Lee",
        "home",
    )
    assert outcome(assistant.ask("call her back", context))[2:] == ("Anna Lee", "mobile")


@pytest.mark.parametrize("text", ["call someone", "I'd like to make a call", "call her"])
def test_a_call_to_nobody_asks_who(assistant, text):
    asked = assistant.ask(text)
    assert (asked.decision, asked.question) == ("choose", "Who do you want to call?")
    assert outcome(assistant.ask("Omar", Context().after(asked)))[1:3] == ("confirm", "Omar Haddad")


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("go on, pick up the phone", "answer", {}),
        ("reject that call", "decline", {}),
        ("please end the call", "hang_up", {}),
        ("mute my microphone please", "mute_call", {"on": True}),
        ("take me off mute please", "mute_call", {"on": False}),
    ],
)
def test_managing_a_call(assistant, text, intent, slots):
    result = assistant.ask(text)
    assert (result.intent, result.decision, result.slots) == (intent, "act", slots)


WORDS = ["call", "her", "back", "mum", "Anna", "Lee", "Paula", "at", "work", "from", "oh", "555",
         "double", "hundred", "plus", "'s", "❤️", "王", "?"]  # fmt: skip


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join))
def test_any_words_give_a_few_meanings_that_sum_to_no_more_than_one(shared, text):
    request = Request.typed(text, Context())
    for meanings in (
        shared.calls.interpret(request, [Meaning("call")]),
        shared.calls.named(request),
    ):
        assert len(meanings) <= 12
        assert sum(meaning.probability for meaning in meanings) < 1.01
        assert all(meaning.choice.details["number"] for meaning in meanings if meaning.choice)


def test_a_recipient(assistant):
    def named(text):
        return assistant.calls.named(Request.typed(text, Context()), textable=True)

    assert [meaning.choice.name for meaning in named("my wife")] == ["Sarah Mitchell"]
    assert named("Will Stone")[0].choice.details["number"] == "555-0102"
    assert named("Grandma")[0].question == "Grandma has no mobile number. Use this one?"
    assert named("mum I'm")[0].probability < 0.1 < named("elizabth warner")[0].probability


def test_the_names_are_worked_out_once_and_forgotten_with_their_cards(tmp_path, save, monkeypatch):
    assistant = Assistant(tmp_path / "home")
    for name in ("Jim Ford", "Ruth Adler"):
        assistant.contacts.add([save(card(name, "TEL:555-0103"))])
        assistant.calls.refresh()
    (kept,) = assistant.home.cache.rglob("names-*/names.json")
    assert "Ford" not in kept.read_text()
    monkeypatch.setattr(directory, "names_in", None)
    assert Assistant(tmp_path / "home").ask("call Ruth").decision == "confirm"


def test_a_book_that_is_empty_or_emptied_keeps_no_index(tmp_path):
    assistant = Assistant(tmp_path)
    assert assistant.ask("call 555 0123").decision == "confirm"
    demo.install(assistant.home)
    assert not assistant.calls.is_indexed
    assistant.calls.refresh()
    assert assistant.ask("call mum").decision == "confirm"
    assistant.contacts.remove(demo.CARDS)
    assistant.calls.refresh()
    assert assistant.ask("call mum").decision == "reject"
    assert not (assistant.home.cache / CACHE).exists()
