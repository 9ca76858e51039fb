"""Finds the names on the map that some words of a request may be."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.records import name_key
from commute.apps.places.categories import categories
from commute.model.result import Choice, Meaning
from commute.store.home import Home
from commute.understand.claims import scaled
from commute.understand.decision import ACT
from commute.understand.excerpt import excerpt
from commute.understand.finder import Finder
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment
from lm.lattice import Words

Labels = dict[str, float]  # of the atlas. What they leave short of one is "none of these".

# The finder's odds suit a name that may not be meant as one. Here the words around it have said so.
SPOKEN_ODDS, TYPED_ODDS = 4.0, 2.0
OFFERED = 0.7  # just too little to act on
KINDS_SHARE = 0.02


class Names:
    """One document for each name, however many branches have it, and one for each kind of place."""

    phrasings = Path(__file__).with_name("phrasings.toml")

    def __init__(self, home: Home, atlas: Atlas) -> None:
        self._atlas = atlas
        self.revision = atlas.folder.name
        self.finder = Finder("places", [self], home)

    def documents(self) -> Iterator[Document]:
        names = self._atlas.names()
        total = sum(math.sqrt(demand) for *_, demand in names)
        for label, name, category, demand in names:
            fields = {"name": [name], "category": [category]}
            yield Document(label, "place", name, fields, math.log(math.sqrt(demand) / total))
        called: dict[str, list[str]] = {}
        for name, kind in categories().singular.items():
            called.setdefault(kind, []).append(name)
        prior = math.log(KINDS_SHARE / len(called))
        for kind, some in called.items():
            yield Document(f"={kind}", "kind", kind, {"name": some}, prior)

    def habits(self) -> Mapping[str, float]:
        return {}

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        """Its answer is the request as it would have been written."""
        words = (document.title if s.field == "name" else " ".join(s.said) for s in segments)
        return Meaning(
            "place", Choice(document.key, "place", document.title), answer=" ".join(words)
        )

    def reworded(self, request: Request, is_named: bool) -> tuple[str, float]:
        """The whole request matched by sound, for when a name has run into the words around it.

        Unless it `is_named`, it is listened to again only if every word may be accounted for.
        """
        finding = self.finder(request)
        if not (is_named or any(not match.stray for match in finding.matches[:1])):
            return "", 0
        found = _expected(finding.meanings, SPOKEN_ODDS)
        return (found[0].answer, found[0].probability) if found else ("", 0)

    def find(self, request: Request, words: Words, start: int, end: int) -> tuple[Labels, Meaning]:
        """For a stretch of the request's words; with the best match, whose scores explain it.

        A name that was heard just as it is written needs no search, and no second listening.
        """
        if self._atlas.known([key := name_key(words[start:end])]):
            return {key: 1.0}, Meaning("place")
        parts = (" ".join(part) for part in (words[:start], words[start:end], words[end:]))
        found = self.finder(excerpt(request, *parts)).meanings
        found = _expected(found, SPOKEN_ODDS if request.hearing else TYPED_ODDS)
        labels = {m.choice.key: m.probability for m in found if m.choice and m.probability}
        return labels, next(iter(found), Meaning("place"))


def tempered(heard: Labels) -> Labels:
    """The words around a name are enough to offer a doubtful match, but not to act on it."""
    best = max(heard.values(), default=0)
    unaided = best / (SPOKEN_ODDS - (SPOKEN_ODDS - 1) * best)
    if unaided >= ACT or best <= OFFERED:
        return heard
    return {label: probability * OFFERED / best for label, probability in heard.items()}


def _expected(found: Sequence[Meaning], odds: float) -> list[Meaning]:
    total = sum(meaning.probability for meaning in found)
    return scaled(found, odds / (1 + (odds - 1) * total))
