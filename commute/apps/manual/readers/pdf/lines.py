"""Type on a page. Lengths are in points, and heights rise from the foot of the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    cells: int = 1  # runs with wide gaps between them, as in a table's row

    @property
    def style(self) -> tuple[float, bool]:
        return self.size, self.bold

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) < max(self.size, other.size) / 2

    def drop_from(self, above: "Line") -> float:
        """In ems. Not above zero at the top of a new column or page."""
        return (above.baseline - self.baseline) / self.size if above.page == self.page else 0


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int
    page: int
    height: float | None


def body_style(lines: Iterable[Line]) -> tuple[float, bool]:
    lengths: Counter[tuple[float, bool]] = Counter()
    for line in lines:
        lengths[line.style] += len(line.text)
    return max(lengths, key=lengths.__getitem__, default=(0, False))
