"""Labels a text by the examples that are near it in meaning and in sound.

The distance is that of SP-KNN (Qu and Chai 2008, equation 3), with sentence vectors for their
lexical rules. Each example's vote is fitted by kernel ridge regression, and is not simply one.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from commute.understand.embedding import Embedder, Vectors
from index.ragged import Floats, Ragged, mapped
from lm.phones import Phones, pronounce
from lm.spoken import SpokenForms

# How fast a vote fades with distance in meaning and in sound, and the share of the second.
MEANING_FADE, SOUND_FADE, SOUND_SHARE = 1.5, 4.0, 0.2
RIDGE = 0.1
SETTINGS = MEANING_FADE, SOUND_FADE, SOUND_SHARE, RIDGE


class Neighbours:
    def __init__(self, folder: Path, embed: Embedder) -> None:
        self._embed = embed
        self.labels: list[str] = json.loads((folder / "labels.json").read_bytes())
        self._vectors, self._votes = mapped(folder / "vectors.npy"), mapped(folder / "votes.npy")
        sounds = Ragged.load(folder / "sounds")
        self._sounds = [sounds[row].tobytes() for row in range(len(sounds))]

    def __call__(self, texts: Sequence[str]) -> Floats:
        """[text, label]: the votes, which for an example's own text are near 1 and 0."""
        vectors, sounds = _features(texts, self._embed)
        nearness = _nearness(vectors, sounds, self._vectors, self._sounds)
        return np.asarray(nearness @ self._votes)


def learn(folder: Path, texts: Sequence[str], labels: Sequence[str], embed: Embedder) -> None:
    from scipy.linalg import solve

    vectors, sounds = _features(texts, embed)
    names = sorted(set(labels))
    nearness = _nearness(vectors, sounds, vectors, sounds)
    nearness[np.diag_indices(len(texts))] += RIDGE
    wanted = np.equal.outer(labels, names).astype(np.float32)
    np.save(folder / "votes.npy", solve(nearness, wanted, overwrite_a=True, assume_a="gen"))
    np.save(folder / "vectors.npy", vectors)
    Ragged.of_bytes(sounds).save(folder / "sounds")
    (folder / "labels.json").write_text(json.dumps(names))


def _features(texts: Sequence[str], embed: Embedder) -> tuple[Vectors, list[Phones]]:
    """Of the words as they are said, so that capitals, punctuation and digits do not count."""
    said = list(map(SpokenForms().words, texts))
    return embed([" ".join(words) for words in said]), [b"".join(pronounce(w)) for w in said]


def _nearness(
    vectors: Vectors, sounds: list[Phones], known_vectors: Vectors, known_sounds: list[Phones]
) -> Floats:
    in_sound = cdist(sounds, known_sounds, scorer=Indel.normalized_distance, dtype=np.float32)
    nearness = np.exp(MEANING_FADE * (vectors @ known_vectors.T - 1))
    nearness += SOUND_SHARE * np.exp(-SOUND_FADE * in_sound)
    return np.asarray(nearness)
