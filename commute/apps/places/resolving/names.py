"""Finds the names on the map that some words of a request may be."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.records import name_key
from commute.apps.places.categories import categories
from commute.apps.places.language.parser import words_of
from commute.model.result import Choice, Meaning
from commute.speech.recogniser import Hearing, Hypothesis
from commute.store.home import Home
from commute.understand.finder import Finder
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment
from lm.lattice import Words
from lm.spoken import SpokenForms

Labels = dict[str, float]  # of the atlas. What they leave short of one is "none of these".

# The finder's odds suit a name that may not be meant as one. Here the words around it have said so.
SPOKEN_ODDS, TYPED_ODDS = 8.0, 2.0
KINDS_SHARE = 0.2


class Names:
    """One document for each name, however many branches have it, and one for each kind of place."""

    phrasings = Path(__file__).with_name("phrasings.toml")

    def __init__(self, home: Home, atlas: Atlas) -> None:
        self._atlas = atlas
        self.revision = atlas.folder.name
        self.finder = Finder("places", [self], home)

    def documents(self) -> Iterator[Document]:
        names = [(*name, math.sqrt(demand)) for *name, demand in self._atlas.names() if demand]
        total = sum(demand for *_, demand in names)
        for label, name, category, demand in names:
            fields = {"name": [name], "category": [category]}
            yield Document(label, "place", name, fields, math.log(demand / total))
        called: dict[str, list[str]] = {}
        for name, kind in categories().singular.items():
            called.setdefault(kind, []).append(name)
        prior = math.log(KINDS_SHARE / len(called))
        for kind, some in called.items():
            yield Document(f"={kind}", "kind", kind, {"name": some}, prior)

    def habits(self) -> Mapping[str, float]:
        return {}

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        return Meaning("place", Choice(document.key, "place", document.title))

    def find(self, request: Request, words: Words, start: int, end: int) -> tuple[Labels, Meaning]:
        """For a stretch of the request's words; with the best match, whose scores explain it.

        A name that was heard just as it is written needs no search, and no second listening.
        """
        if self._atlas.known([key := name_key(words[start:end])]):
            return {key: 1.0}, Meaning("place")
        spoken = self.finder.corpus.spoken
        excerpt = request.hearing and _Excerpt(request.hearing, spoken, words, start, end)
        hypotheses = excerpt.hypotheses if excerpt else [(" ".join(words[start:end]), 0.0)]
        found = self.finder(replace(request, hypotheses=hypotheses, hearing=excerpt)).meanings
        total = sum(meaning.probability for meaning in found)
        odds = SPOKEN_ODDS if excerpt else TYPED_ODDS
        scale = odds / (1 + (odds - 1) * total)
        labels = {m.choice.key: scale * m.probability for m in found if m.choice and m.probability}
        return labels, next(iter(found), Meaning("place"))


@dataclass(frozen=True)
class _Excerpt:
    """A hearing of just the name. A wording is scored with the rest of the request around it."""

    whole: Hearing
    spoken: SpokenForms
    words: Words
    start: int
    end: int

    @property
    def no_speech(self) -> float:
        return self.whole.no_speech

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self._cut(self.whole.hypotheses)

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        return self._cut(self.whole.more_hypotheses())

    def score(self, texts: Sequence[str]) -> Sequence[float]:
        return self.whole.score(list(map(self._in_place, texts)))

    def prejudice(self, texts: Sequence[str]) -> Sequence[float]:
        return self.whole.prejudice(list(map(self._in_place, texts)))

    def _in_place(self, text: str) -> str:
        return " ".join([*self.words[: self.start], text, *self.words[self.end :]])

    def _cut(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        names: dict[str, float] = {}
        for text, score in hypotheses:
            other = words_of(text, self.spoken)
            first = _shared(self.words[: self.start], other)
            last = len(other) - _shared(self.words[self.end :][::-1], other[first:][::-1])
            if first < last:
                names.setdefault(" ".join(other[first:last]), score)
        return list(names.items()) or [(" ".join(self.words[self.start : self.end]), 0.0)]


def _shared(carrier: Words, words: Words) -> int:
    """How many of the words are spelled most like the carrier."""
    return min(
        range(len(words) + 1),
        key=lambda count: Levenshtein.distance("".join(carrier), "".join(words[:count])),
    )
