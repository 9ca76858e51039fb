"""Which lines are headings: those that the outline points at, or else those set as headings."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from commute.apps.manual.readers.pdf.lines import Bookmark, Line, body_style
from commute.apps.manual.sections import Heading, is_label

LARGER = 1.1  # than the text
MAX_LINES, MAX_WORDS = 3, 16
MAX_REPEATS = 8  # past which it is a label within sections, such as "Example"
COARSE = 3  # an outline that lists only one heading in so many has left the sections out
UNDER_OUTLINE = 100  # added to the levels of headings that it lacks

_CHAPTER = re.compile(r"(Chapter|Appendix|Part) [A-Z\d]{1,4}")
_TITLE = re.compile(r"[A-Z\d](\S* ){0,6}\S*[\w)]")
_NUMBERING = re.compile(r"(chapter|appendix|section|part)?[a-z]?\d*")


@dataclass(frozen=True)
class Placed:
    heading: Heading
    lines: range  # that it stands for; empty if it stands before one


def with_headings(lines: list[Line], outline: list[Bookmark]) -> Iterator[Line | Heading]:
    placed = [_place(mark, lines) for mark in outline]
    if len(by_type := list(_by_type(lines))) > COARSE * len(placed):
        taken = {number for mark in placed for number in mark.lines}
        placed += [found for found in by_type if taken.isdisjoint(found.lines)]
    starts = defaultdict(list)
    placed = placed or list(_by_spacing(lines)) or list(_by_page(lines))
    for found in placed:
        starts[found.lines.start].append(found.heading)
    taken = {number for found in placed for number in found.lines}
    for number, line in enumerate(lines):
        yield from starts[number]
        if number not in taken and not _CHAPTER.fullmatch(line.text):
            yield line


def _place(mark: Bookmark, lines: list[Line]) -> Placed:
    """At the lines that spell it. A link often points only at the page, or at the one before."""
    start, end, further = (
        bisect_left(lines, mark.page + step, key=lambda line: line.page) for step in range(3)
    )
    title, heading = _letters(mark.title), Heading(mark.title, mark.level)

    def spellings(numbers: range) -> Iterator[range]:
        for first in numbers:
            said = ""
            for last in range(first, min(first + MAX_LINES, len(lines))):
                said += _letters(lines[last].text)
                if _same_but_for_number(said, title):
                    yield range(first, last + 1)
                    break

    def rank(span: range) -> tuple[bool, tuple[float, bool], int]:
        line = lines[span.start]
        near = mark.height is not None and abs(line.baseline - mark.height) < 4 * line.size
        return near, line.style, -len(span)

    is_listed = start < end  # and not on a page of contents, which has been dropped
    for numbers in range(start, end), range(end, min(end + MAX_LINES * is_listed, further)):
        if spans := list(spellings(numbers)):
            return Placed(heading, max(spans, key=rank))
    below = (n for n in range(start, end) if not mark.height or lines[n].baseline <= mark.height)
    number = next(below, end)
    return Placed(heading if is_listed else Heading("Contents", mark.level), range(number, number))


def _by_type(lines: list[Line]) -> Iterator[Placed]:
    body = size, _ = body_style(lines)
    found = []
    for span in _settings(lines):
        first, text = lines[span.start], " ".join(lines[number].text for number in span)
        large = first.size >= LARGER * size and not is_label(lines[span.start - 1].text)
        bold = first.bold and first.style > body and text[-1] not in ".,:;!" and first.cells == 1
        short = len(span) <= MAX_LINES and len(text.split()) <= MAX_WORDS
        if (
            (large or (bold and text[0].isalnum() and not text[0].islower()))
            and short
            and len(_letters(text)) > 1
        ):
            found.append((span, text, first.style))
    repeats = Counter(text for _, text, _ in found)
    styles = sorted({style for *_, style in found}, reverse=True)
    for span, text, style in found:
        if repeats[text] <= MAX_REPEATS:
            yield Placed(Heading(text, UNDER_OUTLINE + styles.index(style)), span)


def _settings(lines: list[Line]) -> Iterator[range]:
    """Lines that follow each other closely in one style, to the end of a sentence."""
    start = 0
    for number in range(1, len(lines) + 1):
        line = lines[number] if number < len(lines) else None
        above = lines[number - 1]
        follows = line and line.style == above.style and 0 < line.drop_from(above) < 1.7
        if not follows or above.text.endswith((".", "!")):
            yield range(start, number)
            start = number


def _by_spacing(lines: list[Line]) -> Iterator[Placed]:
    """In a manual that is all in one type: a few words after a gap, with a sentence under them."""
    for number, (line, below) in enumerate(pairwise(lines)):
        after_gap = not number or not 0 < line.drop_from(lines[number - 1]) < 1.7
        if after_gap and _TITLE.fullmatch(line.text) and below.text[0].isupper():
            yield Placed(Heading(line.text, 0), range(number, number + 1))


def _by_page(lines: list[Line]) -> Iterator[Placed]:
    for page, numbers in groupby(range(len(lines)), lambda number: lines[number].page):
        first = next(numbers)
        yield Placed(Heading(f"Page {page}", 0), range(first, first))


def _same_but_for_number(*texts: str) -> bool:
    shorter, longer = sorted(texts, key=len)
    number = longer.removesuffix(shorter)
    return bool(shorter and longer.endswith(shorter) and _NUMBERING.fullmatch(number))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
