"""What is said to a message is the reply to it, unless it opens with a carrier."""

import re
from collections.abc import Sequence

from commute.apps.messages.carriers import Carrier, Split
from commute.apps.messages.recipients import PRONOUN, Address, Recipients
from commute.apps.messages.words import tokens
from commute.model.context import Context
from commute.model.result import Meaning
from commute.understand.claims import scaled

LIKELY, UNLIKELY = 0.6, 0.4  # so that both readings are offered

_ADVERBIAL = re.compile(
    r"(?:first|later|tomorrow|yourself|about|before|after|from|as soon"
    r"|(?:when|if|once) (?:you|i))\b",
    re.IGNORECASE,
)
_GREETING = re.compile(r"(?!i\b)\w+(?: \w+)? (?:to|for|from) ", re.IGNORECASE)  # "hi to Anna"


def readings(
    text: str, sender: Sequence[Meaning], recipients: Recipients, context: Context
) -> list[Address]:
    carrier, whole = Carrier.of(text), Split("", "", text.strip())
    carried, literal = _carried(carrier, sender, recipients, context)
    if not carried:
        return [Address(whole, scaled(sender, literal))]
    found = [Address(carried.split, scaled(carried.people, 1 - literal))]
    return [*found, Address(whole, scaled(sender, literal))] if literal else found


def _carried(
    carrier: Carrier, sender: Sequence[Meaning], recipients: Recipients, context: Context
) -> tuple[Address | None, float]:
    """The reading with a carrier, and the chance that those words are part of the reply."""
    if carrier.kind in ("", "misheard"):
        return None, 1
    names = {word.lower() for one in sender if one.choice for word in tokens(one.choice.name)}
    for split in reversed(list(carrier.names())):
        if PRONOUN.fullmatch(split.name) or names.issuperset(tokens(split.name.lower())):
            return Address(split, sender), _literal(carrier, split)
    other = recipients(carrier, context) if carrier.verb != "say" else None
    if other and other.is_spelled and not other.split.after:
        return other, 0 if carrier.kind in ("text", "reply") else LIKELY
    bare = carrier.nameless()
    is_said = carrier.verb == "say" and not _GREETING.match(bare.message)
    if carrier.kind == "reply" or is_said or (carrier.kind == "text" and bare.is_marked):
        return Address(bare, sender), 0
    # "Text Hannah I'm late" may be for a Hannah who is not in the book, and not for the sender.
    to_stranger = carrier.kind == "text" and any(s.name.istitle() for s in carrier.names(1))
    return None, LIKELY if to_stranger else 1


def _literal(carrier: Carrier, split: Split) -> float:
    if carrier.kind == "reply" or (split.is_marked and split.name.lower() != "them"):
        return 0
    if _ADVERBIAL.match(split.message) or (carrier.kind == "send" and split.verb == ""):
        return LIKELY if split.message else 0
    return UNLIKELY if split.name.lower() == "them" else 0
