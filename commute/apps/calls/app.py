"""Calls as the interpreter sees them: to a person, to a number, or back to a caller."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from commute.apps.calls.card import Contact, ending, folded, number_choice
from commute.apps.calls.contacts import Contacts
from commute.apps.calls.dialling import numbers_in
from commute.apps.calls.lines import OTHER_LINE, calls_to, lines
from commute.apps.calls.people import People
from commute.apps.calls.wording import Whom, has_pronoun, is_countermanded, label_in, stand_in
from commute.model.context import Context
from commute.model.result import Choice, Meaning
from commute.store.home import Home
from commute.understand.request import Request

WHO = Meaning("call", question="Who do you want to call?")
_NO_CALL = {
    "dialled": "There is no number to redial.",
    "caller": "There is no number to call back.",
    "missed": "There is no missed call to return.",
}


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
        return not self.revision or People(self._home, self._contacts).finder.is_indexed

    def refresh(self) -> None:
        if not self.revision:
            self._people = None
            shutil.rmtree(self._home.cache / "contacts", ignore_errors=True)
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
        return controls + (_scaled(self._calls(request), share) if share else [])

    def named(self, request: Request, textable: bool = False) -> list[Meaning]:
        """The people whom a name alone may mean, best first, each on one number.

        With `textable` it is a mobile. For someone who has none, a `question` says so.
        """
        words = _words(request.text)
        if words in (("her",), ("him",), ("them",)):
            found = self._mentioned(request.context, (), textable)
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
        if is_countermanded(words := _words(request.text)):
            return []
        numbers = numbers_in(request)
        found = [Meaning("call", number_choice(d), probability=p) for d, p in numbers.items()]
        if (rest := 1 - sum(numbers.values())) < 0.5:
            return found
        if whom := stand_in(words):
            return self._unnamed(whom, words, request.context)
        return found + (_scaled(people.asked_for(request), rest) if (people := self.people) else [])

    def _unnamed(self, whom: Whom, words: tuple[str, ...], context: Context) -> list[Meaning]:
        labels = label_in(words)
        if whom == "anyone":
            return [WHO]
        answering = whom == "caller" and (context.reply_to or has_pronoun(words))
        if (whom == "mentioned" or answering) and (found := self._mentioned(context, labels)):
            return found
        if whom == "mentioned" and "again" not in words:
            return [WHO]
        kinds = {"caller": ("missed", "answered"), "missed": ("missed",)}.get(whom, ("dialled",))
        if last := self._contacts.last_call(*kinds):
            return self._again(last, labels)
        return [Meaning("call", answer=_NO_CALL.get(whom, _NO_CALL["dialled"]))]

    def _mentioned(
        self, context: Context, labels: tuple[str, ...], textable: bool = False
    ) -> list[Meaning]:
        """Whoever was touched or spoken of last, or else the sender of the message in hand."""
        if salient := context.most_salient("contact", "message", "number"):
            name, number = salient.name, salient.details.get("number", "")
            name = salient.details.get("to", "") if salient.kind == "message" else name
        if not (salient and (name or number)):
            if not context.reply_to:
                return []
            name, number = context.reply_to.sender, context.reply_to.number
        number = number or (name if re.fullmatch(r"[\d+() .-]+", name) else "")
        book = self._contacts.book
        lines_known = book.owners(number) if ending(number) else []
        for contact, line in lines_known:
            if folded(contact.card.name) == folded(name):
                return self._again(contact.choice(line), labels, textable)
        if ending(number):
            return self._again(
                self._contacts.who(number) or number_choice(number), labels, textable
            )
        namesakes = book.called(name)
        return [m for c in namesakes for m in calls_to(c, 1 / len(namesakes), labels, textable)]

    def _again(
        self, last: Choice, labels: tuple[str, ...], textable: bool = False
    ) -> list[Meaning]:
        """On the same number as before, unless that is not the kind which is wanted."""
        contact: Contact | None = self._contacts.book.contacts.get(last.key)
        if not contact:
            question = "That number is not in your contacts. Use it anyway?" if labels else ""
            return [Meaning("call", last, question=question)]
        fitting = [number.written for number in lines(contact, labels, textable)]
        meanings = calls_to(contact, 1, labels, textable)
        if labels or last.details["number"] not in fitting:
            return meanings
        others = [replace(m, probability=OTHER_LINE) for m in meanings if m.choice != last]
        return [Meaning("call", last), *others]


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[\w']+", text.lower().replace("’", "'")))


def _scaled(meanings: Sequence[Meaning], factor: float) -> list[Meaning]:
    return [replace(meaning, probability=factor * meaning.probability) for meaning in meanings]
