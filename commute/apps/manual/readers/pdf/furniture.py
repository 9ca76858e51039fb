"""What is on a page only to find one's way by: running heads, footers, contents and the index."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from commute.apps.manual.readers.pdf.lines import Line, body_style

OUTER_ROWS = 2  # at the head and at the foot
APART = 1.7  # ems from baseline to baseline
REPEATED = 0.45  # of a row's runs; the others may name each page's own section
LISTED = 0.5  # of a page's lines
MIN_ENTRIES = 5

_NUMBER = re.compile(r"\d+|^[ivxlc]+$")
_PAGE = re.compile(r"(?:\D\.|[ …]|\d-)(\d{1,4})$")
_LEADER = re.compile(r"(?:\. ?){4}|……")


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    body_size, _ = body_style(run for page in pages for run in page)
    rows: defaultdict[int, list[Line]] = defaultdict(list)
    for page in pages:
        for run in _at_edges(page, body_size):
            rows[round(run.baseline)].append(run)

    furniture = {
        run for row in rows.values() if _is_running(row, len(pages), body_size) for run in row
    }
    return [[run for run in page if run not in furniture] for page in pages]


def _at_edges(page: list[Line], body_size: float) -> Iterator[Line]:
    """Type of the text's own size must also stand apart from it, and be no sentence."""
    heights = sorted({round(run.baseline) for run in page})
    for inward in heights, heights[::-1]:
        outer = inward[:OUTER_ROWS]
        gaps = [abs(a - b) > APART * body_size for a, b in pairwise(inward[: OUTER_ROWS + 1])]
        for run in page:
            if (height := round(run.baseline)) in outer:
                apart = any(gaps[outer.index(height) :]) or len(heights) == 1
                if run.size != body_size or (apart and not run.text.endswith(".")):
                    yield run


def _is_running(row: list[Line], pages: int, body_size: float) -> bool:
    """It says the same, but for numbers, page after page; or it is small and hardly ever absent."""
    # Large type that differs in its number is a heading, such as "Step 2".
    sayings = [run.text if run.size > body_size else _NUMBER.sub("#", run.text) for run in row]
    places = defaultdict(set)
    for run, saying in zip(row, sayings, strict=True):
        places[saying].add(run.page)
    repeats = sum(len(places[saying]) > 1 for saying in sayings)
    present = len({run.page for run in row})
    if all(run.size < body_size for run in row) and present >= max(2, 2 * pages / 3):
        return True
    return present >= pages / 3 and repeats >= REPEATED * len(row)


def is_contents(lines: list[Line], pages: int) -> bool:
    """Most lines end in a page's number, after dots, or in the order of pages or the alphabet."""
    ends = ((line.text, _PAGE.search(line.text[-8:])) for line in lines)
    entries = [(text, int(end[1])) for text, end in ends if end and int(end[1]) <= pages]
    if len(entries) < max(MIN_ENTRIES, LISTED * len(lines)):
        return False
    dotted = sum(bool(_LEADER.search(text)) for text, _ in entries)
    by_page = sum(a <= b for (_, a), (_, b) in pairwise(entries))
    by_letter = sum(a[0].lower() <= b[0].lower() for (a, _), (b, _) in pairwise(entries))
    return dotted > len(entries) / 2 or max(by_page, by_letter) >= 0.9 * (len(entries) - 1)
