"""A memory-mapped index of fielded documents."""

import json
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from index.document import Document
from index.ragged import Ints, Ragged, mapped

# A text is one reading of one name. An entry puts it in a field, as that field's `name`th name.
ENTRY = np.dtype([("text", np.int32), ("name", np.int32), ("weight", np.float32)])
POSTING = np.dtype([("document", np.int32), ("weight", np.float32)])


class Index:
    """Documents, texts and words are known by number. Nothing is read until it is used."""

    NAMES = "names.json"

    def __init__(self, folder: Path) -> None:
        names = json.loads((folder / self.NAMES).read_bytes())
        self.fields: list[str] = names["fields"]
        self.kind_names: list[str] = names["kinds"]
        self.kinds = mapped(folder / "kinds.npy")
        self.priors = mapped(folder / "priors.npy")
        self.words = Ragged.load(folder / "words")  # of each text
        self.phones = Ragged.load(folder / "phones")  # of each word
        self.postings = Ragged.load(folder / "postings")  # of each term
        self._entries = Ragged.load(folder / "entries")
        self._documents = Ragged.load(folder / "documents")
        self._keys = Ragged.load(folder / "keys")
        self._vocabulary = Ragged.load(folder / "vocabulary")
        self._found: dict[str, int] = {}  # the same keys are asked for with every request

    def __len__(self) -> int:
        return len(self.priors)

    def document(self, number: int) -> Document:
        title, fields = json.loads(self._documents[number].tobytes())
        return Document(
            key=self._keys[number].tobytes().decode(),
            kind=self.kind_names[self.kinds[number]],
            title=title,
            fields=fields,
            prior=float(self.priors[number]),
        )

    def entries(self, documents: Ints) -> Ragged:
        """A row for each field of each document, document by document."""
        rows = documents[:, None] * len(self.fields) + np.arange(len(self.fields))
        return self._entries.take(rows.ravel())

    def word(self, number: int) -> str:
        return self._vocabulary[number].tobytes().decode()

    def find_word(self, word: str) -> int | None:
        return _find(self._vocabulary, word)

    def find_documents(self, keys: Iterable[str]) -> Ints:
        """-1 for a key that is not there."""
        for key in (keys := list(keys)):
            if key not in self._found:
                number = _find(self._keys, key)
                self._found[key] = -1 if number is None else number
        return np.array([self._found[key] for key in keys], int)


def _find(table: Ragged, text: str) -> int | None:
    wanted = text.encode()
    row = bisect_left(range(len(table)), wanted, key=lambda row: table[row].tobytes())
    return row if row < len(table) and table[row].tobytes() == wanted else None
