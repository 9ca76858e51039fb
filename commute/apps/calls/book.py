"""One contact for each person, from the cards of every file and phone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from hashlib import sha256

from commute.apps.calls.card import Card, Contact, Number, ending, folded, same_line
from commute.apps.calls.vcard import MAX_VALUES

UNIQUE_UID = 16  # characters; a phone may simply number its cards
MAX_NAMESAKES = 20  # that one card is compared with


class Book:
    def __init__(self, cards: Iterable[tuple[str, Card]], revision: str = "") -> None:
        """Each card comes with its source, the newest source first."""
        self.revision = revision
        self.contacts = {contact.key: contact for contact in _keyed(_people(cards))}
        self.callable = [contact for contact in self.contacts.values() if contact.numbers]
        self._lines: dict[str, list[tuple[Contact, Number]]] = defaultdict(list)
        for contact in self.callable:
            for number in contact.numbers:
                self._lines[ending(number.written)].append((contact, number))

    def owners(self, number: str) -> list[tuple[Contact, Number]]:
        lines = self._lines.get(ending(number), [])
        return [(contact, own) for contact, own in lines if same_line(number, own.written)]

    def called(self, name: str) -> list[Contact]:
        """Those whose cards show this name, or else have it as their given name."""
        shown = [contact for contact in self.callable if contact.card.name == name]
        plain = folded(name)
        return shown or [
            c for c in self.callable if plain in map(folded, (c.card.name, c.card.given))
        ]


@dataclass
class _Person:
    card: Card
    sources: set[str]

    def is_on(self, card: Card, source: str) -> bool:
        """Whether a card with this person's name is theirs, and not a namesake's."""
        own, other = self.card.numbers, card.numbers
        if set(card.emails) & set(self.card.emails):
            return True
        if not (own and other) or any(_has(own, number) for number in other):
            return True
        labels = {number.label for number in own}, {number.label for number in other}
        rivals = labels[0] & labels[1] or "other" in labels[0] | labels[1]
        return source not in self.sources and not rivals


def _has(numbers: Sequence[Number], number: Number) -> bool:
    return any(same_line(number.written, own.written) for own in numbers)


def _people(cards: Iterable[tuple[str, Card]]) -> list[Card]:
    by_name: dict[str, list[_Person]] = defaultdict(list)
    newest: dict[str, str] = {}  # source, by UID
    people = []
    for source, card in cards:
        if len(card.uid) >= UNIQUE_UID and newest.setdefault(card.uid, source) != source:
            continue
        names = {_plain(card.name)}
        if card.given and card.family:
            names.add(_plain(f"{card.given} {card.family}"))
        namesakes = (p for name in sorted(names) for p in by_name[name][-MAX_NAMESAKES:])
        if person := next((p for p in namesakes if p.is_on(card, source)), None):
            person.card = _joined(person.card, card)
            person.sources.add(source)
        else:
            people.append(person := _Person(card, {source}))
            for name in names:
                by_name[name].append(person)
    return [person.card for person in people]


def _plain(name: str) -> str:
    """The same for "Lee, Anna" as for "Anna Lee"."""
    return folded(" ".join(reversed(name.split(",", 1)))) or name


def _joined(newer: Card, older: Card) -> Card:
    """What the newer card says, and whatever else the older one knows."""
    gaps = {f.name: getattr(older, f.name) for f in fields(Card) if not getattr(newer, f.name)}
    others = (
        replace(number, preferred=number.preferred and not newer.numbers)
        for number in older.numbers
        if not _has(newer.numbers, number)
    )
    return replace(
        replace(newer, **gaps),
        sounds=newer.sounds if any(newer.sounds) else older.sounds,
        numbers=(*newer.numbers, *others)[:MAX_VALUES],
        nicknames=tuple(dict.fromkeys(newer.nicknames + older.nicknames))[:MAX_VALUES],
        relatives=tuple(dict.fromkeys(newer.relatives + older.relatives))[:MAX_VALUES],
    )


def _keyed(cards: Sequence[Card]) -> Iterator[Contact]:
    """In order of name. A key depends on the name, and among namesakes on the order of numbers."""
    seen: Counter[str] = Counter()
    for card in sorted(cards, key=lambda c: (folded(c.name), [n.written for n in c.numbers])):
        seen[card.name] += 1
        digest = sha256(f"{seen[card.name]} {card.name}".encode()).hexdigest()
        yield Contact(f"contact:{digest[:16]}", card)
