"""PDF: lines of type, put in reading order, without the page's furniture, under their headings."""

from collections.abc import Iterator
from pathlib import Path

from commute.apps.manual.readers.pdf.columns import in_reading_order
from commute.apps.manual.readers.pdf.document import bookmarks, opened, runs
from commute.apps.manual.readers.pdf.furniture import is_contents, without_running_heads
from commute.apps.manual.readers.pdf.headings import with_headings
from commute.apps.manual.readers.pdf.lines import Line
from commute.apps.manual.readers.pdf.paragraphs import joined
from commute.apps.manual.sections import Block

MAX_BYTES = 500 << 20
MAX_PAGES = 5000
_END_BYTES = 2048  # the marks that open and close a PDF are this near its ends


def is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_END_BYTES)
    return start.startswith(b"%PDF-") or (path.suffix.lower() == ".pdf" and b"%PDF-" in start)


def read(path: Path) -> Iterator[Block]:
    _check_file(path)
    with opened(path) as document:
        if len(document) > MAX_PAGES:
            raise ValueError(f"it has more than {MAX_PAGES:,} pages")
        pages, outline = runs(document), bookmarks(document)
    _check_text(pages)
    ordered = map(in_reading_order, without_running_heads(pages))
    lines = [line for page in ordered if not is_contents(page, len(pages)) for line in page]
    return joined(with_headings(lines, outline))


def _check_file(path: Path) -> None:
    if (size := path.stat().st_size) > MAX_BYTES:
        raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
    with path.open("rb") as file:
        file.seek(max(size - _END_BYTES, 0))
        if b"%%EOF" not in file.read():  # PDFium would give what it could find, in silence
            raise ValueError("it is cut off; download it again")


def _check_text(pages: list[list[Line]]) -> None:
    """A scanner may stamp every page with its name, and a scan may have a typeset cover."""
    texts = ["".join(line.text for line in page) for page in pages]
    worded = {text.translate(dict.fromkeys(b"0123456789")) for text in texts if len(text) > 30}
    if len(worded) < max(1, len(pages) / 10):
        raise ValueError(
            "it has no text, only scanned pictures of its pages. "
            "Run it through OCR, such as ocrmypdf, and add the result"
        )
    if sum(character.isalpha() for text in texts for character in text) < sum(map(len, texts)) / 5:
        raise ValueError("its fonts do not say which letters they draw. Run it through OCR")
