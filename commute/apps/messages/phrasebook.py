"""The templates, ready to search, as one cache folder: their index, n-gram model and phrases."""

import json
import shutil
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Self

import numpy as np

from commute.apps.messages.facts import Facts
from commute.apps.messages.templates import SHIPPED, fill, fixed_parts, read_templates
from commute.apps.messages.words import numberless, plain, sound, tokens
from commute.speech.recogniser import Hypothesis
from commute.store.caches import cached, shared_cache
from index.bm25f import Bm25f
from index.document import Document
from index.index import Index
from index.query import Query
from lm.confusions import Confusions
from lm.lattice import Lattice
from lm.ngram import NgramModel, write_arpa

FORMAT = 1
BACKGROUND_WORDS = 20_000
PHRASE_WORDS = 3
RECALLED = 150
PHONE_WEIGHT = 0.3  # a reply's words are mostly heard right, unlike a name's


class Phrasebook:
    @classmethod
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
        stored = json.loads((folder / "phrases.json").read_bytes())
        self._by_words: dict[str, str] = stored["templates"]
        self.phrases = {
            phrase: bytes.fromhex(phones) for phrase, phones in stored["sounds"].items()
        }
        self.everyday = frozenset(stored["everyday"])  # words that are no names
        self.openings = frozenset(words.split()[0] for words in self._by_words)

    def fluency(self, text: str) -> float:
        """Its log probability as a reply."""
        return self._ngrams.log_probability(numberless(plain(text)))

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
            if (text := fill(template, said, self.everyday)) and facts.are_kept_by(
                self.facts(text)
            ):
                yield text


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

    runs = [run for template in templates for run in _runs(template)]
    phrases = {
        run[at : at + size]
        for run in runs
        for size in range(1, PHRASE_WORDS + 1)
        for at in range(len(run) - size + 1)
    }
    stored = {
        "templates": by_words,
        "sounds": {" ".join(phrase): sound(phrase).hex() for phrase in sorted(phrases)},
        "everyday": sorted(
            {w for run in runs for t in run if t.islower() for w in plain(t)} | {"i"}
        ),
    }
    (folder / "phrases.json").write_text(json.dumps(stored))


def _runs(template: str) -> Iterator[tuple[str, ...]]:
    """The words between its slots, without the capital that opens the sentence."""
    if tokens(template)[0].partition("'")[0] != "I":
        template = template[0].lower() + template[1:]
    return map(tokens, fixed_parts(template))
