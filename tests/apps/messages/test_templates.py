from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commute import Assistant
from commute.apps.messages.templates import MAX_TEMPLATES, SHIPPED, fill, read_templates
from commute.apps.messages.words import gist, plain, tokens
from commute.model.context import Context, Message
from commute.model.errors import CommuteError

TEMPLATES = read_templates(SHIPPED)
BY_TEMPLATE = Context(reply_to=Message("Anna Lee", "Lunch?", "5550136"), replies="templates")


def test_there_are_a_thousand_and_no_two_say_the_same():
    assert len({gist(template) for template in TEMPLATES}) == len(TEMPLATES) >= 1000


def test_the_measured_replies_are_not_among_them(book):
    lines = (Path(__file__).parents[3] / "benchmarks/replies/everyday.txt").read_text().splitlines()
    for reply in lines[1:]:
        assert gist(reply) not in map(gist, book.faithful(book.search([(reply, 0)]), reply))


@pytest.mark.parametrize(
    ("template", "said", "filled"),
    [
        ("See you at {time}.", "meet at half past six", "See you at half past six."),
        ("{number} minutes.", "give me twenty five minutes", "twenty five minutes."),
        ("{place} at {time}.", "at 7:30 pm by Mill Road", "Mill Road at 7:30 pm."),
        ("I'm at {place}.", "waiting at the station", "I'm at the station."),
        ("Ask {name}.", "check with zoltan", "Ask zoltan."),
        ("Ask {name}.", "check with someone", None),
        ("Ask {name}.", "meet me at the station", None),
        ("{number} or {number}", "just 5", None),
    ],
)
def test_slots_are_filled_from_what_was_said(book, template, said, filled):
    assert fill(template, said, book.everyday) == filled


@pytest.mark.parametrize(
    ("said", "template"),
    [
        ("I can make it", "I can't make it."),
        ("I can't make it", "I can make it."),
        ("yes I'm fine", "No, I'm fine."),
        ("I might be there", "I'll be there."),
        ("count me in", "Count me out."),
        ("I can come but I can't stay", "I can't come."),
        ("I'm ten miles away", "I'm {number} minutes away."),
        ("I'll be there after 5", "I'll be there by {time}."),
        ("be there in 5 or 10 minutes", "Be there in {number} minutes."),
        ("see you on Tuesday", "See you on Monday."),
        ("see you tomorrow at 6", "See you at {time}."),
        ("I'm with Sarah", "I'm here."),
        ("I'm on my way to tesco", "On my way."),
        ("I'm on my way to school", "I'm on my way home."),
    ],
)
def test_a_template_that_changes_a_fact_is_not_used(book, said, template):
    assert not list(book.faithful([template], said))


NUMBERS = st.integers(2, 59).map(str)
FACTS = {
    "in {} minutes": NUMBERS,
    "at {}": st.builds("{}:{}".format, st.integers(1, 12), st.sampled_from([10, 15, 30, 45])),
    "on {}": st.sampled_from(["Monday", "Thursday", "Sunday"]),
    "{}": st.sampled_from(["tomorrow", "tonight"]),
    "with {}": st.sampled_from(["Priya", "Will", "Tom Becker", "mum"]),
    "near {}": st.sampled_from(["Leeds", "Mill Road", "the airport"]),
}
CLAUSES = {
    "I can make it": "I can't make it",
    "yes I'll be there": "no I won't be there",
    "I'm coming": "I'm not coming",
    "I'll pick you up": "I can't pick you up",
    "let's meet": "let's not meet",
    "I'll be home": "I won't be home",
    "call me": "don't call me",
}


@settings(max_examples=100)
@given(st.data(), st.sampled_from(list(CLAUSES.items())), st.booleans())
def test_no_template_changes_the_answer_or_a_fact(book, data, clauses, refuses):
    forms = data.draw(st.lists(st.sampled_from(list(FACTS)), max_size=2, unique=True))
    values = [data.draw(FACTS[form]) for form in forms]
    said = " ".join([clauses[refuses], *map(str.format, forms, values)])
    found = book.search([(said, 0)]) + data.draw(st.lists(st.sampled_from(TEMPLATES), max_size=20))
    for text in book.faithful(found, said):
        assert all(value.removeprefix("the ").lower() in text.lower() for value in values)
        assert {t for t in tokens(text) if t[0].isdigit()} <= set(values)
        denials = {"no", "not", "never", "nothing", "neither", "nobody", "pass", "cancel", "doubt"}
        agreeable = text in ("No problem.", "No worries.", "I can't wait.", "Sure, why not?")
        denies = bool(denials & set(plain(text.replace("cancelled", "cancel")))) and not agreeable
        assert denies == refuses


@pytest.mark.parametrize(
    ("said", "template"),
    [
        ("I should get there by 7:30", "I'll be there by 7:30."),
        ("I am going to be about 15 minutes late", "I'll be about 15 minutes late."),
        ("sadly I can't make it tonight", "I can't make it tonight."),
        ("could you collect Priya", "Can you pick up Priya?"),
        ("yes I'll see you at seven", "Yes, see you at seven."),
        ("Not today How about next week", "Not today. Next week?"),
        ("the traffic is awful", "Traffic is terrible."),
    ],
)
def test_with_templates_alone_a_paraphrase_is_found(assistant, said, template):
    assert assistant.ask(said, BY_TEMPLATE).choices[0].name == template


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_file_is_read_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "replies.txt").write_bytes(
        "# Mine\r\n\r\n  At the café  by {Time}.\r\n".encode(encoding)
    )
    assert read_templates(path) == ["At the café by {time}."]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Fine.\nSee you {when}.", "line 2: the only slots are"),
        ("{name}", "line 1: a template needs from 1 to 24 words"),
        ("word " * 25, "from 1 to 24 words"),
        ("Hi\x07", "control character"),
        ("Hi\n" * (MAX_TEMPLATES + 1), "the limit is 5000"),
    ],
    ids=["slot", "empty", "long", "control", "many"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, fault):
    (path := tmp_path / "replies.txt").write_text(text)
    with pytest.raises(CommuteError, match=fault):
        read_templates(path)


def test_a_users_template_is_used_and_stays_in_their_home(tmp_path):
    messages = Assistant(tmp_path).messages
    before, shipped = messages.revision, messages.composer.book.folder
    (tmp_path / "replies.txt").write_text("The ferry docks at {time}, Cap'n!\n")
    assert messages.revision != before
    messages.refresh()
    book = messages.composer.book
    said = "the ferry docks at 9 Cap'n"
    assert next(book.faithful(book.search([(said, 0)]), said)) == "The ferry docks at 9, Cap'n!"
    assert book.folder.is_relative_to(tmp_path) and not shipped.is_relative_to(tmp_path)


def test_without_contacts_a_refresh_builds_nothing(tmp_path):
    (tmp_path / "replies.txt").write_text("Ahoy.\n")
    messages = Assistant(tmp_path).messages
    messages.refresh()
    assert messages.is_indexed and not (tmp_path / "cache/replies").exists()


def test_a_bad_file_does_not_disturb_a_home_that_sends_nothing(tmp_path):
    (tmp_path / "replies.txt").write_text("See you {when}.\n")
    messages = Assistant(tmp_path).messages
    messages.refresh()
    with pytest.raises(CommuteError, match="line 1"):
        _ = messages.composer
