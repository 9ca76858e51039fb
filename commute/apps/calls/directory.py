"""The names in an address book, as documents to search, and who is meant by each."""

import json
import math
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from heapq import nlargest
from pathlib import Path

from commute.apps.calls.book import Book
from commute.apps.calls.contacts import Contacts
from commute.apps.calls.names import Bearer, Name, names_in
from commute.apps.calls.sayings import TABLES
from commute.model.result import Meaning
from commute.speech.recogniser import Expected
from commute.store.caches import cached, is_whole
from index.document import Document
from index.hmmir import Segment

FORMAT = 1
MAX_EXPECTED = 4000  # names; more would be slow to prepare, and each would count for little


class Directory:
    """One revision of the book. Forty Johns are one document, so they cost the search no more."""

    phrasings = Path(__file__).with_name("phrasings.toml")

    def __init__(self, contacts: Contacts, cache: Path) -> None:
        self._contacts, self._cache = contacts, cache
        self.cards = contacts.revision
        self.revision = _revision(self.cards)

    @property
    def is_cached(self) -> bool:
        return is_whole(self._cache / f"names-{self.revision}")

    @cached_property
    def book(self) -> Book:
        return self._contacts.book

    @cached_property
    def names(self) -> dict[str, Name]:
        """Cached, since working them out takes longer than all the rest of a first request."""

        def build(draft: Path) -> None:
            (draft / "names.json").write_text(json.dumps(names_in(self.book)))
            for outdated in self._cache.glob("names-*"):
                shutil.rmtree(outdated, ignore_errors=True)

        folder = cached(self._cache / f"names-{_revision(self.book.revision)}", build)
        stored = json.loads((folder / "names.json").read_bytes())
        return {
            key: Name(text, company, spellings, {c: Bearer(*b) for c, b in bearers.items()})
            for key, (text, company, spellings, bearers) in stored.items()
        }

    @cached_property
    def expected(self) -> Expected:
        """Calls by a name of one word, which the recogniser has no other word to know by."""
        lone = (key for key in self.names if " " not in key)
        likeliest = nlargest(MAX_EXPECTED, lone, key=self._demand.__getitem__)
        return tuple((f"call {self.names[key].text}", self._demand[key]) for key in likeliest)

    def documents(self) -> Iterator[Document]:
        total = sum(self._demand.values())
        for key, name in self.names.items():
            prior = math.log(self._demand[key] / total)
            if name.company:
                fields = {
                    "name": name.spellings,
                    "company": [name.company, name.company.split()[0]],
                }
                yield Document(key, "colleague", name.text, fields, prior)
            else:  # the last is for "Anna's mobile"
                fields = {"name": [*name.spellings, f"{name.text}'s"]}
                yield Document(key, "person", name.text, fields, prior)

    def habits(self) -> Mapping[str, float]:
        return {}  # they belong to people and not to names: see `boosts`

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        """The likeliest bearer of the name."""
        bearers = self.bearers(document.key, {})
        contact = self.book.contacts[max(bearers, key=bearers.__getitem__)]
        return Meaning("call", contact.choice() if contact.numbers else None)

    def boosts(self, favour: Mapping[str, float]) -> dict[str, float]:
        """What it adds to each name's log prior that some people are this many times as likely."""
        gained: dict[str, float] = {}
        for contact, times in favour.items():
            for key in self._borne.get(contact, ()):
                weight = self.names[key].bearers[contact].weight
                gained[key] = gained.get(key, 0) + weight * (times - 1)
        return {key: math.log1p(gain / self._demand[key]) for key, gain in gained.items()}

    def bearers(self, key: str, favour: Mapping[str, float]) -> dict[str, float]:
        """The probability of each contact, given that this name was said."""
        weights = {c: b.weight * favour.get(c, 1) for c, b in self.names[key].bearers.items()}
        total = sum(weights.values())
        return {contact: weight / total for contact, weight in weights.items()}

    @cached_property
    def _demand(self) -> dict[str, float]:
        return {k: sum(b.weight for b in n.bearers.values()) for k, n in self.names.items()}

    @cached_property
    def _borne(self) -> dict[str, list[str]]:
        borne: dict[str, list[str]] = {}
        for key, name in self.names.items():
            for contact in name.bearers:
                borne.setdefault(contact, []).append(key)
        return borne


def _revision(cards: str) -> str:
    return sha256(repr((FORMAT, TABLES.read_bytes(), cards)).encode()).hexdigest()[:16]
