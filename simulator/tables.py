"""Tables of numbers as simulators, eye trackers and spreadsheets save them."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from commute.apps.music.readers.table import Table
from commute.model.errors import CommuteError
from lm.textfile import read_text

Array = NDArray[np.float64]

MAX_BYTES = 256 << 20

_MISSING = {"", "-", "--", ".", "?", "na", "n/a", "#n/a", "null", "none"}
_GROUPED = re.compile(
    r"-?[1-9]\d{0,2}(?P<by>[., '\xa0\u202f])\d{3}((?P=by)\d{3})*(?!(?P=by))[.,]\d+"
)
_LAST_MARK = re.compile(r"[.,](?=[^.,]*$)")
_THREE_DIGITS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Sheet:
    path: Path
    lines: list[int]  # where each row is in the file
    cells: Mapping[str, list[str]]  # by column

    def numbers(self, column: str) -> Array:
        """A missing value is NaN."""
        cells = self.cells[column]
        try:
            values = np.array(cells, np.float64)
        except ValueError:
            marks = Counter(found[0] for cell in cells if (found := _LAST_MARK.search(cell)))
            point = max(".,", key=marks.__getitem__)
            values = np.array([self._number(column, row, point) for row in range(len(cells))])
        return np.where(np.isfinite(values), values, math.nan)

    def problem(self, text: str) -> CommuteError:
        return _problem(self.path, text)

    def _number(self, column: str, row: int, point: str) -> float:
        cell = self.cells[column][row].strip().replace("−", "-")
        if cell.lower() in _MISSING:
            return math.nan
        grouped = _GROUPED.fullmatch(cell)
        verdict = "not a number"
        if _THREE_DIGITS.fullmatch(cell) and point not in cell:
            verdict = "which may be thousands or a decimal; use one decimal mark throughout"
        else:
            with suppress(ValueError):
                return float(cell.replace(grouped["by"] if grouped else "_", "").replace(",", "."))
        raise self.problem(f"line {self.lines[row]}: {column} is {cell[:40]!r}, {verdict}")


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Sheet:
    """Headings are compared by their letters alone. The first column is a number, and lines of
    words before its first value or after its last, such as units or totals, are left out."""
    try:
        table = _table(read_text(path, MAX_BYTES), [*required, *optional])
        if missing := [name for name in required if name not in table.places]:
            raise ValueError(f"it has no column named {' or '.join(missing)}")
        lines: list[int] = []
        cells: dict[str, list[str]] = {name: [] for name in table.places}
        for line, row in table.rows():
            lines.append(line)
            for name, cell in row.items():
                cells[name].append(cell)
    except OSError as error:
        raise _problem(path, str(error.strerror).lower()) from error
    except ValueError as error:
        raise _problem(path, str(error)) from error
    if wide := next((text for text in table.problems if "more cells" in text), ""):
        hint = "with decimal commas, separate the cells by semicolons or tabs"
        raise _problem(path, f"{wide.removesuffix(': skipped')}; {hint}")
    numeric = [row for row, cell in enumerate(cells[required[0]]) if re.match(r"\W*\d", cell)]
    if not numeric:
        raise _problem(path, f"it has no numbers under {required[0]}")
    body = slice(numeric[0], numeric[-1] + 1)
    return Sheet(path, lines[body], {name: column[body] for name, column in cells.items()})


def _table(text: str, names: Sequence[str]) -> Table:
    columns = {name: [re.sub("[^a-z]", "", name)] for name in names}
    try:
        return Table(text, columns)
    except ValueError:  # its columns may be lined up with spaces
        return Table(re.sub(" +", "\t", re.sub("(?m)^[# ]+", "", text)), columns)


def _problem(path: Path, text: str) -> CommuteError:
    return CommuteError(f"Cannot use {path}: {text}.")
