"""Every name that the driver might use, and the people who answer to it."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from commute.apps.calls.book import MAX_NAMESAKES, Book
from commute.apps.calls.card import Card, Contact, folded
from commute.apps.calls.sayings import relation, respellings, short_forms
from lm.spoken import bare

# How often someone is asked for in each way, against by the name on their card.
NICKNAME, RELATION, GIVEN, FAMILY, TITLED, COMPANY, JOB = 0.6, 0.6, 0.25, 0.04, 0.1, 0.03, 0.03
SHORTENED = 0.3  # of the way that they shorten, between all the short forms
SYNONYM = 0.2  # of the relation as it is written
GUESSED = 0.1  # of the way that it would be if it were sure
NO_NUMBER = 0.05  # for someone who cannot be called

_TITLE = re.compile(r"(?i)(dr|doctor|mrs?|ms|miss|prof|professor|aunt|auntie|aunty|uncle)\.? ")
_LEGAL = re.compile(r"(?i),? (inc|ltd|llc|llp|plc|gmbh|corp|corporation|limited|co)\.?$")
_URN = "urn:uuid:"
_SPOUSES = ("wife", "husband", "partner")
_WIDER = {"spouse": _SPOUSES, "partner": _SPOUSES, "child": ("son", "daughter")}


class Way(NamedTuple):
    text: str
    weight: float
    sure: bool = True  # or else the person is offered, and never presumed
    company: str = ""  # as in "Dave from Acme"


class Bearer(NamedTuple):
    """The weightiest Way in which someone comes by a name."""

    weight: float
    sure: bool


class Name(NamedTuple):
    text: str
    company: str
    spellings: list[str]
    bearers: dict[str, Bearer]  # by contact key


def names_in(book: Book) -> dict[str, Name]:
    """By a key, which for a name with no company is the name folded."""
    names: dict[str, Name] = {}

    def note(contact: Contact, way: Way) -> None:
        if not (key := folded(way.text)):
            return
        key += f" @ {folded(way.company)}" if way.company else ""
        name = names.setdefault(key, Name(way.text, way.company, [], {}))
        name.spellings[:] = dict.fromkeys([*name.spellings, *_spellings(way.text, contact.card)])
        bearer = Bearer(way.weight * (1 if contact.numbers else NO_NUMBER), way.sure)
        name.bearers[contact.key] = max(bearer, name.bearers.get(contact.key, bearer))

    for contact in book.contacts.values():
        for way in _ways(contact.card):
            note(contact, way)
    for contact, way in list(_relatives(book, names)):
        note(contact, way)
    return names


def _ways(card: Card) -> Iterator[Way]:
    shown = _speakable(card.name)
    title, given, family = _parts(card)
    company = _LEGAL.sub("", _speakable(card.company))
    yield Way(shown, 1)
    yield Way(_LEGAL.sub("", bare(shown)), 1)
    yield from _as_relation(bare(shown), 1)
    if owned := re.fullmatch(r"(.+'s) (\w+)", shown):  # Nick's mum
        yield from (Way(f"{owned[1]} {word}", SYNONYM) for word in relation(owned[2]))
    for aside in re.findall(r"\((.+?)\)", shown):  # Jane (wife)
        yield from (Way(aside, JOB), *_as_relation(aside, RELATION))

    firsts = [Way(given, 1)] if given else []
    if not relation(given):
        forms = short_forms(folded(given))
        each = SHORTENED / max(sum(forms.values()), 2)
        firsts += [
            Way(form.capitalize(), each * (1 if usual else GUESSED), usual)
            for form, usual in forms.items()
        ]
    for nickname in map(_speakable, card.nicknames):
        yield from (Way(nickname, NICKNAME), *_as_relation(nickname, RELATION))
        if family and not relation(nickname):
            yield Way(f"{nickname} {family}", NICKNAME)
    for first in firsts:
        yield first._replace(weight=first.weight * GIVEN)
        if family:
            yield first._replace(text=f"{first.text} {family}")
        if company and first.sure:
            yield first._replace(weight=first.weight * COMPANY, company=company)
    if family:
        yield Way(family, FAMILY)
        if len(word := given.split()[0] if given else "") > 1 and word != given:  # Mary Jane
            yield from (Way(word, GIVEN * SHORTENED), Way(f"{word} {family}", SHORTENED))
    if title:
        yield from (Way(f"{title} {rest}", TITLED) for rest in (family, given, f"{given} {family}"))
    if company:
        yield from (Way(company, COMPANY), Way(f"{given} {family}".strip(), COMPANY, True, company))
    if card.job:
        yield Way(_speakable(card.job), JOB)


def _parts(card: Card) -> tuple[str, str, str]:
    """Title, given name and family name. Many cards have only the whole, or all of it as one."""
    title, given, family = (bare(_speakable(p)) for p in (card.title, card.given, card.family))
    if not (given and family):
        whole = (
            given or family or (bare(_speakable(card.name)) if card.name != card.company else "")
        )
        whole = " ".join(reversed(whole.split(", ", 1)))
        if titled := _TITLE.match(whole):
            title, whole = titled[0].strip(), whole[titled.end() :]
        given, _, family = whole.partition(" ")
        family = family.rpartition(" ")[2]
    if given.endswith("'s") or given.lower() in ("my", "the"):  # Nick's mum is not "mum"
        return "", "", ""
    return title, given, family


def _as_relation(text: str, weight: float) -> Iterator[Way]:
    for word in relation(text):
        yield Way(word, weight * (1 if word in folded(text).split() else SYNONYM))
        for wider in _WIDER.get(word, ()) + (("partner", "spouse") if word in _SPOUSES else ()):
            yield Way(wider, weight * SYNONYM)


def _relatives(book: Book, names: dict[str, Name]) -> Iterator[tuple[Contact, Way]]:
    """A card's relatives are its own. They are the driver's if it is, or if it names itself."""
    by_uid = {c.card.uid.removeprefix(_URN): c for c in book.contacts.values() if c.card.uid}
    driver_known = any(_is_driver(c.card) and c.card.relatives for c in book.contacts.values())

    def called(written: str, family: str) -> list[Contact]:
        """A first name alone is taken to be of someone in the same family, if there is one."""
        if contact := by_uid.get(written.removeprefix(_URN)):
            return [contact]
        name = names.get(folded(f"{written} {family}")) or names.get(folded(written))
        if not name or len(name.bearers) > MAX_NAMESAKES:
            return []
        most = max(name.bearers.values()).weight
        return [book.contacts[key] for key, bearer in name.bearers.items() if bearer.weight == most]

    for contact in book.contacts.values():
        card = contact.card
        for kind, written in card.relatives:
            people = called(written, card.family) if written else [contact]
            if relation(written) or people == [contact]:
                ways = _as_relation(written if relation(written) else kind, RELATION)
                yield from ((contact, way) for way in ways)
                continue
            for relative, way in product(people, _as_relation(kind, RELATION)):
                if card.given:
                    yield relative, Way(f"{card.given}'s {way.text}", way.weight * COMPANY)
                if _is_driver(card):
                    yield relative, way
                elif not driver_known:
                    yield relative, Way(way.text, way.weight * GUESSED, sure=False)


def _is_driver(card: Card) -> bool:
    return card.is_driver or folded(card.name) in ("me", "my card", "myself")


def _spellings(text: str, card: Card) -> Iterator[str]:
    yield text
    words = text.split()
    own = {
        name: [sound]
        for name, sound in zip((card.given, card.family), card.sounds, strict=True)
        if sound
    }
    options = [own.get(word) or respellings(word) for word in words]
    for place, spellings in enumerate(options):
        yield from (" ".join([*words[:place], s, *words[place + 1 :]]) for s in spellings)
    if any(options):
        yield " ".join(
            (spellings or [word])[0] for word, spellings in zip(words, options, strict=True)
        )


def _speakable(text: str) -> str:
    """Without the hearts and flags that people put beside a name."""
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    kept = (
        c for c in text if c.isascii() or (unicodedata.category(c)[0] in "LMN" and c != "\ufe0f")
    )
    return " ".join("".join(kept).split())
