"""A manual as every reader gives it, a run of headings and paragraphs, and as its sections."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

MAX_CHARACTERS = 8_000_000  # of a manual's text; a car's has about a million
MAX_HEADING = 200

WARNING = re.compile(r"\W*(warning|caution|danger|important|attention)s?\s*(?:[:!.–—-]|$)", re.I)
_LABEL = re.compile(r"\W*(warning|caution|danger|important|attention|note|notice|tip)s?\W*", re.I)
_SIGNPOST = re.compile(r"(table of )?contents|((alphabetical|general|subject) )?index", re.I)
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ud800-\uf8ff\ufeff\ufffd-\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int  # a lower one is over a higher


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None  # of a PDF, counted from one


Block = Heading | Paragraph


@dataclass(frozen=True)
class Section:
    heading: str
    chapter: str  # the heading over it
    paragraphs: tuple[Paragraph, ...]


def split(blocks: Iterable[Block]) -> list[Section]:
    """Leaves out the contents, the index, headings with no text, and all before the first."""
    found: list[tuple[str, str, list[Paragraph]]] = []
    trail: list[Heading] = []
    for block in _labelled(_tidied(blocks)):
        if isinstance(block, Heading):
            trail = [over for over in trail if over.level < block.level]
            found.append(
                (block.text[:MAX_HEADING], trail[-1].text[:MAX_HEADING] if trail else "", [])
            )
            trail.append(block)
        elif found:
            found[-1][2].append(block)
    return [
        Section(heading, chapter, tuple(paragraphs))
        for heading, chapter, paragraphs in found
        if paragraphs and not _SIGNPOST.fullmatch(heading)
    ]


def is_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text))


def _tidied(blocks: Iterable[Block]) -> Iterator[Block]:
    length = 0
    for block in blocks:
        text = _LIGATURE.sub(lambda m: unicodedata.normalize("NFKC", m[0]), block.text)
        text = " ".join(_UNSEEN.sub("", text).split())
        if (length := length + len(text)) > MAX_CHARACTERS:
            raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters of text")
        if any(map(str.isalnum, text)):
            yield replace(block, text=unicodedata.normalize("NFC", text))


def _labelled(blocks: Iterable[Block]) -> Iterator[Block]:
    """A lone "WARNING" starts no section, however it is set: it joins the words that it is over."""
    label = ""
    for block in blocks:
        if is_label(block.text) and not (isinstance(block, Heading) and block.text.endswith("s")):
            label = block.text + (": " if block.text[-1].isalpha() else " ")
        else:
            yield block if isinstance(block, Heading) else replace(block, text=label + block.text)
            label = ""
