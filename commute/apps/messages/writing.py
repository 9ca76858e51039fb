"""Writes dictation as a person would: the recogniser gives no punctuation."""

import re

from commute.apps.messages.facts import DAYS, MONTHS, UNITS
from lm.spoken.numbers import cardinal

SUBJECT = r"(?:i|you|he|she|it|we|they|there)"
AUXILIARY = (
    r"(?:am|(?:is|are|was|were|do|does|did|has|have|had|could|would|should)(?:n't)?"
    r"|can't|can|won't|will|shall|may)"
)
# Words that can only begin a clause.
OPENER = (
    rf"(?:(?:i|we|he|she|they)\b|(?:you|it|that|there|let)'\w+|{AUXILIARY} {SUBJECT}\b"
    r"|(?:don't|please|sorry|thanks|thank you|see you|what|where|when|why|how|who)\b)"
)

_INTERJECTION = (
    r"(?:yes please|no thanks|no problem|no worries|oh no|of course|all right|alright|thank you"
    r"|sounds good|good idea|yes|yeah|yep|no|nope|ok|okay|sure|sorry|thanks|cheers|great|perfect"
    r"|fine|hi|hey|hello|oh|well|actually|maybe not)"
)
_LEAD = re.compile(
    rf"(?:{_INTERJECTION}, )*{_INTERJECTION}(?= (?:{OPENER}|(?:but|not|that|it|you)\b))", re.I
)
_UNBROKEN = re.compile(r"(?:thanks|cheers|well|fine|great|sure|sorry) (?:you|that|it)\b(?!')", re.I)
_WH = r"(?:what|where|when|why|who|whose|which|how)"
_INVERTED = (
    r"(?:(?:can|could|will|would|should|shall|did|do|are|were|have|won't|can't|don't|didn't|aren't)"
    r" (?:you|we|they)|(?:can|could|should|shall|may|am|do|did) i|(?:does|did|has|is) (?:he|she)"
    r"|(?:how|what) about)\b"
)
_QUESTION = re.compile(
    rf"(?!so \w+ \w+$)(?:(?:{_INTERJECTION}|so|and|but|then),? )*(?:"
    rf"{_INVERTED}|(?:is|are|was|were|has|does|did|isn't|shall) (?!not\b)\w"
    rf"|(?:can|could|will|would|should) (?!do\b|be\b|not\b|have\b)(?:{SUBJECT}|th\w+|some\w+|any\w+"
    r"|my|your|our|(?-i:[A-Z]))|have (?:the|any)\b.* \w+(?:ed|en)\b"
    rf"|{_WH}(?:'\w+|$| {AUXILIARY}\b| (?:happened|else|time|not|said|told|won|wants|needs)\b)"
    rf"|(?:what|which|whose|how)(?: (?!a\b|an\b|{SUBJECT}\b)\w+){{1,3}} {AUXILIARY}\b"
    r"|how (?:long|much|many|far|come)\b|which \w+$"
    r"|(?:any (?:news|update|chance)|want to|fancy a)\b)",
    re.I,
)
_LATER_QUESTION = re.compile(
    rf"(?<![,]) (?=(?:{_WH} (?:time )?)?{_INVERTED}|{_WH}'s (?:the|your)\b|is (?:that ok|there a))",
    re.I,
)
# After these, "can you" is not the start of a question: "if I can you can", "so do I".
_NO_BREAK = re.compile(
    rf"\b(?:i|you|he|she|we|they|so|neither|nor|to|not|{_WH}|{AUXILIARY})$", re.I
)

_SPELLED = {" ".join(cardinal(number)): number for number in range(1, 60)}
_HOURS = "|".join(list(_SPELLED)[:12])
_MINUTES = "|".join(words for words, n in reversed(_SPELLED.items()) if n > 9 and n % 5 == 0)
_SPELLED_TIME = re.compile(rf"\b({_HOURS}) ({_MINUTES})\b", re.I)
_TIME = re.compile(
    r"(?<!\d )(?<![\d:.,/$£€-])\b([01]?\d|2[0-3])([ .]?)([0-5]\d)"
    r"(?= ?[ap]m\b|\b)(?![%°]|[:.,/-]\d)",
    re.I,
)
_BEFORE_TIME = re.compile(
    r"(?:^|\b(?:at|by|until|till|before|after|around|about|from|for|make it|say) )$", re.I
)
_MEASURED = re.compile(
    rf" (?:\d|(?:{'|'.join(UNITS - {'am', 'pm'})})s?\b|of\b|each\b|hundred|thousand"
    r"|(?:\w+ ){1,2}(?:street|road|avenue|lane|drive|st|rd)\b)",
    re.I,
)
_CAPITALISED = re.compile(rf"\b(?:i|{'|'.join(DAYS | MONTHS)})\b")


def punctuated(dictation: str) -> str:
    text = dictation.lower() if dictation.isupper() and " " in dictation else dictation
    while (lead := _LEAD.match(text)) and not _UNBROKEN.match(text):
        text = f"{lead[0]},{text[lead.end() :]}"
        if text[lead.end() + 1 :].count(",") or not _LEAD.match(text):
            break
    asks = bool(_QUESTION.match(text))
    for later in () if asks else _LATER_QUESTION.finditer(text):
        if not _NO_BREAK.search(before := text[: later.start()]):
            joined = re.search(r"\b(?:and|but|or|then)$", before)
            text, asks = text if joined else f"{before},{text[later.start() :]}", True
            break
    return tidied(text) + ("?" if asks else ".")


def tidied(text: str) -> str:
    """With its capitals, and with 7:30 for "730", "7 30", "7.30" or "seven thirty"."""
    text = _TIME.sub(_clock, _SPELLED_TIME.sub(_spelled_clock, text))
    text = re.sub(r"\b[Oo]k\b", "OK", _CAPITALISED.sub(lambda word: word[0].capitalize(), text))
    return text[:1].upper() + text[1:]


def _spelled_clock(time: re.Match[str]) -> str:
    if _MEASURED.match(time.string, time.end()) or not _is_cued(time):
        return time[0]
    return f"{_SPELLED[time[1].lower()]}:{_SPELLED[time[2].lower()]}"


def _clock(time: re.Match[str]) -> str:
    """A number is left alone unless it is surely a time: "room 730", "for 150", "about 2.50"."""
    hour, gap, minutes = time.groups()
    after = time.string[time.end() :].lower()
    usual = minutes in ("15", "30", "45") and int(hour) <= 12
    firm = re.search(r"\b(?:at|by|until|till|before|after) $", time.string[: time.start()], re.I)
    if gap == " ":
        likely = usual or _is_cued(time)
    elif gap == ".":
        likely = bool(firm)
    else:
        likely = _is_cued(time) and (usual or bool(firm and int(hour) <= 12 and minutes[1] in "05"))
    if re.match(r" ?[ap]m\b", after) or (likely and not _MEASURED.match(after)):
        return f"{hour}:{minutes}"
    return time[0]


def _is_cued(time: re.Match[str]) -> bool:
    return bool(_BEFORE_TIME.search(time.string[: time.start()]))
