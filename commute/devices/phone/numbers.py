"""Telephone numbers as a phone takes them."""

import re
import unicodedata

from commute.model.errors import CommuteError

_AFTERWORD = re.compile(r"[,;]|\(\s*[A-Z]|(?<=[\d\s])(?:EXT(?:ENSION|N)?\.?|[XPW])\s*\d")
_FORMATTING = re.compile(r"[ ()./\-\u2010-\u2015\u200e\u200f\u202a-\u202e]")
_VANITY = re.compile(r"\+?1?8(\d)\1[0-9A-Z]{7,9}")  # 1-800-FLOWERS
_KEYPAD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")
_DIALLABLE = re.compile(r"\+?[0-9*#]{1,80}")


def diallable(number: str) -> str:
    """Without formatting, a pause or an extension: +44 (0)20 7946-0123 x4 is +442079460123."""
    number = unicodedata.normalize("NFKC", number).strip().upper().removeprefix("TEL:")
    number = _AFTERWORD.split(number)[0]
    if "+" in number:
        number = number.replace("(0)", "")
    number = "".join(str(unicodedata.decimal(c, c)) for c in _FORMATTING.sub("", number))
    if _VANITY.fullmatch(number):
        number = number.translate(_KEYPAD)
    if not _DIALLABLE.fullmatch(number):
        raise CommuteError("That is not a number that the phone can reach")
    return number
