"""Values as tags and tables hold them."""

import os
import re

MAX_NAME_LENGTH = 500

_YEAR = re.compile(r"(?<![\d.,])([12])[,. ']?(\d{3})(?:\d{4})?(?!\d)|(?<=[.,])([12])(\d{3})(?!\d)")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f\ufeff\ud800-\udfff]")


def name(text: str) -> str:
    """On one line, and short enough to index."""
    text = text[:MAX_NAME_LENGTH]
    return " ".join((text if text.isprintable() else _CONTROLS.sub(" ", text)).split())


def file_name(text: str) -> str:
    """Text from part of a path, whose bytes may not be UTF-8."""
    return name(os.fsencode(text).decode(errors="replace"))


def year(date: str) -> int | None:
    """From "1999", "1999-12-31", "31-12-1999", "19991231" or "Dec 31, 1999"."""
    years = (int("".join(found)) for found in _YEAR.findall(date))
    return next((year for year in years if year < 2100), None)


def position(text: str) -> int:
    """From "3" or "3/12"; 0 when there is none."""
    found = re.match(r"\s*(\d{1,4})(?!\d)", text)
    return int(found[1]) if found else 0
