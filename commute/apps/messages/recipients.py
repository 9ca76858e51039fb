"""Who a message is for, and where their name ends and the message begins."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from commute.apps.calls.app import Calls
from commute.apps.calls.card import number_choice
from commute.apps.calls.digits import MAX_DIGITS, dictated
from commute.apps.calls.people import UNSURE
from commute.apps.messages.carriers import Carrier, Split
from commute.apps.messages.facts import PEOPLE, TIMES, UNITS
from commute.apps.messages.phrasebook import Phrasebook
from commute.apps.messages.words import NUMERALS, plain, tokens
from commute.apps.messages.writing import AUXILIARY, OPENER
from commute.model.context import Context
from commute.model.result import Choice, Meaning
from commute.understand.request import Request

PRONOUN = re.compile(r"him|her|them|(?:this|that) (?:person|contact|number)", re.IGNORECASE)
SPELLED = 0.9  # the probability of a name that is just as the address book has it
GUESSED = UNSURE + 0.01  # up to this, the name is only like theirs
UNLIKE = 0.3  # with less, it is somebody else's
FAINT = 0.02

_PREDICATE = re.compile(
    rf"(?:{AUXILIARY}|and|said|says|wants|needs|\w+ed)\b(?! (?:you|we|i)\b)", re.IGNORECASE
)


@dataclass(frozen=True)
class Address:
    split: Split
    people: Sequence[Meaning] = ()  # best first, with a contact or a number as each one's choice

    @property
    def probability(self) -> float:
        return sum(person.probability for person in self.people)

    @property
    def is_spelled(self) -> bool:
        return self.probability > SPELLED

    @property
    def is_guess(self) -> bool:
        return self.probability < GUESSED

    @property
    def words_matched(self) -> int:
        return len(choice.matched) if self.people and (choice := self.people[0].choice) else 0


@dataclass(frozen=True)
class Recipients:
    calls: Calls
    book: Callable[[], Phrasebook]

    def __call__(self, carrier: Carrier, context: Context) -> Address | None:
        """None if the request names nobody who is known."""
        if number := _number(carrier):
            return number
        splits = list(carrier.names())
        if pronouns := [split for split in splits if PRONOUN.fullmatch(split.name)]:
            people = self.awaited(context) or self.mentioned(context)
            return Address(pronouns[0], people) if people else None
        found = [self._named(split, context) for split in splits]
        found = [a for a in found if _is_likely(a) and not self._runs_on(a)]
        # A longer name wins only by matching more of the contact's: "Anna Lee", not "Anna the".
        best = max(
            found, key=lambda a: (a.is_spelled, not a.is_guess, a.words_matched), default=None
        )
        return best if best and best.is_spelled else self._last(carrier, context) or best

    def awaited(self, context: Context) -> list[Meaning]:
        """The sender of the message in hand, or whoever the driver was asked for a message to."""
        if message := context.reply_to:
            sender = Choice("", "contact", message.sender, details={"number": message.number})
            known = [] if message.number else self.mentioned(Context(reply_to=message))
            return known or [Meaning("message", sender)]
        before = context.before
        meanings = before.meanings if before and before.intent == "message" else ()
        return [
            replace(meaning, question="")
            for meaning in meanings
            if meaning.intent == "message" and meaning.choice and meaning.choice.kind != "message"
        ]

    def mentioned(self, context: Context) -> list[Meaning]:
        return self.calls.named(Request.typed("them", context), textable=True)

    def are_several(self, split: Split, context: Context) -> bool:
        """As in "text Anna and Nick that I am late"."""
        joined = re.match(r"(?:and|&) ", split.message, re.IGNORECASE)
        other = joined and self(Carrier(split.message, joined.end()), context)
        return bool(other and other.is_spelled)

    def _named(self, split: Split, context: Context) -> Address:
        people = self.calls.named(Request.typed(split.name, context), textable=True)
        return Address(split, [person for person in people if person.probability > FAINT])

    def _last(self, carrier: Carrier, context: Context) -> Address | None:
        """The name at the end, unless the request may have begun with one that is not known."""
        if not (carrier.kind and carrier.verb in ("", "say") and (split := carrier.name_last())):
            return None
        address = self._named(split, context)
        if address.is_spelled and self.book().everyday.issuperset(plain(split.message)[:1]):
            return address
        return None

    def _runs_on(self, address: Address) -> bool:
        """Whether the name has been cut short, as in "text Anna | Smith I am late"."""
        split, name = address.split, tokens(address.split.name)
        word, *rest = tokens(split.message) or ["0"]
        if not split.before.rstrip(" -").endswith(split.name) or address.words_matched > 1:
            return False
        if name[-1].lower() in PEOPLE or name[0].lower() in ("my", "the"):
            return False
        if not re.fullmatch(r"(?:\w['’])?[^\W\d]+", word) or re.match(OPENER, word, re.IGNORECASE):
            return False
        if (TIMES | NUMERALS).intersection(plain(word)) or _PREDICATE.match(" ".join(rest)):
            return False
        if word.istitle():
            return not self.book().openings.intersection(plain(word)[:1])
        is_ordinary = word.endswith(("ing", "ed", "ly")) or self.book().everyday >= {*plain(word)}
        return not (is_ordinary or split.name.istitle())


def _is_likely(address: Address) -> bool:
    """A relation is never guessed at: "grandad" sounds much like "grandma"."""
    if address.is_spelled or not address.people:
        return address.is_spelled
    return address.people[0].probability > UNLIKE and not PEOPLE & {*plain(address.split.name)}


def _number(carrier: Carrier) -> Address | None:
    """The longest run of digits, less any that count the first word of the message."""
    for split in reversed(list(carrier.names(MAX_DIGITS))):
        last, following = plain(split.name)[-1:], (*plain(split.message), "")[0]
        counts = following.removesuffix("s") in UNITS and not split.is_marked
        if counts or not (NUMERALS | {"oh"}).intersection(last):
            continue
        if (number := dictated(split.name)) and not number.before + number.after:
            return Address(split, [Meaning("message", number_choice(number.digits))])
    return None
