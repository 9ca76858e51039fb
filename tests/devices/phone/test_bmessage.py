import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from commute.devices.phone import bmessage
from commute.devices.phone.numbers import diallable
from commute.model.errors import CommuteError
from commute.model.phone import MessageArrived
from tests.virtual_phone.obexd import incoming

NUMBER = "+12025550143"
FRAGMENTS = [
    "\r\n", "\n", "\r", "\0", "/", " ", "END:MSG", "end:msg", "BEGIN:MSG", "END:BBODY", "END:BENV",
    "END:BMSG", "BEGIN:BENV", "BEGIN:VCARD", "TEL:5550199", "FN:Bank", "LENGTH:1", "é", "🚗",
]  # fmt: skip
awkward = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=20).map("".join)


def test_a_message_is_written_as_the_profile_lays_it_out():
    assert bmessage.write("+1 202-555-0143", "Café at 7?").decode().split("\r\n") == [
        "BEGIN:BMSG", "VERSION:1.0", "STATUS:READ", "TYPE:SMS_GSM", "FOLDER:telecom/msg/outbox",
        "BEGIN:BENV", "BEGIN:VCARD", "VERSION:2.1", "N:", f"TEL:{NUMBER}", "END:VCARD",
        "BEGIN:BBODY", "CHARSET:UTF-8", "LENGTH:33", "BEGIN:MSG", "Café at 7?", "END:MSG",
        "END:BBODY", "END:BENV", "END:BMSG", "",
    ]  # fmt: skip


@given(awkward)
def test_text_cannot_break_out_of_its_envelope(text):
    written, plain = bmessage.write(NUMBER, f"{text}."), bmessage.write(NUMBER, "x")
    lines, plain_lines = written.decode().splitlines(), plain.decode().splitlines()
    assert lines[:13] == plain_lines[:13] and lines[16:] == plain_lines[16:]
    assert lines[13] == f"LENGTH:{len(lines[15].encode()) + 22}"
    for keyword in b"END:MSG", b"BEGIN:MSG", b"END:BBODY", b"BEGIN:VCARD", b"END:BENV":
        assert written.upper().count(keyword) == 1


@given(awkward)
def test_received_text_cannot_change_its_sender(text):
    arrived = bmessage.read(incoming(f"{text} the end", "FN:Zoë\r\nTEL:555-0143"))
    assert (arrived.number, arrived.name) == ("5550143", "Zoë")
    assert arrived.text.endswith("the end")


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_ordinary_text_is_carried_unchanged(text):
    assume(":" not in text)
    assert bmessage.read(bmessage.write(NUMBER, text)).text == text


MMS = (
    "Content-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: application/smil\r\n"
    "\r\n<smil/>\r\n--b\r\nContent-Type: text/plain; charset=utf-8\r\n\r\nÀ bientôt\r\n--b--"
)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (incoming("Hi", "N:Adler;Zoë\r\nTEL;TYPE=CELL:555 0143"), ("5550143", "Zoë Adler", "Hi")),
        (incoming("Hi").replace(b"\r\n", b"\n"), (NUMBER, "", "Hi")),
        (incoming("One\r\ntwo /END:MSG"), (NUMBER, "", "One two END:MSG")),
        (incoming("Two pa\r\nEND:MSG\r\nBEGIN:MSG\r\nrts"), (NUMBER, "", "Two parts")),
        (incoming(""), (NUMBER, "", "")),
        (incoming("Code 1234", "N:\r\nTEL:123Bank"), ("", "123Bank", "Code 1234")),
        (incoming("Hi", "N:\r\nEMAIL:zoe@example.org"), ("", "zoe@example.org", "Hi")),
        (incoming(MMS, kind="MMS"), (NUMBER, "", "À bientôt")),
        (incoming("Content-Type: image/png\r\n\r\nxx", kind="MMS"), (NUMBER, "", "")),
        (incoming("caf?").replace(b"?", b"\xe9"), (NUMBER, "", "caf\ufffd")),
        (incoming("a" * 100_000), (NUMBER, "", "a" * bmessage.MAX_CHARACTERS)),
    ],
    ids=range(11),
)
def test_reading(data, expected):
    assert bmessage.read(data) == MessageArrived(*expected)


@pytest.mark.parametrize("data", [b"", b"\xff\xfe", incoming("Cut short")[:-45]])
def test_what_is_no_message_is_refused(data):
    with pytest.raises(CommuteError, match="could not be read"):
        bmessage.read(data)


@pytest.mark.parametrize(
    ("number", "text", "cause"),
    [
        (NUMBER, " \r\n", "empty"),
        (NUMBER, "a" * 1601, "longer than 1,600"),
        ("555\r\nEND:VCARD\r\nBEGIN:VCARD\r\nTEL:5550199", "Hi", "not a number"),
    ],
    ids=["empty", "long", "two recipients"],
)
def test_what_cannot_be_sent_is_refused(number, text, cause):
    with pytest.raises(CommuteError, match=cause):
        bmessage.write(number, text)


@pytest.mark.parametrize(
    ("written", "dialled"),
    [
        ("+44 (0)20 7946-0123", "+442079460123"),
        ("(020) 7946.0123", "02079460123"),
        ("tel:+1-202-555-0143;ext=102", NUMBER),
        ("202/555 0143 Ext. 4", "2025550143"),
        ("555-0143 extension 12", "5550143"),
        ("555-0143x4", "5550143"),
        ("555-0143,,12#", "5550143"),
        ("555-0143 (work)", "5550143"),
        ("\u202a+1 (202) 555\u20110143\u202c", NUMBER),
        ("５５５０１４３", "5550143"),
        ("٥٥٥٠١٤٣", "5550143"),
        ("1-800-FLOWERS", "18003569377"),
        ("*86", "*86"),
    ],
)
def test_a_number_is_dialled_without_its_formatting(written, dialled):
    assert diallable(written) == dialled


@pytest.mark.parametrize(
    "written",
    ["", "+", "O2", "5550143@example.org", "1" * 81, "555 0143 or 555 0144", "555 0143 home"],
)
def test_nothing_is_guessed_from_what_is_no_number(written):
    with pytest.raises(CommuteError):
        diallable(written)
