"""Calls as the interpreter sees them: to a person, to a number, or back to a caller."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from commute.apps.calls.card import number_choice
from commute.apps.calls.contacts import Contacts
from commute.apps.calls.dialling import numbers_in
from commute.apps.calls.people import CACHE, People
from commute.apps.calls.unnamed import Unnamed
from commute.apps.calls.wording import is_countermanded, label_in, object_of, stand_in, words_of
from commute.model.result import Meaning
from commute.store.home import Home
from commute.understand.claims import scaled
from commute.understand.request import Request


class Calls:
    examples = Path(__file__).with_name("examples.toml")

    def __init__(self, home: Home, contacts: Contacts) -> None:
        self._home, self._contacts = home, contacts
        self._people: People | None = None

    @property
    def revision(self) -> str:
        return self._contacts.revision

    @property
    def is_indexed(self) -> bool:
        return not self.revision or People(self._home, self._contacts).is_indexed

    def refresh(self) -> None:
        if not self.revision:
            self._people = None
            shutil.rmtree(self._home.cache / CACHE, ignore_errors=True)
        elif not self._people or self._people.directory.cards != self.revision:
            self._people = People(self._home, self._contacts).opened()

    @property
    def people(self) -> People | None:
        """As of the last refresh. None if there are no contacts."""
        if not self._people and self.revision:
            self.refresh()
        return self._people

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        controls = [intent for intent in intents if intent.intent != "call"]
        share = sum(intent.probability for intent in intents if intent.intent == "call")
        calls = self._calls(request) if share else []
        # That there is nobody to call in "pick up the phone" makes answering likelier.
        unfounded = share * (1 - sum(call.probability for call in calls)) * (share < 0.5)
        return scaled(controls + scaled(calls, share), 1 / (1 - unfounded))

    def named(self, request: Request, textable: bool = False) -> list[Meaning]:
        """The people whom a name alone may mean, best first, each on one number.

        With `textable` it is a mobile. For someone who has none, a `question` says so.
        """
        words = words_of(request.text)
        if words in (("her",), ("him",), ("them",)):
            found = Unnamed(self._contacts, request.context, (), textable).mentioned()
        elif words and (people := self.people):
            found = people.named(request, textable)
        else:
            return []
        firsts: dict[str, Meaning] = {}
        for meaning in found:
            if meaning.choice:
                firsts.setdefault(meaning.choice.key, meaning)
        return list(firsts.values())

    def _calls(self, request: Request) -> list[Meaning]:
        if is_countermanded(words_of(request.text)):
            return []
        numbers = numbers_in(request).items()
        found = [Meaning("call", number_choice(digits), probability=p) for digits, p in numbers]
        found = found or self._unnamed(request)
        if (rest := 1 - sum(meaning.probability for meaning in found)) > 0.5 and self.people:
            found += scaled(self.people.asked_for(request), rest)
        return found

    def _unnamed(self, request: Request) -> list[Meaning]:
        """From the best hearing that needs no name. It is sure only if it is the best of all."""
        names = self.people.directory.names if self.people else {}
        for text, probability in request.posteriors:
            words = words_of(text)
            if (whom := stand_in(words)) and object_of(words) not in names:  # unlike "call Will"
                meant = Unnamed(self._contacts, request.context, label_in(words)).meant(whom, words)
                return meant if text == request.text else scaled(meant, probability)
        return []
