"""From lines back to the paragraphs that were broken into them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from wordfreq import zipf_frequency

from commute.apps.manual.readers.pdf.lines import Line
from commute.apps.manual.sections import WARNING, Block, Heading, Paragraph, is_label

PARAGRAPH_GAP = 1.2  # times the usual drop from line to line

_BULLET = re.compile(r"[•▪■●◦‣▶►–*\uf000-\uf8ff-]\s")
_STEP = re.compile(r"\d{1,2}[.)]\s")
_ENDED = re.compile(r"[.!?:][\"'”’)]?$")
_COMPOUND = re.compile(r"\b\w+-\w+")


def joined(items: Iterable[Line | Heading]) -> Iterator[Block]:
    items = list(items)
    lines = [item for item in items if isinstance(item, Line)]
    drops = Counter(round(line.drop_from(above), 1) for above, line in pairwise(lines))
    leading = max((d for d in drops if 0.9 < d < 2.5), key=drops.__getitem__, default=1.2)
    compounds = {word.lower() for line in lines for word in _COMPOUND.findall(line.text)}
    for _, group in groupby(items, type):
        stretch = list(group)
        yield from (item for item in stretch if isinstance(item, Heading))
        for paragraph in _paragraphs([i for i in stretch if isinstance(i, Line)], leading):
            yield Paragraph(_text(paragraph, compounds), paragraph[0].page)


def _paragraphs(lines: list[Line], leading: float) -> Iterator[list[Line]]:
    start = 0
    for number in range(1, len(lines)):
        above, line = lines[number - 1 : number + 1]
        neighbours = lines[max(number - 3, 0) : number + 2]
        margin = max(n.right for n in neighbours if abs(n.left - above.left) < 4 * above.size)
        if _breaks(above, line, leading, margin):
            yield lines[start:number]
            start = number
    if lines:
        yield lines[start:]


def _breaks(above: Line, line: Line, leading: float, margin: float) -> bool:
    drop, ended = line.drop_from(above), bool(_ENDED.search(above.text))
    if _BULLET.match(line.text) or is_label(above.text) or drop > PARAGRAPH_GAP * leading:
        return True
    if line.cells > 1 and (above.cells > 1 or line.left < above.left - line.size):  # a table's row
        return True
    if line.text[0].islower() and not ended:
        return False
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    return (
        bool(WARNING.match(line.text))
        or (ended and (drop <= 0 or bool(_STEP.match(line.text))))
        or above.size != line.size
        or above.right + 1.3 * first_word < margin  # it would have fitted on the line above
    )


def _text(lines: list[Line], compounds: set[str]) -> str:
    parts = []
    for above, line in pairwise(lines):
        broken, rest = re.search(r"(\w{1,40})[-\xad]$", above.text), re.match(r"\w+", line.text)
        if not broken or not rest or rest[0] in ("and", "or"):
            parts.append(above.text + " ")
        else:
            parts.append(above.text[: -1 if _is_one_word(broken[1], rest[0], compounds) else None])
    text = "".join(parts) + lines[-1].text
    return text[2:] if _BULLET.match(text) else text


def _is_one_word(start: str, rest: str, compounds: set[str]) -> bool:
    """As "pres-sure" is, and "rear-facing" and "12-volt" are not."""
    if not (start + rest).isalpha() or f"{start}-{rest}".lower() in compounds:
        return False
    rest_is_word = len(rest) > 3 and zipf_frequency(rest, "en") > 3.5
    return zipf_frequency(start + rest, "en") > 1.5 or not rest_is_word
