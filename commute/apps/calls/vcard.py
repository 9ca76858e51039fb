"""Reads vCard 2.1, 3.0 and 4.0, as phones and mail programs write them.

Real exports break the standards, most often in their photos, so a line that makes no sense is
passed over and costs nothing else on its card.
"""

import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from commute.apps.calls.card import Card, Number

MAX_CHARACTERS = 120  # of a name or a number
MAX_VALUES = 30  # of one property on one card

_MAX_RAW = 4000  # room for several names, at nine characters for each that is encoded
_PROPERTY = re.compile(
    r"""(?:(?P<group>[\w-]+)\.)? (?P<name>[\w-]+)
        (?P<parameters>;(?:"[^"]*+"|[^":])*+)? : (?P<value>.*)""",
    re.VERBOSE,
)
_CHARSET = re.compile(r'CHARSET="?([\w-]+)', re.IGNORECASE)
_WANTED = re.compile(
    r"N|FN|TEL|UID|EMAIL|NICKNAME|ORG|TITLE|ROLE|RELATED"
    r"|X-(ABLABEL|ABRELATEDNAMES|ANDROID-CUSTOM|PHONETIC-.*|.*SPOUSE)"
)
_LABELS = {
    "fax": "fax", "homefax": "fax", "workfax": "fax", "otherfax": "fax", "pager": "pager",
    "cell": "mobile", "mobile": "mobile", "iphone": "mobile",
    "work": "work", "business": "work", "office": "work", "home": "home", "main": "main",
    "car": "car",
}  # fmt: skip
# Android's ContactsContract.CommonDataKinds.Relation.TYPE_*, from 1.
_ANDROID_RELATIONS = (
    "assistant", "brother", "child", "partner", "father", "friend", "manager", "mother", "parent",
    "partner", "referrer", "relative", "sister", "spouse",
)  # fmt: skip


@dataclass(frozen=True)
class _Property:
    group: str
    name: str
    parameters: str
    value: str  # with its backslashes

    @property
    def types(self) -> list[str]:
        """Version 2.1 writes them bare, and the others after TYPE=."""
        return re.findall(r"[a-z][\w-]*", self.parameters.lower())

    @property
    def text(self) -> str:
        return _unescaped(self.value)

    def parts(self, separator: str = ";") -> list[str]:
        hidden = re.sub(r"\\(.)", lambda m: "\0" if m[1] == separator else m[0], self.value)
        parts = hidden.split(separator, MAX_VALUES)[:MAX_VALUES]
        return [_unescaped(part.replace("\0", separator)) for part in parts]


def read_cards(text: str) -> Iterator[Card]:
    """Raises ValueError if the last card is cut short, as an unfinished copy is."""
    depth, embedding = 0, False
    properties: list[_Property] = []
    for line in _unfolded(text):
        if not (found := _PROPERTY.match(line)):
            continue
        name = found["name"].upper()
        if name in ("BEGIN", "END") and found["value"].strip().upper() == "VCARD":
            if name == "BEGIN" and (embedding or not depth):
                depth += 1
            elif depth == 1:  # a card that lacks its END is ended by the next
                yield _card(properties)
                depth, properties = int(name == "BEGIN"), []
            elif depth:
                depth -= 1
        elif depth == 1 and _WANTED.fullmatch(name):
            parameters = (found["parameters"] or "")[:_MAX_RAW]
            value = _decoded(found["value"][:_MAX_RAW], parameters)
            properties.append(_Property((found["group"] or "").lower(), name, parameters, value))
        embedding = name == "AGENT"  # which version 2.1 follows with another person's card
    if depth:
        raise ValueError("it ends in the middle of a card; export it again")


def _unfolded(text: str) -> Iterator[str]:
    pieces: list[str] = []
    quoted = False
    for line in re.split(r"\r*\n|\r", text.replace("\ufeff", "")):
        if quoted and pieces[-1].rstrip().endswith("=") and line.upper() != "END:VCARD":
            pieces[-1:] = pieces[-1].rstrip()[:-1], line
        elif line.startswith((" ", "\t")) and pieces:
            pieces.append(line[1:])
        elif line:
            yield "".join(pieces)
            pieces, quoted = [line], _is_quoted(line.partition(":")[0])
    yield "".join(pieces)


def _is_quoted(parameters: str) -> bool:
    return "QUOTED-PRINTABLE" in parameters.upper()


def _decoded(value: str, parameters: str) -> str:
    """Each value may have its own charset, whatever the file as a whole was taken to be in."""
    if _is_quoted(parameters):
        octets = quopri.decodestring(value.encode(errors="replace"))
        otherwise = octets.decode("cp1252", "replace")  # Outlook names no charset, and means this
    else:
        octets, otherwise = value.encode("cp1252", "ignore"), value
        if value.isascii() or len(octets) < len(value):
            return value
    for charset in ("utf-8", *_CHARSET.findall(parameters)):
        with suppress(LookupError, ValueError):
            return octets.decode(charset)
    return otherwise


def _unescaped(value: str) -> str:
    plain = re.sub(r"\\(.)", lambda m: " " if m[1] in "nN" else m[1], value)
    printable = "".join(c for c in " ".join(plain.split()) if c.isprintable())
    return printable[:MAX_CHARACTERS].strip()


def _card(properties: list[_Property]) -> Card:
    def every(name: str) -> list[_Property]:
        return [p for p in properties if p.name == name and p.value.strip()][:MAX_VALUES]

    def first(name: str) -> str:
        return next((p.text for p in every(name)), "")

    own_labels = {p.group: p.text.strip("_$!<>") for p in every("X-ABLABEL") if p.group}
    family, given, middle, title, *_ = [*next((p.parts() for p in every("N")), []), *[""] * 4]
    company = next((p.parts()[0] for p in every("ORG")), "")
    android = [p.parts() for p in every("X-ANDROID-CUSTOM")]
    nicknames = [name for p in every("NICKNAME") for name in p.text.split(",")]
    nicknames += [row[1] for row in android if row[0].endswith("/nickname") and row[1:]]

    relatives = [("spouse", p.text) for p in properties if p.name.endswith("SPOUSE")]
    relatives += [(own_labels.get(p.group, ""), p.text) for p in every("X-ABRELATEDNAMES")]
    relatives += [(kind, p.text) for p in every("RELATED") for kind in p.types]
    relatives += [_android_relative(*row[1:4]) for row in android if row[0].endswith("/relation")]

    numbers = [_number(p, own_labels.get(p.group, "")) for p in every("TEL")]
    return Card(
        name=first("FN") or " ".join(filter(None, (given, middle, family))) or company,
        given=given,
        family=family,
        title=title,
        sounds=(first("X-PHONETIC-FIRST-NAME"), first("X-PHONETIC-LAST-NAME")),
        nicknames=tuple(filter(None, map(str.strip, nicknames)))[:MAX_VALUES],
        company=company,
        job=first("TITLE") or first("ROLE"),
        numbers=tuple(number for number in numbers if re.search(r"\d", number.written)),
        relatives=tuple((kind.lower(), name) for kind, name in relatives[:MAX_VALUES] if kind),
        emails=tuple(p.text.lower() for p in every("EMAIL")),
        uid=first("UID"),
    )


def _android_relative(name: str = "", code: str = "", own_label: str = "") -> tuple[str, str]:
    kinds = {str(number): kind for number, kind in enumerate(_ANDROID_RELATIONS, 1)}
    return kinds.get(code, own_label), name


def _number(tel: _Property, own_label: str) -> Number:
    written = unquote(tel.text[4:]) if tel.text.lower().startswith("tel:") else tel.text
    custom = re.search(
        r"(?:;|TYPE=)X-([^\W\d_]+)(?![^;])", tel.parameters, re.IGNORECASE
    )  # Android
    own_label = (own_label or (custom[1] if custom else "")).lower().replace("_", " ")
    types = {*tel.types, *own_label.split()}
    labels = [label for word, label in _LABELS.items() if word in types]
    if own_label not in ("", "other", "voice", *_LABELS):
        labels.append(own_label)
    return Number(written, tuple(dict.fromkeys(labels)), preferred="pref" in types)
