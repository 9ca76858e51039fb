"""Other ways to say one word of a name: shortened, as a relation, or as its language has it."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from commute.apps.calls.card import folded

if TYPE_CHECKING:
    from nicknames import NickNamer

TABLES = Path(__file__).with_name("names.toml")


@cache
def short_forms(given: str) -> dict[str, bool]:
    """Of a folded name, and the names that it is short for; each with whether it is a usual one.

    The package was compiled for genealogy, and so also has Bill for Robert and Polly for Mary.
    """
    listed = {name: forms.split() for name, forms in _tables()["short"].items()}
    usual = {*listed.get(given, ()), *(name for name, forms in listed.items() if given in forms)}
    known = _nicknames().nicknames_of(given) | _nicknames().canonicals_of(given)
    return {form: form in usual or _is_clipped(form, given) for form in sorted(known | usual)}


def is_given_name(word: str) -> bool:
    return bool(_nicknames().nicknames_of(word) or _nicknames().canonicals_of(word))


def relation(words: str) -> list[str]:
    """Every word for the relation that these name, as "My Mum" does; or none."""
    return _relations().get(folded(words).removeprefix("my ").removeprefix("the "), [])


@cache
def respellings(word: str) -> list[str]:
    """Spellings that English rules read as a name from another language is said."""
    if listed := _tables()["said"].get(folded(word)):
        return [spelling.capitalize() for spelling in listed.split()]
    spellings = []
    for language in _tables()["languages"]:
        if re.search(language["sign"], spelling := word.lower()):
            for letters, sound in language["letters"].items():
                spelling = re.sub(letters, sound, spelling)
            spellings.append(spelling.capitalize())
    return [spelling for spelling in spellings if folded(spelling) != folded(word)]


def _is_clipped(form: str, given: str) -> bool:
    """As Dave is from David, and Drew from Andrew. But an Anna is seldom a Hannah in full."""
    short, full = sorted((form, given), key=len)
    stem = re.sub(r"(?<=..)(ie|ey|y|e)$", "", short)
    stem = re.sub(r"(.)\1$|(c)k$", r"\1\2", stem)
    return full.startswith(stem) or (len(form) > 2 and form in given)


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(TABLES.read_text("utf-8"))


@cache
def _relations() -> dict[str, list[str]]:
    return {word: words for words in map(str.split, _tables()["relations"]) for word in words}


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
