"""A passage of the manual in screenfuls, since nothing on the screen scrolls."""

import textwrap
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from commute.dialog.state import Place

# The smallest screen holds 10 lines of some 50 small letters. The rest is room for wide ones.
COLUMNS, LINES = 46, 9
CAPITAL = 1.45  # the width of one, against a small letter's
BANDS = 3  # in which a printed page is shown


def count(place: Place) -> int:
    return BANDS if place.pictured else len(of(place))


def of(place: Place) -> tuple[str, ...]:
    return split(place.result.choices[0].details.get("text", "") if place.result else "")


@lru_cache(1)
def split(text: str) -> tuple[str, ...]:
    """Paragraphs are separated by newlines, in the text and in each leaf."""
    lines = [
        (number, line)
        for number, paragraph in enumerate(text.splitlines())
        for line in textwrap.wrap(paragraph, _columns(paragraph), break_on_hyphens=False)
    ]
    return tuple(
        "\n".join(
            " ".join(line for _, line in paragraph)
            for _, paragraph in groupby(lines[start : start + LINES], itemgetter(0))
        )
        for start in range(0, len(lines) or 1, LINES)
    )


def _columns(paragraph: str) -> int:
    capitals = sum(map(str.isupper, paragraph)) / max(len(paragraph), 1)
    return int(COLUMNS / (1 + (CAPITAL - 1) * capitals))
