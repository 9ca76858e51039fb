"""Spoken references to places, and the grammar of those that are not names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from commute.apps.places.categories import EATING, categories
from commute.apps.places.language.numbers import NUMBER, digits
from lm.lattice import Words

Form = Literal[
    "name", "kind", "home", "work", "car", "here", "this", "these", "street", "area", "route",
]  # fmt: skip
LONGEST = 7  # words


@dataclass(frozen=True)
class Reference:
    form: Form
    start: int  # of its words in the request
    end: int
    kind: str = ""  # of place, as in "these three cafés"
    number: int | None = 1  # None is several
    nearest: bool = False
    definite: bool = False  # "the station", and not "a station"


_ANYWHERE = "one|place|spot|point|location|address|building|business|destination|venue|site|stop"
_FIXED: dict[Form, str] = {
    "home": "(?:my )?home(?: address)?|my house|my place",
    "work": "(?:my )?work(?: address)?|(?:my|the) office|my workplace",
    "car": "my (?:current |present )?(?:location|position)|where (?:i am|we are)",
    "here": "(?:over |right |down |up )?here",
    "this": f"(?:over |down |up )?there|(?:this|that)(?: other)?(?: (?:{_ANYWHERE}))?(?: here)?",
    "street": "(?:this|that) (?:street|road|avenue|lane|highway|stretch)",
    "area": "(?:this|that|the circled) (?:area|circle|part|bit|region|zone|neighbou?rhood)",
    "route": "(?:this|that) (?:route|way|path|trip|journey|drive)",
}
_SEVERAL = re.compile(
    rf"(?:(?:all|each|(?P<both>both))(?: of)? )?(?:these|those)"
    rf"(?: (?P<number>{NUMBER}|too|to(?= |$)|for(?= |$)))?(?: (?P<noun>.+))?"
)
_ONE = re.compile("(?:this|that) (?P<noun>.+)")
_KIND = re.compile(
    r"(?:(?P<article>an?|the|any|some) )?"
    r"(?:(?P<nearest>nearest|closest)|nearby|local|good|decent|cheap|nice)? ?(?P<noun>.+)"
)
_EATING = re.compile(r"(?:somewhere|anywhere|something|some ?place) \w+ to eat")
# The words in brackets look like a reference, and are none.
_IDIOMS = re.compile(
    r"\b(?:(?:is|are|was|will) (there) (?!from|to|open)\w+"
    r"|(there) (?:is|are)|(work) (?:out|at)|(that) (?:is|are|takes|goes|go|run|runs|stop|passes)"
    r"|(this) (?:morning|afternoon|evening|weekend)|(?:to|i|we) (park)|does the (bus stop)"
    r"|(?:much|is|on|in|of) (petrol|gas|fuel|diesel)|(petrol|gas|fuel|diesel) (?:money|bill|costs?)"
    r"|(parking) (?:fee|charge|cost)s?|(?:for|much is) (parking)|(store) (?:hours|this|that)"
    r"|(?:after|before) (that) (?:to|go|on)"
    r"|(that) (?:i|we|you)|(?:buses|trains) (there) are|(bank) holidays?)\b"
)


def references(words: Words) -> Iterator[Reference]:
    """Every stretch of the words that could be one. They may overlap."""
    text = " ".join(words)
    idioms = {
        (first := text.count(" ", 0, match.start(group)), first + len(match[group].split()))
        for match in _IDIOMS.finditer(text)
        for group in [match.lastindex or 0]
    }
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            if any(end == last and start >= first - 1 for first, last in idioms):
                continue
            if reference := _read(" ".join(words[start:end]), start, end):
                yield reference


def _read(text: str, start: int, end: int) -> Reference | None:
    if fixed := _fixed().fullmatch(text):
        return Reference(next(form for form in _FIXED if fixed[form]), start, end)
    if _EATING.fullmatch(text):
        return Reference("kind", start, end, EATING)
    singular, plural = categories().singular, categories().plural
    if (one := _ONE.fullmatch(text)) and one["noun"] in singular:
        return Reference("this", start, end, singular[one["noun"]])
    if several := _SEVERAL.fullmatch(text):
        noun, said = several["noun"], several["number"] or "two" * bool(several["both"])
        if noun and noun not in plural and not re.fullmatch(f"(?:{_ANYWHERE})e?s|here", noun):
            return None
        count = digits({"too": "two", "to": "two", "for": "four"}.get(said, said))
        number = int(count) if count.isdigit() and int(count) else None
        return Reference("these", start, end, plural.get(noun, ""), number)
    asked = _KIND.fullmatch(text)
    if asked and (kind := singular.get(asked["noun"]) or plural.get(asked["noun"])):
        definite = asked["article"] == "the" and asked["noun"] in singular
        return Reference("kind", start, end, kind, 1, bool(asked["nearest"]), definite)
    return None


@cache
def _fixed() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{form}>{pattern})" for form, pattern in _FIXED.items()))
