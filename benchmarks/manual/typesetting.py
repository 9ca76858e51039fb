"""Sets sections as a PDF in the manner of a car's handbook. Run alone, it makes the demo's."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from fpdf import FPDF

from commute.apps.manual import demo
from commute.apps.manual.readers import read
from commute.apps.manual.sections import Section

PIPIT = Path(__file__).with_name("pipit.md")
WIDTH, HEIGHT, MARGIN, GUTTER, LEADING = 560, 400, 44, 18, 12  # points

Row = tuple[str, int, str]  # its text, size and style


def typeset(
    sections: Sequence[Section],
    path: Path,
    columns: int = 2,
    outline: bool = True,
    across: bool = False,
) -> list[int]:
    """Returns the page on which each section's text starts.

    With `across`, rows are drawn across the columns, as some programs draw them.
    """
    pdf = FPDF(unit="pt", format=(WIDTH, HEIGHT))
    pdf.set_creation_date(datetime(2027, 1, 1, tzinfo=UTC))
    width = (WIDTH - 2 * MARGIN + GUTTER) / columns
    depth = (HEIGHT - 2 * MARGIN) // LEADING
    rows, starts = _rows(pdf, sections, width - GUTTER, depth)
    for first in range(0, len(rows), columns * depth):
        pdf.add_page()
        pdf.set_font("helvetica", "I", 8)
        pdf.text(MARGIN, 26, sections[sum(start <= first for start in starts[1:])].chapter)
        pdf.text(WIDTH - 2 * MARGIN, HEIGHT - 20, f"Page {pdf.page}")
        places = [divmod(n, depth) for n in range(min(columns * depth, len(rows) - first))]
        for column, line in sorted(places, key=lambda place: place[::-1]) if across else places:
            text, size, style = rows[first + column * depth + line]
            pdf.set_font("helvetica", style, size)
            pdf.text(MARGIN + column * width, MARGIN + (line + 1) * LEADING, text)
        for section, start in zip(sections, starts, strict=True):
            if outline and first <= start < first + columns * depth:
                pdf.start_section(section.heading)
    pdf.output(path)
    return [1 + start // (columns * depth) for start in starts]


def _rows(
    pdf: FPDF, sections: Sequence[Section], width: float, depth: int
) -> tuple[list[Row], list[int]]:
    rows: list[Row] = []
    starts, blank = [], ("", 9, "")
    for section in sections:
        heading = _wrapped(pdf, section.heading, 11, "B", width)
        if (left := -len(rows) % depth) < len(heading) + 2:
            rows += [blank] * left
        starts.append(len(rows))
        rows += heading
        for paragraph in section.paragraphs:
            rows += [*_wrapped(pdf, paragraph.text, 9, "", width), blank]
    return rows, starts


def _wrapped(pdf: FPDF, text: str, size: int, style: str, width: float) -> list[Row]:
    """Words are broken at their hyphens, and before a few common endings."""
    pdf.set_font("helvetica", style, size)
    lines = [""]
    for word in text.split():
        parts = re.fullmatch(r"(\w+-|[a-z]{4,}(?=tion|ment|sure))(\w.*)", word)
        start = parts and not style and f"{parts[1].rstrip('-')}-"
        if pdf.get_string_width(f"{lines[-1]} {word}") <= width:
            lines[-1] = f"{lines[-1]} {word}".strip()
        elif start and pdf.get_string_width(f"{lines[-1]} {start}") <= width:
            lines[-1:] = f"{lines[-1]} {start}", parts[2]
        else:
            lines.append(word)
    return [(line, size, style) for line in lines]


if __name__ == "__main__":
    typeset(read(PIPIT), demo.MANUAL)
