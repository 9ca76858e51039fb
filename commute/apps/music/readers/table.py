"""CSV and TSV as spreadsheets and exporters save them: finding the header and the cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

_SEPARATORS = "\t,;|"
_ROWS_ABOVE_HEADER = 20
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')


class Table:
    """`columns` gives the headings that each field may have, in order of preference.

    A heading is compared by its letters alone. The first field must be present.
    """

    def __init__(self, text: str, columns: Mapping[str, Sequence[str]]) -> None:
        self._text = text
        self.problems: list[str] = []
        headers = (
            (separator, line, len(cells), _places(cells, columns))
            for separator in _SEPARATORS
            for line, cells in enumerate(_top_rows(text, separator), 1)
        )
        required = next(iter(columns))
        found = [header for header in headers if required in header[3]]
        if not found:
            raise ValueError(f"it has no header row with a column named '{required}'")
        best = max(found, key=lambda header: (len(header[3]), header[2]))
        self._separator, self._header_line, self._width, self.places = best

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and fields."""
        # Many programs write TSV with no quoting. There, a quote is part of a name.
        stray_quotes = self._separator == "\t" and '"' in _QUOTED_CELL.sub("", self._text)
        lines = io.StringIO(self._text, newline=None)
        *_, header = islice(lines, self._header_line)
        reader = csv.reader(
            lines,
            delimiter=self._separator,
            quoting=csv.QUOTE_NONE if stray_quotes else csv.QUOTE_MINIMAL,
            skipinitialspace=True,
            strict=True,  # or one open quote would swallow the rows after it
        )
        headings = next(_top_rows(header, self._separator))
        line = self._header_line + 1
        try:
            for cells in reader:
                if "".join(cells[self._width :]).strip():
                    self.problems.append(f"line {line} has more cells than the header: skipped")
                elif len(cells) == 1 and self._width > 2 and cells[0].strip():
                    self.problems.append(f"line {line} has only one cell: skipped")
                elif "".join(cells).strip() and cells != headings:
                    cells += [""] * (self._width - len(cells))
                    yield line, {field: cells[at] for field, at in self.places.items()}
                line = self._header_line + reader.line_num + 1
        except csv.Error as error:
            raise ValueError(f"line {line} has a misplaced quote or a huge cell") from error


def _top_rows(text: str, separator: str) -> Iterator[list[str]]:
    for line in islice(io.StringIO(text[: 1 << 16], newline=None), _ROWS_ABOVE_HEADER + 1):
        yield next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _places(cells: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    headings = [re.sub("[^a-z]", "", cell.lower()) for cell in cells]
    return {
        field: headings.index(name)
        for field, names in columns.items()
        for name in reversed(names)
        if name in headings
    }
