"""Messages as the interpreter sees them: a reply, a new message, or a part of one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from commute.apps.calls.app import Calls
from commute.apps.messages.carriers import Carrier, Split
from commute.apps.messages.composer import Composer, Draft
from commute.apps.messages.phrasebook import Phrasebook, phrasebook_folder
from commute.apps.messages.recipients import PRONOUN, Address, Recipients
from commute.apps.messages.replies import readings
from commute.apps.messages.reported import direct
from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.result import Choice, Meaning
from commute.store.caches import is_whole
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.claims import scaled
from commute.understand.excerpt import excerpt
from commute.understand.request import Request

OWN_TEMPLATES = "replies.txt"
MAX_MEANINGS = 12

WHO = "Who is the message for?"
WHAT = "What is the message?"
STRANGER = Meaning("message", answer="That name is not in your contacts.")
SEVERAL = Meaning("message", answer="A message goes to one person at a time.")

_ANYONE = re.compile("someone|somebody", re.IGNORECASE)
_TO = re.compile(r"(?:it'?s |(?:send|text) (?:it|that) )?(?:to|for) ", re.IGNORECASE)


class Messages:
    examples = Path(__file__).with_name("examples.toml")

    def __init__(self, home: Home, settings: Settings, calls: Calls) -> None:
        self._own, self._cache = home.root / OWN_TEMPLATES, home.cache / "replies"
        self._models, self._calls = settings.speech.models, calls
        self._recipients = Recipients(calls, lambda: self.composer.book)
        self._composer: Composer | None = None

    @property
    def revision(self) -> str:
        if not self._own.exists():
            return ""
        status = self._own.stat()
        return f"{status.st_mtime_ns} {status.st_size}"

    @property
    def is_indexed(self) -> bool:
        try:
            return not self._calls.revision or is_whole(self._folder)
        except CommuteError:  # which `refresh` reports
            return False

    def refresh(self) -> None:
        """With no contacts, the templates are left until a message needs them."""
        if self._composer and self._composer.book.folder != self._folder:
            self._composer = None
        if self._calls.revision:
            _ = self.composer

    @property
    def composer(self) -> Composer:
        if not (composer := self._composer):
            book = Phrasebook.open(self._own, self._cache)
            composer = self._composer = Composer(book, self._models)
        return composer

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        others = [intent for intent in intents if intent.intent != "message"]
        share = sum(intent.probability for intent in intents if intent.intent == "message")
        meanings = self._messages(request) if share and request.hypotheses else []
        meanings.sort(key=lambda meaning: -meaning.probability)
        return others + scaled(meanings[:MAX_MEANINGS], share)

    def is_addressed(self, request: Request) -> bool:
        """Whether its form makes it a message, whatever it is about: "tell Anna the tyre is flat".

        An answer to this app's own question is one too. Cheap when there is no carrier.
        """
        context = request.context
        if self._recipients.awaited(replace(context, reply_to=None)):
            return True
        carrier = _carrier(request.text, context)
        if carrier.kind in ("", "misheard") or carrier.verb == "say":
            return False
        address = self._recipients(carrier, context)
        return bool(address and address.is_spelled and not address.split.after)

    @property
    def _folder(self) -> Path:
        return phrasebook_folder(self._own, self._cache)

    def _messages(self, request: Request) -> list[Meaning]:
        context = request.context
        if awaited := self._recipients.awaited(context):
            found = readings(request.text, awaited, self._recipients, context)
            return [meaning for address in found for meaning in self._to(address, request)]
        if address := self._address(request):
            if self._recipients.are_several(address.split, context):
                return [SEVERAL]
            return self._to(address, request)
        return self._unaddressed(request)

    def _address(self, request: Request) -> Address | None:
        """The likeliest split, with the people of every hypothesis that names somebody.

        A typed name was not misheard, so "Hannah" is no guess at Anna.
        """
        context, found = request.context, []
        for text, weight in request.posteriors:
            carrier = _carrier(text, context)
            address = self._recipients(carrier, context) if carrier.kind else None
            if address and (request.hearing or not address.is_guess):
                found.append(Address(address.split, scaled(address.people, weight)))
        if not found:
            return None
        people: dict[str, Meaning] = {}
        for person in (person for address in found for person in address.people):
            known = people.get(key := repr(person.choice), replace(person, probability=0))
            people[key] = replace(known, probability=known.probability + person.probability)
        return Address(max(found, key=lambda a: a.probability).split, list(people.values()))

    def _unaddressed(self, request: Request) -> list[Meaning]:
        """The request names nobody, or somebody who is not known."""
        context, carrier = request.context, Carrier.of(request.text)
        split = carrier.nameless()
        names = list(carrier.names())
        is_named = bool(names and split.message and not split.is_marked)
        if vague := [s for s in names if PRONOUN.fullmatch(s.name) or _ANYONE.fullmatch(s.name)]:
            split = vague[0]
        elif carrier.kind not in ("text", "reply"):
            return [STRANGER] if _was_asked_who(context) else []
        elif is_named and (carrier.kind == "text" or carrier.opening.endswith(" to ")):
            return [STRANGER]
        elif carrier.kind == "reply" and (people := self._recipients.mentioned(context)):
            return self._to(Address(split, people), request)
        drafts = self._drafts(split, request)
        kept = {"text": drafts[0].text} if drafts else {}
        return [Meaning("message", question=WHO, details=kept)]

    def _to(self, address: Address, request: Request) -> list[Meaning]:
        before = request.context.before
        if address.split.message:
            drafts = self._drafts(address.split, request)
        elif before and _was_asked_who(request.context) and "text" in before.details:
            drafts = [Draft(before.details["text"], 1.0)]
        else:
            return list(map(_asking_what, address.people))
        return [
            Meaning(
                "message",
                _message(draft.text, person.choice),
                probability=person.probability * draft.probability,
                question=person.question,
                scores={**draft.scores, "recipient": person.probability},
            )
            for person in address.people
            if person.choice
            for draft in drafts
        ]

    def _drafts(self, split: Split, request: Request) -> list[Draft]:
        if not split.message:
            return []
        if request.hearing or request.context.replies == "templates":
            drafts = self.composer(excerpt(request, split.before, split.message, split.after))
        else:
            drafts = [Draft(split.message, 1.0)]
        return [
            Draft(text, draft.probability / len(texts), draft.scores)
            for draft in drafts
            for texts in [direct(split.verb, draft.text)]
            for text in texts
        ]


def _carrier(text: str, context: Context) -> Carrier:
    """The answer to "Who is the message for?" needs no verb."""
    if _was_asked_who(context) and (lead := _TO.match(text)):
        return Carrier(text, lead.end(), "text")
    carrier = Carrier.of(text)
    return Carrier(text, 0, "text") if _was_asked_who(context) and not carrier.kind else carrier


def _asking_what(person: Meaning) -> Meaning:
    """Whatever is said next is the text, so "Use this number?" cannot be asked as well."""
    warning, stop, _ = person.question.rpartition(". ")
    return replace(person, intent="message", question=warning + stop + WHAT)


def _message(text: str, person: Choice) -> Choice:
    details = {"to": person.name, "number": person.details.get("number", "")}
    return Choice(repr((*details.values(), text)), "message", text, details=details)


def _was_asked_who(context: Context) -> bool:
    return bool(context.before and context.before.question == WHO)
