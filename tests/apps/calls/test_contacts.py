import os

import pytest

from commute.apps.calls import contacts as module
from commute.apps.calls.contacts import Contacts
from commute.model.errors import CommuteError
from commute.store.database import Database
from tests.apps.calls.cards import card

PHONE = "AA:BB:CC:DD:EE:FF"
OWNER = card("Me")
ANN = card("Ann Lee", "TEL;TYPE=CELL:07700 900123")
BOB = card("Bob Ray", "TEL;TYPE=HOME:+1 (202) 555-0100")


def rows(contacts):
    return [(c.card.name, *(n.written for n in c.numbers)) for c in contacts.book.callable]


def test_adding_again_updates(contacts, save):
    contacts.add([save(ANN, BOB)])
    revision = contacts.revision
    contacts.add([save(ANN, BOB)])
    assert contacts.revision == revision
    contacts.add([save(ANN.replace("900123", "900456"))])
    assert rows(contacts) == [("Ann Lee", "07700 900456")]
    assert contacts.revision != revision


def test_a_person_in_a_file_and_on_the_phone_is_one_row(contacts, save):
    contacts.add([save(card("Ann Lee", "TEL;CELL:+44 7700 900123", "TEL;WORK:020 7946 0000"))])
    (before,) = contacts.browse(0, 9)
    contacts.replace_from_phone(PHONE, OWNER + ANN)
    assert rows(contacts) == [("Ann Lee", "07700 900123", "020 7946 0000")]
    assert contacts.browse(0, 9)[0].key == before.key


def test_a_newer_export_of_the_same_card_replaces_it(contacts, save):
    uid = "UID:0f8fad5b-d9cb-469f-a165-70867728950e"
    contacts.add([save(card("Ann Lee", uid, "TEL:5550100"))])
    contacts.add([save(card("Ann Ray", uid, "TEL:5550199"), name="contacts (1).vcf")])
    assert rows(contacts) == [("Ann Ray", "5550199")]


def test_namesakes_and_housemates_stay_apart(contacts, save):
    contacts.add([save(ANN, ANN.replace("900123", "900456"), BOB, BOB.replace("Bob", "Sue"))])
    assert len({choice.key for choice in contacts.browse(0, 9)}) == contacts.count() == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(contacts, save, encoding):
    contacts.add([save(card("Renée Müller", "TEL:5550100"), encoding=encoding)])
    assert rows(contacts) == [("Renée Müller", "5550100")]


@pytest.mark.parametrize(
    ("line", "name"),
    [(b"FN:Ren\xc3\r\n \xa9e", "Renée"), (b"FN;CHARSET=windows-1251:\xc8\xe2\xe0\xed", "Иван")],
    ids=["folded inside a letter", "its own charset"],
)
def test_a_value_that_is_not_in_the_files_encoding(contacts, tmp_path, line, name):
    (path := tmp_path / "a.vcf").write_bytes(b"BEGIN:VCARD\r\n%s\r\nTEL:555\r\nEND:VCARD" % line)
    contacts.add([path])
    assert rows(contacts) == [(name, "555")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no vCard"), ("Name,Phone\nAnn,555", "no vCard"), (ANN[:-15], "middle of a card")],
)
def test_a_bad_file_is_named_and_loses_nothing(contacts, save, text, reason):
    contacts.add([save(BOB)])
    ((path, problem),) = contacts.add([save(text)]).problems
    assert path.name == "contacts.vcf" and reason in problem
    assert contacts.count() == 1


def test_what_is_not_a_file_is_not_waited_for(contacts, tmp_path):
    os.mkfifo(tmp_path / "pipe.vcf")
    problems = contacts.add([tmp_path / "pipe.vcf", tmp_path / "absent.vcf"]).problems
    assert [reason for _, reason in problems] == ["it is not a file", "No such file or directory"]


def test_too_many_cards_are_refused(contacts, monkeypatch):
    monkeypatch.setattr(module, "MAX_CARDS", 2)
    with pytest.raises(CommuteError, match="more than 2 cards"):
        contacts.replace_from_phone(PHONE, OWNER + ANN + BOB)


def test_a_folder_follows_its_files(contacts, save):
    ann, _ = save(ANN, name="people/ann.VCF"), save(BOB, name="people/bob.vcf")
    assert contacts.add([ann.parent]).cards == 2
    ann.unlink()
    contacts.add([ann.parent])
    assert [choice.name for choice in contacts.browse(0, 9)] == ["Bob Ray"]
    assert contacts.remove(ann.parent) == 1 and not contacts.revision
    with pytest.raises(CommuteError, match="No contacts came from"):
        contacts.remove(ann.parent)


def test_a_phone_that_withholds_its_contacts_erases_none(contacts):
    contacts.replace_from_phone(PHONE, OWNER + ANN)
    contacts.replace_from_phone(PHONE, OWNER)
    assert contacts.count() == 1
    contacts.remove(PHONE.lower())
    assert contacts.count() == 0


@pytest.mark.parametrize(
    ("number", "name"),
    [
        ("+447700900123", "Ann Lee"),
        ("00447700900123", "Ann Lee"),
        ("2025550100", "Bob Ray"),
        ("12025550100", "Bob Ray"),
        ("555-0100", "Bob Ray"),
        ("+13035550100", None),
        ("+442025550100", None),
        ("0100", None),
        ("", None),
    ],
)
def test_caller_id(contacts, save, number, name):
    contacts.add([save(ANN, BOB)])
    assert getattr(contacts.who(number), "name", None) == name


def test_history_is_shared_with_other_processes_and_bounded(contacts, save, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "CALLS_KEPT", 3)
    other = Contacts(Database(tmp_path / "commute.db"))
    assert other.frequent(4) == []
    contacts.add([save(ANN, BOB)])
    for number in ("07700900123", "2025550100", "2025550100"):
        contacts.record_call(number, "dialled")
    assert [choice.name for choice in other.frequent(4)] == ["Bob Ray", "Ann Lee"]
    contacts.record_call("5550199", "missed")
    assert [choice.name for choice in other.frequent(4)] == ["Bob Ray"]


def test_a_removed_contact_leaves_no_trace(contacts, save, tmp_path):
    contacts.add([ann := save(ANN), save(BOB, name="bob.vcf")])
    for number in ("2025550100", "07700900123"):
        contacts.record_call(number, "dialled")
    contacts.remove(ann)
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("commute.db*"))
    assert b"Bob Ray" in stored and b"Ann Lee" not in stored and b"900123" not in stored
    assert contacts.last_call("dialled") is None  # and not Bob
