"""How a whole name or sentence is read: its tokens in context, and the user's own forms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

from anyascii import anyascii

from lm.spoken.decoration import bare, parts
from lm.spoken.numbers import NUMERALS, Reading
from lm.spoken.tokens import MAX_READINGS, combine, distinct, read_token
from lm.textfile import read_text

MAX_FILE_BYTES = 1 << 20

_SIGNS = str.maketrans(
    {"÷": " divide ", "°": " degrees ", "∞": " infinity ", "—": " ", "…": " "}
    | dict.fromkeys("™®©℗¡¿", "")
)
_POUNDS_OR_EUROS = re.compile(r"([£€])(\d[\d,]*)")
_COUNTED = re.compile(r"\b((?i:part|pt|vol|volume|chapter|act|book|episode)\b\.? ?)([IVX]+)\b")
_NUMBER_SIGN = re.compile(r"\bno\. ?(?=\d)", re.IGNORECASE)
_LETTER_RUN = re.compile(r"(?<!\S)[a-z](?:\.? [a-z](?![^\s.,?!]))+", re.IGNORECASE)
_STREET = re.compile(r"(?<=\w )St\b\.?(?=$| [^A-Z])")
_FEATURING = re.compile(r"\b[Ff]eat\.(?= )")
_NEEDS_CONTEXT = re.compile(r"[IVX]\b|\d|\b[Aa]\b|St\b|eat\.")


class SpokenForms:
    """Readings by rule, after any in the user's file of `Written = spoken` lines.

    A file that is absent is taken as empty. One that cannot be read raises ValueError.
    """

    def __init__(self, user_file: Path | None = None) -> None:
        self._own: dict[tuple[str, ...], list[Reading]] = {}
        if user_file and user_file.exists():
            for written, spoken in _read_forms(user_file):
                self._own.setdefault(_lookup_key(_tokens(written)), []).append(spoken)
        self._longest_own = max(map(len, self._own), default=0)

    def readings(self, written: str) -> list[Reading]:
        """The ways to say a name, likeliest first. None is empty, though the list may be."""
        options = self._options(written)
        short = bare(written)
        if short == written and all(len(readings) == 1 for readings in options):
            found: Sequence[Reading] = [next(combine(options))]
        else:
            spellings = dict.fromkeys((short, _with_first_aside(written), written))
            each = [islice(combine(self._options(text)), MAX_READINGS) for text in spellings]
            found = distinct(reading for rank in zip_longest(*each) for reading in rank if reading)
        return [reading for reading in found if reading] or _name_symbols(written)

    def words(self, text: str) -> Reading:
        """The likeliest reading of all of a text."""
        return next(combine(self._options(text)))

    def _options(self, text: str) -> list[Sequence[Reading]]:
        tokens = _tokens(text)
        shouted = len(tokens) > 1 and text.isupper()
        options: list[Sequence[Reading]] = [read_token(token, shouted) for token in tokens]
        return list(self._with_own(_lookup_key(tokens), options)) if self._own else options

    def _with_own(
        self, keys: tuple[str, ...], options: list[Sequence[Reading]]
    ) -> Iterator[Sequence[Reading]]:
        at = 0
        while at < len(keys):
            ends = range(min(at + self._longest_own, len(keys)), at, -1)
            end = next((end for end in ends if keys[at:end] in self._own), at + 1)
            by_rule = islice(combine(options[at:end]), MAX_READINGS)
            yield distinct([*self._own.get(keys[at:end], ()), *by_rule])
            at = end


def _tokens(text: str) -> list[str]:
    """ASCII tokens, with whatever depends on a neighbour already written out."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_SIGNS)
        text = _POUNDS_OR_EUROS.sub(_with_currency, text)
        text = anyascii(text)
    if _NEEDS_CONTEXT.search(text):
        text = _COUNTED.sub(lambda m: f"{m[1]} {NUMERALS.get(m[2], m[2])}", text)
        text = _NUMBER_SIGN.sub("#", text)
        text = _FEATURING.sub("featuring", text)
        text = _STREET.sub("street", text)
        text = _LETTER_RUN.sub(_as_initials, text)
    return text.replace("`", "'").split()


def _with_currency(price: re.Match[str]) -> str:
    sign, amount = price.groups()
    return f"{amount} {'pound' if sign == '£' else 'euro'}{'s' * (amount != '1')}"


def _as_initials(run: re.Match[str]) -> str:
    """Join "m i a" into "m.i.a", but leave the words in "am I a fool"."""
    letters = re.findall(r"\w", run[0])
    return run[0] if set(run[0].lower()) <= set("ai. ") else ".".join(letters)


def _with_first_aside(title: str) -> str:
    """A subtitle comes before any other aside: "Sweet Dreams (Are Made of This) - Remastered"."""
    every = parts(title)
    first = next((part for part in every if part.aside), None)
    return "".join(part.written for part in every if not part.aside or part is first)


def _name_symbols(written: str) -> list[Reading]:
    """A name such as "?" can only be described."""
    names = " ".join(unicodedata.name(symbol, "") for symbol in dict.fromkeys(written.strip()))
    words = tuple(re.findall("[a-z]+", names.lower()))
    return [words] if words else []


def _lookup_key(tokens: list[str]) -> tuple[str, ...]:
    return tuple(token.lower().strip(".,!?:;\"'()[]") or token for token in tokens)


def _as_said(spoken: str) -> Reading:
    """The user's words stand as they are; only digits and signs are read by rule."""
    tokens = anyascii(spoken).lower().split()
    each = ((token,) if token.isalpha() else read_token(token, False)[0] for token in tokens)
    return tuple(word for words in each for word in words)


def _read_forms(path: Path) -> Iterator[tuple[str, Reading]]:
    try:
        lines = read_text(path, MAX_FILE_BYTES).splitlines()
    except (OSError, ValueError) as error:
        raise ValueError(f"Cannot read {path}: {error}.") from error
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or (line.startswith("#") and (line[1:2].isspace() or "=" not in line)):
            continue  # a comment, unlike "#1 Dads = number one dads"
        written, _, spoken = line.rpartition("=")
        readings = [_as_said(reading) for reading in spoken.split(",")]
        if not _tokens(written) or not any(readings):
            raise ValueError(f"{path}, line {number}: expected 'Written = spoken', not {line!r}.")
        yield from ((written, reading) for reading in readings if reading)
