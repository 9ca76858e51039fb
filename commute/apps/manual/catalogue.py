"""The sections, ready to search, as one cache folder: the index, and vectors of their meaning."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np

from commute.apps.manual import wording
from commute.apps.manual.sections import Section
from commute.apps.manual.sentences import sentences
from commute.apps.manual.shelf import section_of
from commute.understand.embedding import Embedder, Vectors
from index.document import Document
from index.index import Index
from index.ragged import Ragged, mapped
from lm.lattice import Words

FORMAT = 4
FIELDS = {"heading": 3.0, "chapter": 0.5, "text": 1.0}
OPENING = 10  # sentences
MAX_VECTORS = 20_000  # of sentences, which bounds the time that a huge manual takes to add


class Catalogue:
    """Sections are known by number. Only those that a search looks at closely are read."""

    def __init__(self, folder: Path) -> None:
        self.index = Index(folder)
        self.usage: dict[str, int] = json.loads((folder / "usage.json").read_bytes())
        self.wholes: Vectors = mapped(folder / "wholes.npy")
        self.sentences = Ragged(mapped(folder / "sentences.npy"), mapped(folder / "firsts.npy"))
        self._sections = Ragged.load(folder / "sections")

    def __len__(self) -> int:
        return len(self.index)

    def section(self, number: int) -> tuple[str, Section]:
        key = self.index.document(number).key
        return key, section_of(json.loads(self._sections[number].tobytes()))


def write(folder: Path, by_key: Mapping[str, Section], embed: Embedder) -> None:
    from index.build import MAX_WORDS, Bm25fSettings, build  # brings SciPy with it

    keys = sorted(by_key)  # as the index numbers them
    sections = [by_key[key] for key in keys]
    texts = [[sentence.text for sentence in sentences(section)] for section in sections]

    def names(*parts: str) -> list[str]:
        """The index reads only so much of each."""
        terms = [term for part in parts for term in wording.terms(wording.words(part))]
        return [" ".join(terms[n : n + MAX_WORDS]) for n in range(0, len(terms), MAX_WORDS)]

    def readings(name: str) -> list[Words]:
        return [tuple(name.split())]

    documents = []
    for key, section, text in zip(keys, sections, texts, strict=True):
        heading = names(section.heading) or ["untitled"]
        fields = {"heading": heading, "chapter": names(section.chapter), "text": names(*text)}
        documents.append(Document(key, "passage", section.heading, fields, 0))
    build(folder, documents, readings, Bm25fSettings(FIELDS))

    every = [*(s.heading for s in sections), *(sentence for text in texts for sentence in text)]
    (folder / "usage.json").write_text(json.dumps(wording.usage(every)))
    Ragged.of_bytes(json.dumps(astuple(s)).encode() for s in sections).save(folder / "sections")
    _write_vectors(folder, _subjects(sections), texts, embed)


def _subjects(sections: Sequence[Section]) -> list[str]:
    """A heading that recurs, such as "Operation", says little without the one over it."""
    bare = [section.heading.lstrip("0123456789. ").lower() for section in sections]
    counts = Counter(bare)
    return [
        f"{section.chapter}, {section.heading}" if counts[key] > 1 else section.heading
        for section, key in zip(sections, bare, strict=True)
    ]


def _write_vectors(
    folder: Path, headings: Sequence[str], texts: Sequence[list[str]], embed: Embedder
) -> None:
    counts = np.array([len(text) for text in texts])
    most = counts.max()
    while most > 1 and counts.clip(max=most).sum() > MAX_VECTORS:
        most = most * 9 // 10
    # A sentence is read under its heading, which says what "it" and "the button" are.
    each = [
        embed([f"{heading}: {sentence}" for sentence in text[:most]])
        for heading, text in zip(headings, texts, strict=True)
    ]
    # Only the start of a long section is read at once, so its sentences have a say too.
    wholes = embed([f"{h}. {' '.join(t[:OPENING])}" for h, t in zip(headings, texts, strict=True)])
    wholes += [vectors.mean(axis=0) * (len(vectors) > OPENING) for vectors in each]
    np.save(folder / "wholes.npy", wholes / np.linalg.norm(wholes, axis=1, keepdims=True))
    np.save(folder / "sentences.npy", np.concatenate(each))
    np.save(folder / "firsts.npy", np.append(0, counts.clip(max=most).cumsum()))
