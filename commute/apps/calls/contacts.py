"""The address book and the call history, as they are stored."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from commute.apps.calls.book import Book
from commute.apps.calls.card import Card, Number, ending, number_choice
from commute.apps.calls.vcard import read_cards
from commute.model.errors import CommuteError
from commute.model.result import Choice
from commute.store.database import Database

CallKind = Literal["dialled", "answered", "missed"]

MAX_FILE_BYTES = 128 << 20  # photos make up nearly all of a large export
MAX_CARDS = 20_000  # from one file or phone
CALLS_KEPT = 300
SUFFIXES = (".vcf", ".vcard")
PHONE = "phone "  # and its address, as a source; a file's is its absolute path

# How much a call says about whom the driver will ask for next.
_INTEREST = {"dialled": 1.0, "answered": 0.5, "missed": 0.25}

_SCHEMA = """
CREATE TABLE IF NOT EXISTS address_books (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source BLOB UNIQUE NOT NULL, digest TEXT NOT NULL,
    size INTEGER NOT NULL, cards TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, number TEXT NOT NULL, kind TEXT NOT NULL);
"""


@dataclass
class Report:
    cards: int = 0
    problems: list[tuple[Path, str]] = field(default_factory=list)  # files that were not added


class Contacts:
    """Safe from any thread, and up to date with what other processes have stored."""

    def __init__(self, database: Database) -> None:
        self._database = database
        database.define(_SCHEMA)
        self._book = Book(())
        self._habits: tuple[object, dict[str, float]] = None, {}

    def add(self, paths: Iterable[Path]) -> Report:
        """vCard files, or folders of them. Each replaces what it gave before, unless it fails."""
        report = Report()
        for path in map(_absolute, paths):
            try:
                report.cards += self._add(path, report)
            except OSError as error:
                report.problems.append((path, error.strerror or str(error)))
            except ValueError as error:
                report.problems.append((path, str(error)))
        return report

    def replace_from_phone(self, address: str, vcard_text: str) -> None:
        """The whole of a phone's book, which by PBAP starts with the owner's own card.

        A phone that withholds its contacts sends that card alone, so this changes nothing.
        """
        try:
            cards = _parsed(vcard_text)
        except ValueError as error:
            raise CommuteError(f"Cannot read the phone's contacts: {error}.") from error
        source = PHONE + address.upper()
        if len(cards) > 1 or (cards and source not in self.sources()):
            self._store(source, [replace(cards[0], is_driver=True), *cards[1:]])

    def remove(self, source: Path | str) -> int:
        """Forget a file, a folder or a phone's address. Returns the number of cards."""
        path, phone = _absolute(Path(source)), PHONE + str(source).removeprefix(PHONE).upper()
        gone = {
            s: n for s, n in self.sources().items() if s == phone or Path(s).is_relative_to(path)
        }
        if not gone:
            raise CommuteError(f"No contacts came from {source}. See `commute list contacts`.")
        before = self.book
        with self._database.erasing():
            forgetting = "DELETE FROM address_books WHERE source = ?"
            self._database.write_many(forgetting, [(os.fsencode(name),) for name in gone])
            for number in {number for number, _ in self._calls() if before.owners(number)}:
                if not self.book.owners(number):  # the call stays, as if its number were withheld
                    self._database.write("UPDATE calls SET number = '' WHERE number = ?", number)
            if not self.sources():
                self._database.write("DELETE FROM calls")
        return sum(gone.values())

    def sources(self) -> dict[str, int]:
        """Each file and phone, with its number of cards."""
        rows = self._database.rows("SELECT source, size FROM address_books ORDER BY source")
        return {os.fsdecode(source): size for source, size in rows}

    @property
    def revision(self) -> str:
        """Changes with the cards, and not with the calls. Empty when there are no cards."""
        rows = self._database.rows("SELECT digest FROM address_books ORDER BY id")
        return "".join(digest for (digest,) in rows)

    @property
    def book(self) -> Book:
        if self.revision != self._book.revision:
            query = "SELECT source, cards, digest FROM address_books ORDER BY id"
            rows = list(self._database.rows(query))
            cards = ((s, _loaded(c)) for s, stored, _ in reversed(rows) for c in json.loads(stored))
            self._book = Book(cards, "".join(digest for *_, digest in rows))
        return self._book

    def count(self) -> int:
        """Of the people who have a number to call."""
        return len(self.book.callable)

    def browse(self, offset: int, limit: int) -> list[Choice]:
        return [contact.choice() for contact in self.book.callable[offset : offset + limit]]

    def frequent(self, count: int) -> list[Choice]:
        contacts = self.book.contacts
        return [contacts[key].choice() for key in self.habits() if key in contacts][:count]

    def who(self, number: str) -> Choice | None:
        """Caller ID. Of several people on one line, the one most often called."""
        owners = self.book.owners(number)
        habits = self.habits() if len(owners) > 1 else {}
        owner = max(owners, key=lambda owner: habits.get(owner[0].key, 0), default=None)
        return owner[0].choice(owner[1]) if owner else None

    def record_call(self, number: str, kind: CallKind) -> None:
        """A withheld number is recorded too, so that "call back" cannot reach an earlier caller."""
        with self._database.transaction():
            self._database.write("INSERT INTO calls (number, kind) VALUES (?, ?)", number, kind)
            self._database.write(
                "DELETE FROM calls WHERE id <= last_insert_rowid() - ?", CALLS_KEPT
            )

    def last_call(self, *kinds: CallKind) -> Choice | None:
        """None if there was none, or its number was withheld."""
        number = next((number for number, kind in self._calls() if kind in kinds), "")
        return (self.who(number) or number_choice(number)) if ending(number) else None

    def habits(self) -> dict[str, float]:
        """Recent calls by contact key, most first."""
        calls, book = self._calls(), self.book
        if self._habits[0] != (calls, book):
            totals: dict[str, float] = {}
            for (number, kind), times in Counter(calls).items():
                for contact, _ in book.owners(number):
                    totals[contact.key] = totals.get(contact.key, 0) + times * _INTEREST[kind]
            self._habits = (calls, book), dict(sorted(totals.items(), key=lambda pair: -pair[1]))
        return self._habits[1]

    def _calls(self) -> list[tuple[str, CallKind]]:
        return list(self._database.rows("SELECT number, kind FROM calls ORDER BY id DESC"))

    def _add(self, path: Path, report: Report) -> int:
        if not path.is_dir():
            return self._store(str(path), _read(path))
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)
        files = [file for file in files if not file.name.startswith(".") and not file.is_dir()]
        if not files:
            raise ValueError("it holds no .vcf file")
        inside = self.add(files)
        report.problems += inside.problems
        for source in map(Path, self.sources()):
            if source.is_relative_to(path) and not source.exists():
                self.remove(source)
        return inside.cards

    def _store(self, source: str, cards: Sequence[Card]) -> int:
        named = (
            replace(c, name=c.numbers[0].written) if c.numbers and not c.name else c for c in cards
        )
        kept = [asdict(card) for card in named if card.name]
        stored, name = json.dumps(kept), os.fsencode(source)
        digest = sha256(stored.encode()).hexdigest()[:16]
        same = "SELECT 1 FROM address_books WHERE source = ? AND digest = ?"
        if not list(self._database.rows(same, name, digest)):
            replacing = "REPLACE INTO address_books VALUES (NULL, ?, ?, ?, ?)"
            with self._database.erasing():
                self._database.write(replacing, name, digest, len(kept), stored)
        return len(kept)


def _absolute(path: Path) -> Path:
    return Path(os.path.realpath(path.expanduser()))


def _read(path: Path) -> list[Card]:
    from lm.textfile import read_text

    if path.exists() and not path.is_file():
        raise ValueError("it is not a file")
    if cards := _parsed(read_text(path, MAX_FILE_BYTES)):
        return cards
    raise ValueError("it holds no vCard; export the contacts as vCard (.vcf)")


def _parsed(text: str) -> list[Card]:
    if len(some := list(islice(read_cards(text), MAX_CARDS + 1))) > MAX_CARDS:
        raise ValueError(f"it has more than {MAX_CARDS:,} cards")
    return some


def _loaded(stored: dict[str, Any]) -> Card:
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    values["numbers"] = tuple(
        Number(**n | {"labels": tuple(n["labels"])}) for n in stored["numbers"]
    )
    values["relatives"] = tuple(map(tuple, stored["relatives"]))
    return Card(**values)
