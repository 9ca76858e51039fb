"""A section's sentences, and the one or two of them to say aloud."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from commute.apps.manual.sections import WARNING, Section

MAX_SENTENCE = 500  # characters; only a table or a listing runs on for longer
MAX_ANSWER = 320  # characters, unless the second sentence is a warning: about twenty seconds
WHOLE_WARNING = 3  # sentences; a longer one is a section in itself, and is quoted as one

_END = re.compile(r"(?<=[.!?])[\"'”’)]? (?=[\"'“‘(]?[A-Z0-9])")
_NOT_AN_END = re.compile(
    r"(?:^\d+|\b(?:e\.g|i\.e|approx|fig|no|nos|p|pp|vs|max|min|ref|[a-z]\.[a-z]))\.$", re.I
)
_WRAPPER = textwrap.TextWrapper(MAX_SENTENCE, break_on_hyphens=False)
_STEP = re.compile(r"(\d{1,2})[.)] ")
_PROHIBITS = re.compile(r"(never|do not|don't|always|otherwise|failure to|however|but)\b", re.I)
_REFERS_BACK = re.compile(r"(it|this|they|these|that|then|otherwise|if (it|they|so|not))\b", re.I)


@dataclass(frozen=True)
class Sentence:
    text: str
    paragraph: int
    warns: bool  # it is in a paragraph that is marked as a warning

    @property
    def step(self) -> int | None:
        """Its number, if it opens one of a procedure's steps."""
        numbered = _STEP.match(self.text)
        return int(numbered[1]) if numbered else None

    @property
    def is_slight(self) -> bool:
        """A scrap, or a pointer to another page."""
        return self.text.count(" ") < 3 or self.text.startswith(("See ", "Refer to "))


def sentences(section: Section) -> list[Sentence]:
    return [
        Sentence(text, number, bool(WARNING.match(paragraph.text)))
        for number, paragraph in enumerate(section.paragraphs)
        for text in _split(paragraph.text)
    ]


def answer(every: Sequence[Sentence], scores: Sequence[float]) -> Sequence[Sentence]:
    """The best and a neighbour, as they stand. A warning is quoted whole or not at all."""
    best = max(range(len(every)), key=scores.__getitem__)
    if warning := _warning(every, best):
        return warning
    here, following = every[best], every[best + 1 : best + 2]
    if following and (warning := _warning(every, best + 1)):
        return [here, *warning]
    if following and _PROHIBITS.match(following[0].text):
        return [here, *following]
    # A sentence mostly needs the next, unless it leans on the one before or that answers too.
    sides = [best + 1] * len(following)
    if best and not every[best - 1].warns:
        leans = _REFERS_BACK.match(here.text) or every[best - 1].text.endswith(":")
        if leans or not sides or scores[best - 1] > (scores[best] + scores[best + 1]) / 2:
            sides.insert(0, best - 1)
    for side in sides:
        if len(here.text) + len(every[side].text) <= MAX_ANSWER:
            return every[min(best, side) : max(best, side) + 1]
    return [here]


def _warning(every: Sequence[Sentence], number: int) -> Sequence[Sentence]:
    whole = [s for s in every if s.warns and s.paragraph == every[number].paragraph]
    return whole if len(whole) <= WHOLE_WARNING else []


def _split(paragraph: str) -> list[str]:
    found, start = [], 0
    for end in _END.finditer(paragraph):
        text = paragraph[start : end.end() - 1]
        if len(text) > MAX_SENTENCE or not (_NOT_AN_END.search(text) or WARNING.fullmatch(text)):
            found.append(text)
            start = end.end()
    return [
        part
        for text in (*found, paragraph[start:])
        for part in ([text] if len(text) <= MAX_SENTENCE else _WRAPPER.wrap(text))
    ]
