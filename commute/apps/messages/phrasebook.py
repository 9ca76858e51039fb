"""The templates, ready to search, as one cache folder: their index and n-gram model."""

import json
import math
import shutil
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from commute.apps.messages.facts import Facts
from commute.apps.messages.templates import (
    SHIPPED,
    SLOT,
    answered,
    fill,
    fixed_parts,
    read_templates,
)
from commute.apps.messages.words import NUMBER, numberless, plain, tokens
from commute.speech.recogniser import Expected, Hypothesis
from commute.store.caches import cached, shared_cache
from commute.understand.loading import loading
from index.bm25f import Bm25f
from index.document import Document
from index.index import Index
from index.query import Query
from lm.confusions import Confusions
from lm.lattice import Lattice
from lm.ngram import END, NgramModel, write_arpa

FORMAT = 1
BACKGROUND_WORDS = 30_000
UNLISTED = 1e-8  # the frequency of any other word
RECALLED = 150
PHONE_WEIGHT = 0.3  # a reply's words are mostly heard right, unlike a name's


class Phrasebook:
    @classmethod
    @loading()
    def open(cls, own: Path, cache: Path) -> Self:
        """Of the shipped templates and those in the file `own`. Built first, if need be."""
        folder = phrasebook_folder(own, cache)

        def build(draft: Path) -> None:
            _write(draft, [*read_templates(SHIPPED), *read_templates(own)])
            for outdated in cache.glob("phrasebook-*"):
                shutil.rmtree(outdated, ignore_errors=True)

        return cls(cached(folder, build))

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._index, self._ngrams = Index(folder), NgramModel(folder / "replies.arpa")
        self._confusions = Confusions.load()
        stored = json.loads((folder / "words.json").read_bytes())
        self._by_words: dict[str, str] = stored["templates"]
        self._english: dict[str, float] = stored["english"] | {NUMBER: 0.02, END: 0.1}
        self.everyday = frozenset(stored["everyday"])  # words that are no names
        self.openings = frozenset(words.split()[0] for words in self._by_words)
        self.expected: Expected = tuple(
            (" ".join(tokens(SLOT.sub("something", text))), 1.0) for text in self._by_words.values()
        )

    def fluency(self, text: str) -> float:
        """How much likelier it is as a reply than as any English, in nats.

        Half of each word's probability is that of any English, so a new topic costs little.
        """
        words = numberless(plain(text))
        pairs = zip(self._ngrams.probabilities(words), (*words, END), strict=True)
        return sum(math.log(0.5 + 0.5 * p / self._english.get(w, UNLISTED)) for p, w in pairs)

    def rare_words(self, text: str) -> int:
        """How many are neither names nor in common use."""
        words = [token for token in tokens(text) if token.isalpha() and token.islower()]
        return sum(word not in self._english and word not in self.everyday for word in words)

    def facts(self, text: str) -> Facts:
        return Facts.of(text, self.everyday)

    def spelling(self, text: str) -> str | None:
        """The template that has just these words."""
        return self._by_words.get(" ".join(plain(text)))

    def search(self, hypotheses: Sequence[Hypothesis]) -> list[str]:
        """Templates for the lattice of these, best first, with their slots still empty."""
        lattice = Lattice.from_hypotheses([(plain(text), score) for text, score in hypotheses])
        query = Query.of(lattice, self._index)
        if not query.arcs:
            return []
        scorer = Bm25f(self._index, self._confusions, PHONE_WEIGHT)
        found, scores = scorer.recall(query, [1.0] * len(query))
        return [self._index.document(n).title for n in found[np.argsort(-scores)[:RECALLED]]]

    def faithful(self, templates: Sequence[str], said: str) -> Iterator[str]:
        """Those that can be filled from `said` and leave its facts as they are."""
        facts = self.facts(said)
        for template in templates:
            ways = (fill(way, said, self.everyday) for way in (template, *answered(template, said)))
            yield from islice((t for t in ways if t and facts.are_kept_by(self.facts(t))), 1)


def phrasebook_folder(own: Path, cache: Path) -> Path:
    """Every home shares that of the shipped templates. A user's own stay in their home."""
    templates = read_templates(own)
    digest = sha256(repr((FORMAT, SHIPPED.read_bytes(), templates)).encode()).hexdigest()[:16]
    return (cache if templates else shared_cache() / "replies") / f"phrasebook-{digest}"


def _write(folder: Path, templates: list[str]) -> None:
    from wordfreq import get_frequency_dict, top_n_list  # these two imports take half a second

    from index.build import Bm25fSettings, build

    by_words = {" ".join(plain(template)): template for template in templates}  # the user's win
    documents = [
        Document(words, "template", template, {"text": [" ".join(fixed_parts(template))]}, 0)
        for words, template in by_words.items()
    ]
    build(folder, documents, lambda text: [plain(text)], Bm25fSettings({}))

    frequencies = get_frequency_dict("en")
    english = {w: frequencies[w] for w in top_n_list("en", BACKGROUND_WORDS) if w.isalpha()}
    sentences = ((numberless(plain(template)), 1.0) for template in templates)
    write_arpa(folder / "replies.arpa", sentences, english)

    everyday = {word for template in templates for word in _uncapitalised(template)}
    stored = {"templates": by_words, "english": english, "everyday": sorted(everyday)}
    (folder / "words.json").write_text(json.dumps(stored))


def _uncapitalised(template: str) -> Iterator[str]:
    """Its words, less any that have a capital of their own."""
    for at, token in enumerate(tokens(template)):
        if token.islower() or not at:
            yield from plain(token)
