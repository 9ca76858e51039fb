"""All that is asked of PDFium."""

import ctypes
import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from commute.apps.manual.readers.pdf.lines import Bookmark, Line
from commute.apps.manual.sections import MAX_CHARACTERS

WIDE_GAP = 0.9  # ems between two words, past which they may be in different columns
MAX_ASPECT = 3  # of a page's picture

_BROKEN = "\x02\ufffe"  # what PDFium makes of a hyphen at the end of a line
_WORD = re.compile(rf"[^\s{_BROKEN}]+[{_BROKEN}]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|bx|-bd", re.IGNORECASE)
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_pdfium_lock = threading.Lock()  # it is not safe from two threads, even on two documents


@contextmanager
def opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    try:
        with _pdfium_lock, path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise ValueError("it is encrypted; save a copy without the password") from error
        raise ValueError("it is damaged; download it again") from error


def draw(path: Path, number: int, height: int, png: Path) -> None:
    with opened(path) as document, closing(document[number - 1]) as page:
        scale = min(height / page.get_height(), MAX_ASPECT * height / page.get_width())
        with closing(page.render(scale * (1 - 1e-6))) as bitmap:  # it rounds sizes up
            bitmap.to_pil().save(png, "PNG", compress_level=1)


def bookmarks(document: pdfium.PdfDocument) -> list[Bookmark]:
    found = []
    for mark in document.get_toc():
        if (target := mark.get_dest()) and (index := target.get_index()) is not None:
            mode, view = target.get_view()
            place = {raw.PDFDEST_VIEW_XYZ: 1, raw.PDFDEST_VIEW_FITH: 0}.get(mode, len(view))
            height = view[place] or None if place < len(view) else None
            found.append(Bookmark(mark.get_title(), mark.level, index + 1, height))
    return found


def runs(document: pdfium.PdfDocument) -> list[list[Line]]:
    """Each page's unbroken runs of words, in the order in which they are drawn."""
    pages, length = [], 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            if (length := length + text.count_chars()) > MAX_CHARACTERS:
                raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters of text")
            pages.append(_Type(text, index + 1).runs())
    return pages


class _Type:
    def __init__(self, text: pdfium.PdfTextPage, page: int) -> None:
        self._text, self._page = text, page
        handle = text.raw
        codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(text.count_chars()))
        self._characters = "".join(chr(min(code, 0x10FFFF)) for code in codes)

    def runs(self) -> list[Line]:
        """Only those that lie as most do: the tabs on a page's edge are set sideways."""
        by_turn: defaultdict[int, list[list[tuple[int, Line]]]] = defaultdict(list)
        for match in _WORD.finditer(self._characters):
            turn, word = self._word(match)
            groups = by_turn[turn]
            if not groups or not _adjoins(groups[-1][-1][1], word):
                groups.append([])
            groups[-1].append((match.start(), word))
        most = max(by_turn.values(), key=lambda groups: sum(map(len, groups)), default=[])
        return [self._run(group) for group in most]

    def _word(self, match: re.Match[str]) -> tuple[int, Line]:
        """Its quarter turns, and where it is once the page is turned to read it."""
        handle, first = self._text.raw, match.start()
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        upright = (-1j) ** turn
        start = complex(x.value, y.value) * upright
        box = self._text.get_charbox(match.end() - 1)
        right = max((complex(*corner) * upright).real for corner in (box[:2], box[2:]))
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        text = match[0][:-1] + "-" if match[0][-1] in _BROKEN else match[0]
        return turn, Line(text, self._page, start.real, right, start.imag, max(size, 1), False)

    def _run(self, group: list[tuple[int, Line]]) -> Line:
        starts, words = zip(*group, strict=True)
        main = max(words, key=lambda word: len(word.text))
        bold = all(map(self._is_bold, {starts[words.index(main)], starts[-1]}))
        text = " ".join(word.text for word in words)
        size = round(2 * main.size) / 2
        return Line(text, self._page, words[0].left, words[-1].right, main.baseline, size, bold)

    def _is_bold(self, index: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._text.raw, index, name, len(name), None)
        return bool(_BOLD.search(name.value.rpartition(b"+")[2]))


def _adjoins(before: Line, word: Line) -> bool:
    return word.is_level_with(before) and abs(word.left - before.right) < WIDE_GAP * word.size
