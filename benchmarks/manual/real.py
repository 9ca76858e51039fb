"""Real PDFs: how they split, with and without their outlines, and how fast they answer."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
import typer

from benchmarks.measuring import assistant_for, print_table
from commute import Assistant
from commute.apps.manual.readers import read
from commute.apps.manual.readers.pdf.document import bookmarks, opened
from commute.apps.manual.sections import Section
from commute.apps.music import demo
from commute.model.context import Context
from commute.understand.request import Request


def main(pdfs: list[Path], catalogue: Path = demo.SONGS) -> None:
    """The time of a typed request for music is taken on `catalogue`."""
    print_table("PDF", {pdf.name: _measure(pdf) for pdf in pdfs})
    music = assistant_for(catalogue)
    index = music.music.finder.corpus.index
    titles = [index.document(n).title for n in range(0, len(index), len(index) // 100)]
    milliseconds = _median_ms(music.ask, [f"I'd like to hear {title[:60]}" for title in titles])
    print(f"\nA typed request for music takes {milliseconds:.1f} ms.")


def _measure(pdf: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        with opened(pdf) as document:
            marks, pages = bookmarks(document), len(document)
            bare = pdfium.PdfDocument.new()
            bare.import_pages(document)
            bare.save(Path(folder) / "bare.pdf")
        # An entry with others under it may have no text of its own.
        leaves = [
            a for a, b in zip(marks, [*marks[1:], marks[0]], strict=True) if b.level <= a.level
        ]

        def found(sections: list[Section]) -> float:
            starts = [(_letters(s.heading), s.paragraphs[0].page) for s in sections]
            return 100 * fmean(
                any(
                    0 <= page - leaf.page <= 1 and name.endswith(_letters(leaf.title))
                    for name, page in starts
                )
                for leaf in leaves
            )

        assistant = Assistant(Path(folder) / "home")
        demo.install(assistant.home)
        assistant.refresh()
        started = time.process_time()
        assistant.manual.shelf.add(pdf)
        assistant.refresh()
        seconds = time.process_time() - started
        sections = read(pdf)
        asked = [f"how do I use {section.heading}" for section in sections[::2]]
        return {
            "Pages": pages,
            "Sections": len(sections),
            "Outline's found, %": found(sections),
            "With it removed, %": found(read(Path(folder) / "bare.pdf")),
            "Adding, s": seconds,
            "A question, ms": _median_ms(assistant.ask, asked),
            "The manual's part, ms": _median_ms(
                lambda text: assistant.manual.interpret(Request.typed(text, Context()), []), asked
            ),
        }


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _median_ms(ask: Callable[[str], object], texts: list[str]) -> float:
    """Of processor time."""
    seconds = []
    for text in texts:
        started = time.process_time()
        ask(text)
        seconds.append(time.process_time() - started)
    return 1000 * median(seconds)


if __name__ == "__main__":
    typer.run(main)
