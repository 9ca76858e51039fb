"""Some collections, ready to search, as one cache folder: the index and the language models."""

import hashlib
import json
import math
import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from commute.model.errors import CommuteError
from commute.store.caches import cached
from commute.understand.app import Collection
from commute.understand.loading import loading
from commute.understand.phrasings import Phrasings
from index.document import Document
from index.index import Index
from lm.lattice import Words
from lm.ngram import NgramModel, write_arpa
from lm.spoken import SpokenForms

FORMAT = 1
BACKGROUND_WORDS = 30_000
COMMON_WORDS = 5000
MAX_EXAMPLES = 30_000


@dataclass(frozen=True)
class Corpus:
    folder: Path
    phrasings: Phrasings
    spoken: SpokenForms
    index: Index
    ngrams: NgramModel
    english: dict[str, float]  # the frequencies of common words

    @classmethod
    @loading()
    def open(cls, parts: Sequence[Collection], user_forms: Path, cache: Path) -> Self:
        """Builds it first, unless the cache holds one of these very parts, phrasings and forms."""
        try:
            spoken = SpokenForms(user_forms)
        except ValueError as error:
            raise CommuteError(str(error)) from error
        phrasings = Phrasings.of(parts)
        folder = corpus_folder(parts, user_forms, cache)

        def build(draft: Path) -> None:
            _write(draft, [d for part in parts for d in part.documents()], phrasings, spoken)
            for outdated in cache.glob("corpus-*"):  # whoever has one open keeps its pages
                shutil.rmtree(outdated, ignore_errors=True)

        cached(folder, build)
        english = json.loads((folder / "english.json").read_bytes())
        ngrams = NgramModel(folder / "requests.arpa")
        return cls(folder, phrasings, spoken, Index(folder), ngrams, english)


def corpus_folder(parts: Sequence[Collection], user_forms: Path, cache: Path) -> Path:
    """Named after everything that it is made from."""
    files = [path for path in (user_forms, *(part.phrasings for part in parts)) if path.exists()]
    sources = FORMAT, [part.revision for part in parts], [path.read_bytes() for path in files]
    return cache / f"corpus-{hashlib.sha256(repr(sources).encode()).hexdigest()[:16]}"


def _write(
    folder: Path, documents: list[Document], phrasings: Phrasings, spoken: SpokenForms
) -> None:
    from wordfreq import get_frequency_dict, top_n_list  # these two imports take half a second

    from index.build import Bm25fSettings, build

    readings = cache(spoken.readings)
    build(folder, documents, readings, Bm25fSettings(phrasings.weights))

    frequencies = get_frequency_dict("en")
    words = [w for w in top_n_list("en", BACKGROUND_WORDS) if w.replace("'", "").isalpha()]
    common = {word: frequencies[word] for word in words[:COMMON_WORDS]}
    (folder / "english.json").write_text(json.dumps(common))

    def sentences() -> Iterator[tuple[Words, float]]:
        """Half the weight on whole requests, and half on each name in each of its readings."""
        chance = random.Random(0)
        demand = [math.exp(document.prior) for document in documents]
        count = min(20 * len(documents), MAX_EXAMPLES)
        for document in chance.choices(documents, demand, k=count):
            parts = (readings(part)[:1] for part in phrasings.example(document, chance))
            yield (tuple(word for part in parts for reading in part for word in reading), 1 / count)
        for document, weight in zip(documents, demand, strict=True):
            for reading in readings(document.fields["name"][0]):
                yield reading, weight

    write_arpa(folder / "requests.arpa", sentences(), {word: frequencies[word] for word in words})
