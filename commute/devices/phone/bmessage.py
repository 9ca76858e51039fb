"""bMessage, the envelope of Bluetooth's Message Access Profile."""

import email
import re
from contextlib import suppress

from commute.devices.phone.numbers import diallable
from commute.model.errors import CommuteError
from commute.model.phone import MessageArrived

MAX_CHARACTERS = 1600  # about ten SMS parts

_OPEN, _CLOSE = "BEGIN:MSG", "END:MSG"
_BODY = re.compile(rf"^{_OPEN}\r?\n(.*)\n{_CLOSE}\r?$", re.DOTALL | re.MULTILINE)
_BETWEEN_PARTS = re.compile(rf"\r?\n{_CLOSE}\r?\n{_OPEN}\r?\n")
_KEYWORD = re.compile(r"(BEGIN|END):(?=MSG|BBODY|BENV|BMSG|VCARD)", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def write(number: str, text: str) -> bytes:
    """An SMS. Phones differ in how they find its end, so the text is left nothing like one."""
    if len(text) > MAX_CHARACTERS:
        raise CommuteError(f"The message is longer than {MAX_CHARACTERS:,} characters")
    if not (text := _KEYWORD.sub(r"\1: ", _one_line(text))):
        raise CommuteError("The message is empty")
    body = f"{_OPEN}\r\n{text}\r\n{_CLOSE}"
    lines = (
        "BEGIN:BMSG", "VERSION:1.0", "STATUS:READ", "TYPE:SMS_GSM", "FOLDER:telecom/msg/outbox",
        "BEGIN:BENV",
        "BEGIN:VCARD", "VERSION:2.1", "N:", f"TEL:{diallable(number)}", "END:VCARD",
        "BEGIN:BBODY", "CHARSET:UTF-8", f"LENGTH:{len(_encode(body))}", body, "END:BBODY",
        "END:BENV",
        "END:BMSG",
    )  # fmt: skip
    return _encode("\r\n".join(lines))


def read(data: bytes) -> MessageArrived:
    """The sender is taken only from ahead of the envelope, where no text can stand."""
    head, _, envelope = data.decode(errors="replace").partition("\nBEGIN:BENV")
    opening = envelope.find(f"\n{_OPEN}") + 1
    if not (body := _BODY.match(envelope, opening)):
        raise CommuteError("A message could not be read")
    fields: dict[str, str] = {}
    for line in head.split("\n"):
        name, _, value = line.partition(":")
        fields.setdefault(name.partition(";")[0].upper(), _one_line(value))

    text = _BETWEEN_PARTS.sub("", body[1]).replace(f"/{_CLOSE}", _CLOSE)
    if fields.get("TYPE") == "MMS":
        text = _plain_part(text)
    name = fields.get("FN") or " ".join(fields.get("N", "").split(";")[1::-1]).strip()
    sender, number = fields.get("TEL", ""), ""
    if not any(map(str.isalpha, sender)):
        with suppress(CommuteError):
            number = diallable(sender)
    if not number:  # a firm's name or an email address stands where a number would
        name = name or sender or fields.get("EMAIL", "")
    return MessageArrived(number, name[:100], _one_line(text)[:MAX_CHARACTERS])


def _plain_part(mime: str) -> str:
    with suppress(LookupError, ValueError, RecursionError):  # an unknown charset, or deep nesting
        for part in email.message_from_bytes(mime.encode()).walk():
            payload = part.get_payload(decode=True)
            if part.get_content_type() == "text/plain" and isinstance(payload, bytes):
                return payload.decode(part.get_content_charset("utf-8"), "replace")
    return ""


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


def _encode(lines: str) -> bytes:
    return f"{lines}\r\n".encode(errors="replace")
