import quopri
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.apps.calls.vcard import MAX_CHARACTERS, read_cards
from tests.apps.calls.cards import card


def read(*lines):
    (found,) = read_cards("\r\n".join(["BEGIN:VCARD", *lines, "END:VCARD"]))
    return found


def test_a_folded_quoted_printable_name_keeps_its_accents():
    found = read(
        "VERSION:2.1",
        "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=",
        "=BCller;Ren=C3=A9e;;;",
        "TEL;CELL:555 0100",
    )
    assert (found.name, found.numbers[0].written) == ("Renée Müller", "555 0100")


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["FN;QUOTED-PRINTABLE:Ren=E9e"], "Renée"),
        (["FN;ENCODING=QUOTED-PRINTABLE;CHARSET=windows-1251:=C8=E2=E0=ED"], "Иван"),
        (["FN;ENCODING=QUOTED-PRINTABLE;CHARSET=nonsense:Ren=E9e"], "Renée"),
        (["FN;ENCODING=QUOTED-PRINTABLE:Ann=", " Lee="], "Ann Lee"),
        (["fn:Ann", "  Lee"], "Ann Lee"),
        ([r"FN:Lee\, Ann\; Esq\\"], "Lee, Ann; Esq\\"),
        (["N:Lee;Ann;Mary;Dr;"], "Ann Mary Lee"),
        (["FN:", "ORG:Acme;Sales"], "Acme"),
        (["PHOTO;BASE64:AAA", "not base64 at all", "", "FN:Ann"], "Ann"),
        (["AGENT:", "BEGIN:VCARD", "FN:Bob", "END:VCARD", "FN:Ann"], "Ann"),
        (["FN:\x1b[2JAnn\u202e"], "[2JAnn"),
    ],
)
def test_names(lines, name):
    assert read(*lines).name == name


@pytest.mark.parametrize(
    ("lines", "written", "labels"),
    [
        (["TEL;WORK;VOICE:(202) 555-0100"], "(202) 555-0100", ("work",)),
        (["TEL;type=IPHONE;type=CELL;type=pref:5550100"], "5550100", ("mobile",)),
        (['TEL;VALUE=uri;TYPE="work,cell":tel:+1-555;ext=2'], "+1-555;ext=2", ("mobile", "work")),
        (["TEL;TYPE=HOME,FAX:5550100"], "5550100", ("fax", "home")),
        (["item1.TEL:5550100", "item1.X-ABLabel:_$!<Main>!$_"], "5550100", ("main",)),
        (["item1.TEL:5550100", "item1.X-ABLabel:Beach House"], "5550100", ("beach house",)),
        (["TEL;X-Boat:5550100"], "5550100", ("boat",)),
        (['TEL;X-ID="a:b";TYPE=HOME:5550100'], "5550100", ("home",)),
    ],
)
def test_numbers(lines, written, labels):
    (number,) = read(*lines, "TEL:none").numbers
    assert (number.written, number.labels) == (written, labels)


@pytest.mark.parametrize(
    "lines",
    [
        ["item1.X-ABRELATEDNAMES:Jen", "item1.X-ABLabel:_$!<Spouse>!$_"],
        ["X-MS-SPOUSE:Jen"],
        ["RELATED;TYPE=spouse;VALUE=text:Jen"],
        ["X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;Jen;14;;;;"],
    ],
)
def test_each_programs_way_of_naming_a_spouse(lines):
    assert ("spouse", "Jen") in read(*lines).relatives


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\r\n", "\r\n\r\n"])
def test_line_ends_make_no_difference(ending):
    text = card("Ann Lee", "TEL:555", " 0100") + card("Bob Ray")
    assert list(read_cards(text.replace("\r\n", ending))) == list(read_cards(text))


def test_a_card_with_no_end_does_not_lend_its_number_to_the_next():
    text = card("Ann Lee", "TEL:5550100").replace("END:VCARD", "") + card("Bob Ray")
    assert [(c.name, len(c.numbers)) for c in read_cards(text)] == [("Ann Lee", 1), ("Bob Ray", 0)]


def test_a_huge_line_is_cut():
    assert len(read("FN" + ";" * 10**6 + ":" + "a" * 10**6).name) == MAX_CHARACTERS


@given(st.text(st.characters(categories=["L"]), min_size=1, max_size=100))
def test_any_name_survives_quoted_printable(name):
    lines = quopri.encodestring(name.encode()).decode().splitlines()
    assert read("FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:" + "\r\n".join(lines)).name == name


PIECES = [
    "BEGIN:VCARD",
    "END:VCARD",
    "N",
    "TEL",
    "X-ANDROID-CUSTOM",
    "/relation",
    "QUOTED-PRINTABLE",
]


@given(st.lists(st.sampled_from([*PIECES, *'\n\n;:="\\ é1'])))
def test_any_jumble_gives_printable_cards_or_a_reason(pieces):
    with suppress(ValueError):
        for found in read_cards(f"BEGIN:VCARD\n{''.join(pieces)}\nEND:VCARD"):
            assert found.name.isprintable()
