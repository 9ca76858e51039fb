"""Writes an index to a folder. `Index` describes what is in it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from index.document import Document
from index.index import ENTRY, POSTING, Index
from index.ragged import Floats, Ints, Ragged
from index.terms import EDGE, FIRST_WORD, phone_terms
from lm.lattice import Words
from lm.phones import pronounce

MAX_WORDS = 24  # of one name; nobody says more
OTHER_NAME = 0.4  # the weight of each name in a field but its first
OTHER_READING = 0.6


@dataclass(frozen=True)
class Bm25fSettings:
    weights: Mapping[str, float]  # by field; one that is not named weighs 1
    k1: float = 1.2
    b: float = 0.75
    max_postings: int = 2000  # kept for each term, which bounds the time of a search


def build(
    folder: Path,
    documents: Sequence[Document],
    readings: Callable[[str], Sequence[Words]],
    settings: Bm25fSettings,
) -> None:
    """`readings` gives the ways that a written name is said, likeliest first."""
    documents = sorted(documents, key=lambda document: document.key)
    fields = sorted({field for document in documents for field in document.fields})
    kinds = sorted({document.kind for document in documents})
    entries, texts = _entries(documents, fields, readings)
    vocabulary = sorted({word for text in texts for word in text})
    numbers = {word: number for number, word in enumerate(vocabulary)}
    words = Ragged.of(([numbers[word] for word in text] for text in texts), np.int32)
    phones = Ragged.of_bytes(pronounce(vocabulary))
    priors = np.array([document.prior for document in documents], np.float32)

    field_weights = np.array([settings.weights.get(field, 1) for field in fields])
    frequencies = _frequencies(
        entries, _term_counts(words, phones), words, field_weights, settings.b
    )
    postings = _postings(frequencies, priors, settings)

    tables = {
        "documents": Ragged.of_bytes(json.dumps([d.title, d.fields]).encode() for d in documents),
        "keys": Ragged.of_bytes(document.key.encode() for document in documents),
        "vocabulary": Ragged.of_bytes(word.encode() for word in vocabulary),
        "entries": entries,
        "words": words,
        "phones": phones,
        "postings": postings,
    }
    for name, table in tables.items():
        table.save(folder / name)
    np.save(folder / "priors.npy", priors)
    np.save(folder / "kinds.npy", np.array([kinds.index(d.kind) for d in documents], np.uint8))
    (folder / Index.NAMES).write_text(json.dumps({"fields": fields, "kinds": kinds}))


def _entries(
    documents: Sequence[Document], fields: list[str], readings: Callable[[str], Sequence[Words]]
) -> tuple[Ragged, list[Words]]:
    texts: dict[Words, int] = {}

    @cache
    def of(names: tuple[str, ...]) -> list[tuple[int, int, float]]:
        row: dict[int, tuple[int, int, float]] = {}
        for place, name in enumerate(names):
            for rank, reading in enumerate(filter(None, readings(name))):
                text = texts.setdefault(reading[:MAX_WORDS], len(texts))
                weight = (OTHER_NAME if place else 1) * (OTHER_READING if rank else 1)
                row.setdefault(text, (text, place, weight))
        return list(row.values())

    rows = (of(tuple(document.fields.get(f, ()))) for document in documents for f in fields)
    return Ragged.of(rows, ENTRY), list(texts)


def _term_counts(words: Ragged, phones: Ragged) -> sparse.csr_array:
    """[text, term]. Phone terms run across the joins of words."""
    by_word = phones.take(words.values)
    sounds = Ragged(by_word.values, by_word.bounds[words.bounds])
    edges = np.sort(np.concatenate([sounds.bounds[:-1], sounds.bounds[1:]]))
    stream = np.insert(sounds.values, edges, EDGE)
    owners = np.repeat(np.arange(len(words)), sounds.lengths + 2)
    rows: list[Ints] = [words.owners]
    terms: list[Ints] = [words.values + FIRST_WORD]
    for size in (2, 3):
        starts = np.flatnonzero(owners[: 1 - size] == owners[size - 1 :])
        rows.append(owners[starts])
        terms.append(phone_terms(*(stream[starts + step] for step in range(size))))
    places = np.concatenate(rows, dtype=np.int32), np.concatenate(terms, dtype=np.int32)
    shape = len(words), FIRST_WORD + len(phones)
    return sparse.csr_array((np.ones(len(places[0]), np.float32), places), shape)


def _frequencies(
    entries: Ragged, counts: sparse.csr_array, words: Ragged, field_weights: Floats, b: float
) -> sparse.csc_array:
    """[document, term]: BM25F's sum over fields of counts weighted and normalised for length.

    Readings of one name mostly repeat each other, so a field's entries share its weight.
    """
    document, field = np.divmod(entries.owners, len(field_weights))
    text, weight = entries.values["text"], entries.values["weight"]
    length = words.lengths[text]
    mean_length = np.bincount(field, length)[field] / np.bincount(field)[field]
    share = weight / np.sqrt(np.bincount(entries.owners, weight)[entries.owners])
    scale = field_weights[field] * share / (1 - b + b * length / mean_length)
    shape = len(entries) // len(field_weights), len(words)
    return (sparse.csr_array((scale.astype(np.float32), (document, text)), shape) @ counts).tocsc()


def _postings(frequencies: sparse.csc_array, priors: Floats, settings: Bm25fSettings) -> Ragged:
    """Each term's documents with its finished BM25F weight: those most worth reading, if many."""
    bounds = np.append(0, np.diff(frequencies.indptr).clip(max=settings.max_postings).cumsum())
    postings = Ragged(np.empty(bounds[-1], POSTING), bounds)
    for term in np.flatnonzero(postings.lengths).tolist():
        span = slice(*frequencies.indptr[term : term + 2])
        documents, frequency = frequencies.indices[span], frequencies.data[span]
        rarity = np.log((len(priors) - len(documents) + 0.5) / (len(documents) + 0.5))
        saturated = frequency * (settings.k1 + 1) / (frequency + settings.k1)
        kept = np.sort(np.argsort(-saturated - 0.1 * priors[documents])[: settings.max_postings])
        postings[term]["document"] = documents[kept]
        postings[term]["weight"] = max(rarity, 0.1) * saturated[kept]
    return postings
