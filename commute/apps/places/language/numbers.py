"""Numbers from the words that they are said in."""

import re

from lm.lattice import Words
from lm.spoken.numbers import cardinal

_VALUES = {cardinal(n)[0]: n for n in (*range(20), *range(20, 100, 10))} | {"oh": 0}
_SCALES = {"hundred": 100, "thousand": 1000}
_WORD = "(?:{})".format("|".join(sorted([*_VALUES, *_SCALES], key=len, reverse=True)))

NUMBER = rf"(?!oh\b){_WORD}(?:(?: point|(?<=hundred) and)? {_WORD})*\b"


def digits(words: Words | str) -> str:
    """As written: "two twenty one" and "two hundred and twenty one" are both "221"."""
    whole, _, fraction = (words if isinstance(words, str) else " ".join(words)).partition(" point ")
    groups: list[int] = []
    room = 0  # what may still be added to the last group
    for word in whole.split():
        if word in _SCALES:
            last, room = groups.pop() if groups else 1, _SCALES[word]
            groups.append(last - last % 1000 + last % 1000 * room)
        elif (value := _VALUES.get(word)) is not None:
            if 0 < value < room:
                groups[-1] += value
            else:
                groups.append(value)
            room = 10 if value >= 20 else 0
    return "".join(map(str, groups)) + (f".{digits(fraction)}" if fraction else "")


def is_number(text: str) -> bool:
    return bool(re.fullmatch(NUMBER, text))


def house_number(before: str) -> str:
    """That which the words before a street's name end in, if any: "12a"."""
    said = re.search(rf"\b({NUMBER})(?: (ay?|[b-d]))?$", before)
    return digits(said[1]) + (said[2] or "")[:1] if said else ""
