"""Who an artist credit names."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from commute.apps.music.names import fold_artist
from lm.spoken.decoration import FEATURING

_GUESTS = re.compile(rf"\s[(\[]?{FEATURING}\s*(?=\w)", re.IGNORECASE)
_JOINER = re.compile(r"(\s*[,/]\s*(?! ?[JS]r\b)|\s+(?:with|(?i:&|\+|and|x|vs\.?|y))\s+)")
_BACKING_BAND = re.compile(r"(?:the|his|her)\s", re.IGNORECASE)
_MOST_PIECES = 12


class Credit(NamedTuple):
    leads: tuple[str, ...]
    guests: tuple[str, ...]

    @property
    def lead(self) -> str:
        return self.leads[0] if self.leads else ""


@lru_cache(maxsize=1 << 16)
def parse_credit(credit: str) -> Credit:
    """Split only where no band's name would: at a semicolon or a "feat."."""
    leads, *guests = _GUESTS.split(credit)
    return Credit(_listed(leads), _listed(";".join(guest.rstrip(")]") for guest in guests)))


def partners(name: str, known: Container[str]) -> list[str]:
    """The `known` artists, folded, who share a credit such as "Philip Bailey & Phil Collins".

    "Earth, Wind & Fire" is written the same way, and a library may have a band called Earth. So
    a credit is shared only if each piece is a known artist, or one has a full name.
    """
    pieces = _JOINER.split(name)  # names at even places, with their joiners between
    if not 1 < len(pieces) < 2 * _MOST_PIECES:
        return []
    found, start, complete = [], 0, True
    while start < len(pieces):
        spans = ((end, "".join(pieces[start:end])) for end in range(len(pieces), start, -2))
        for end, span in spans:
            if span != name and fold_artist(span) in known:
                found.append(span)
                start = end + 1
                break
        else:
            start, complete = start + 2, False
    names = (*pieces[::2], *found)
    if complete or any(" " in piece and not _BACKING_BAND.match(piece) for piece in names):
        return [fold_artist(span) for span in found]
    return []


def _listed(names: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, names.split(";"))))
