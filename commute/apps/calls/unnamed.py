"""Calls to someone who is not named: "redial", "call back" and "try her at home"."""

import re
from dataclasses import dataclass, replace

from commute.apps.calls.card import ending, number_choice
from commute.apps.calls.contacts import CallKind, Contacts
from commute.apps.calls.lines import OTHER_LINE, calls_to, lines
from commute.apps.calls.wording import Whom, has_pronoun
from commute.model.context import Context
from commute.model.result import Choice, Meaning
from lm.lattice import Words

WHO = Meaning("call", question="Who do you want to call?")

_HISTORY: dict[Whom, tuple[tuple[CallKind, ...], str]] = {
    "dialled": (("dialled",), "There is no number to redial."),
    "caller": (("missed", "answered"), "There is no number to call back."),
    "missed": (("missed",), "There is no missed call to return."),
}


@dataclass(frozen=True)
class Unnamed:
    contacts: Contacts
    context: Context
    labels: tuple[str, ...] = ()
    textable: bool = False

    def meant(self, whom: Whom, words: Words) -> list[Meaning]:
        pointing = whom == "mentioned" or (whom == "caller" and has_pronoun(words))
        if pointing and (found := self.mentioned()):
            return found
        if whom == "caller" and self.context.reply_to:
            return self._sender() or [WHO]
        if whom == "mentioned" and "again" in words:
            whom = "dialled"
        if whom not in _HISTORY:
            return [WHO]
        kinds, otherwise = _HISTORY[whom]
        last = self.contacts.last_call(*kinds)
        return self._again(last) if last else [Meaning("call", answer=otherwise)]

    def mentioned(self) -> list[Meaning]:
        """Whoever was touched or spoken of last, or else the sender of the message in hand."""
        if not (salient := self.context.most_salient("contact", "message", "number")):
            return self._sender()
        name = salient.details.get("to", "") if salient.kind == "message" else salient.name
        number = salient.details.get("number", "")
        return self._known_as(name, number) if name or number else self._sender()

    def _sender(self) -> list[Meaning]:
        message = self.context.reply_to
        return self._known_as(message.sender, message.number) if message else []

    def _known_as(self, name: str, number: str) -> list[Meaning]:
        book = self.contacts.book
        if not ending(number := number or name * bool(re.fullmatch(r"[\d+() .-]+", name))):
            people = book.called(name)
            share = 1 / max(len(people), 1)
            return [m for p in people for m in calls_to(p, share, self.labels, self.textable)]
        own = (person.choice(n) for person, n in book.owners(number) if person.card.name == name)
        return self._again(next(own, None) or self.contacts.who(number) or number_choice(number))

    def _again(self, last: Choice) -> list[Meaning]:
        """On the same number as before, unless that is not the kind which is wanted."""
        if not (contact := self.contacts.book.contacts.get(last.key)):
            question = "That number is not in your contacts. Use it anyway?" if self.labels else ""
            return [Meaning("call", last, question=question)]
        fitting = [number.written for number in lines(contact, self.labels, self.textable)]
        meanings = calls_to(contact, 1, self.labels, self.textable)
        if self.labels or last.details["number"] not in fitting:
            return meanings
        others = [replace(m, probability=OTHER_LINE) for m in meanings if m.choice != last]
        return [Meaning("call", last), *others]
