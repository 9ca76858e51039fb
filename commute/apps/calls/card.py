"""What an address book says about one person."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from anyascii import anyascii

from commute.model.result import Choice

SILENT = ("fax", "pager")  # nobody answers these
LOCAL_DIGITS = 7  # fewer than this do not tell one line from another


@dataclass(frozen=True)
class Number:
    written: str
    labels: tuple[str, ...] = ()  # "mobile", "home", "work" or the user's own; the main one first
    preferred: bool = False

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else "other"


@dataclass(frozen=True)
class Card:
    name: str  # as it is shown
    given: str = ""
    family: str = ""
    title: str = ""
    sounds: tuple[str, str] = ("", "")  # how the given and the family name are said
    nicknames: tuple[str, ...] = ()
    company: str = ""
    job: str = ""
    numbers: tuple[Number, ...] = ()
    relatives: tuple[tuple[str, str], ...] = ()  # ("spouse", "Jenny") is this person's spouse
    emails: tuple[str, ...] = ()
    uid: str = ""
    is_driver: bool = False


@dataclass(frozen=True)
class Contact:
    key: str
    card: Card

    @cached_property
    def numbers(self) -> list[Number]:
        """Those that can be called, in the order to try them."""
        voiced = (number for number in self.card.numbers if number.label not in SILENT)
        return sorted(voiced, key=lambda number: (not number.preferred, number.label != "mobile"))

    def choice(self, number: Number | None = None, label: str = "") -> Choice:
        """On the usual number, unless another is given."""
        number = number or self.numbers[0]
        details = {"number": number.written, "label": label or number.label}
        return Choice(self.key, "contact", self.card.name, details=details)


def number_choice(number: str) -> Choice:
    digits = re.sub(r"[^\d+*#]", "", number)
    return Choice(f"number:{digits}", "number", digits, details={"number": digits})


def folded(name: str) -> str:
    """The same for spellings that differ in case, accents or punctuation."""
    return " ".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))


@lru_cache(maxsize=4096)
def ending(number: str) -> str:
    """The same for every way of writing one line's number, and seldom for two lines."""
    return re.sub(r"\D", "", re.split(r"(?i)[;,x]|ext", number)[0])[-LOCAL_DIGITS:]


def same_line(one: str, other: str) -> bool:
    """Whether two numbers are one, written with or without its country and area codes."""
    if one == other or ending(one) != ending(other):
        return one == other
    from phonenumbers import MatchType, is_number_match

    international = (re.sub(r"^\W*(00|011)", "+", number) for number in (one, other))
    return is_number_match(*international) >= MatchType.SHORT_NSN_MATCH
