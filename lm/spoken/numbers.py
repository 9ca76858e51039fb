"""How digits and roman numerals are read. Every list has the likeliest reading first."""

import re
from functools import lru_cache

from num2words import num2words

Reading = tuple[str, ...]

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_CARDINAL = 12
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")

# Up to 39: past that, names such as "XL", "MC" and "MIX" far outnumber the numerals.
NUMERALS = {"X" * (n // 10) + _UNITS[n % 10]: n for n in range(1, 40)}


@lru_cache(maxsize=4096)
def cardinal(number: int, to: str = "cardinal") -> Reading:
    return tuple(word for word in re.findall("[a-z]+", num2words(number, to=to)) if word != "and")


def one_by_one(digits: str, zero: str = "oh") -> Reading:
    return tuple(zero if digit == "0" else _DIGITS[int(digit)] for digit in digits)


def whole(digits: str) -> list[Reading]:
    """Readings of "182", "1999", "007" or "10,000"."""
    grouped, digits = "," in digits, digits.replace(",", "")
    if len(digits) > _LONGEST_CARDINAL:
        return [one_by_one(digits)]
    number = int(digits)
    if len(digits) > 1 and digits.startswith("0"):
        return [one_by_one(digits), one_by_one(digits, "zero"), cardinal(number)]
    if number == 100 or number == 1000:
        return [cardinal(number), ("a", *cardinal(number)[1:]), cardinal(number)[1:]]
    if number < 100 or grouped or number % 1000 == 0:
        return [cardinal(number)]
    if number > 9999:
        return [one_by_one(digits), cardinal(number)]
    if number > 2000 and number % 1000 < 10:
        return [cardinal(number), _with_and(number), _in_pairs(number)]
    return [_in_pairs(number), cardinal(number), one_by_one(digits), _with_and(number)]


def ordinal(digits: str) -> list[Reading]:
    if len(digits) > _LONGEST_CARDINAL:
        return whole(digits)
    return [cardinal(int(digits), "ordinal")]


def decimal(written: str) -> list[Reading]:
    units, fraction = written.split(".")
    before, after = whole(units)[0], one_by_one(fraction)
    return [(*before, "point", *after), (*before, *whole(fraction)[0])]


def clock(written: str) -> list[Reading]:
    """Readings of "7:00", or of "7.30", which may be a decimal too."""
    hours, minutes = int(written[:-3]), int(written[-2:])
    times = [_in_pairs(100 * hours + minutes)]
    if not minutes:
        times = [cardinal(hours), (*cardinal(hours), "o'clock"), *times]
    return times + (decimal(written) if "." in written else [])


def plural(digits: str) -> list[Reading]:
    """Readings of "80s", "1980s" or "52s"."""
    if digits == "00":
        return [("two", "thousands"), ("noughties",)]
    *start, last = whole(digits)[0]
    last = last[:-1] + "ies" if last.endswith("y") else last + ("es" if last == "six" else "s")
    if re.fullmatch("19[2-9]0", digits):
        return [(*start, last), (last,)]
    return [(*start, last), ("noughties",)] if digits == "2000" else [(*start, last)]


def _in_pairs(number: int) -> Reading:
    """As years and house numbers are read: "nineteen oh five", "one eighty two"."""
    hundreds, rest = divmod(number, 100)
    if not rest:
        return (*cardinal(hundreds), "hundred")
    return (*cardinal(hundreds), *(("oh",) if rest < 10 else ()), *cardinal(rest))


def _with_and(number: int) -> Reading:
    rest = number % 100
    return (*cardinal(number - rest), "and", *cardinal(rest)) if rest else cardinal(number)
