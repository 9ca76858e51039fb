"""Telephone numbers as a phone takes them."""

import re
import unicodedata

from commute.model.errors import CommuteError

_EXTENSION = re.compile(r"[,;]|(?<=[\d\s])(?:ext\.?|x|p|w)\s*\d", re.IGNORECASE)
_KEYPAD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")
_DIALLABLE = re.compile(r"\+?[0-9*#]{1,80}")


def diallable(number: str) -> str:
    """ "+44 (0)20 7946-0123 ext. 4" is "+442079460123". A pause or an extension is left off."""
    number = unicodedata.normalize("NFKC", number).removeprefix("tel:")
    number = _EXTENSION.split(number)[0].upper()
    if "+" in number:
        number = number.replace("(0)", "")
    number = "".join(c for c in number if c.isalnum() or c in "+*#@")
    if re.match(r"\+?\d{3}", number):  # 1-800-FLOWERS, but not a sender called "O2"
        number = number.translate(_KEYPAD)
    if not _DIALLABLE.fullmatch(number):
        raise CommuteError("That is not a number that the phone can reach")
    return number
