"""The parts of a title that people may leave unsaid: brackets, dashed tails and guests."""

import re
from typing import NamedTuple

FEATURING = r"(?:feat\b\.?|ft\b\.?|featuring\b)"

_MARK = re.compile(rf"[(\[（【)\]）】]| (?:[-–—] |(?=(?i:{FEATURING}) ?\w))")
_OPENING, _CLOSING = "([（【", ")]）】"


class Part(NamedTuple):
    written: str  # with its brackets, dash and spaces, so that the parts add up to the title
    aside: bool

    @property
    def text(self) -> str:
        return self.written.strip(_OPENING + _CLOSING + " -–—")


def parts(title: str) -> list[Part]:
    """Cut "Help! (Live) - 2009 Mix" into "Help! " and the asides "(Live)" and " - 2009 Mix"."""
    found: list[Part] = []
    start = depth = 0
    in_tail = False

    def cut(end: int, aside: bool) -> None:
        nonlocal start
        if end > start:
            found.append(Part(title[start:end], aside))
        start = end

    for mark in _MARK.finditer(title):
        if mark[0] in _OPENING:
            if not depth:
                cut(mark.start(), in_tail)
            depth += 1
        elif mark[0] in _CLOSING:
            if depth == 1:
                cut(mark.end(), True)
            depth = max(depth - 1, 0)
        elif not depth:
            cut(mark.start(), in_tail)
            in_tail = True
    cut(len(title), in_tail or depth > 0)
    return found


def has_asides(title: str) -> bool:
    return _MARK.search(title) is not None


def bare(title: str) -> str:
    """The title without its asides, unless it has nothing else."""
    if not has_asides(title):
        return title
    return " ".join("".join(p.written for p in parts(title) if not p.aside).split()) or title
