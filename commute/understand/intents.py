"""Which intent a request has, given all that it may have been heard as and what was touched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from commute.model.result import Meaning
from commute.store.caches import cached, shared_cache
from commute.understand import neighbours
from commute.understand.app import App
from commute.understand.embedding import MODEL, embedder
from commute.understand.examples import Examples, label_of, meaning_of, read_examples
from commute.understand.loading import loading
from commute.understand.request import Request
from index.ragged import Floats

NOT_FOR_THE_CAR = Path(__file__).with_name("chatter.toml")
FORMAT = 1
SHARPNESS = 9.0  # from votes to nats
TOUCH_NATS = 3.0  # in favour of the intents that are about what was touched


class Intents:
    """Learned from the apps' examples when first needed, and kept in the cache."""

    def __init__(self, apps: Sequence[App], models: Path | None) -> None:
        self._files = {app.examples: app for app in apps}
        self._models = models

    def __call__(self, request: Request) -> list[Meaning]:
        """Likeliest first. Each probability is summed over the hypotheses."""
        texts, weights = zip(*request.posteriors, strict=True)
        votes, same = self.neighbours(texts), self._same_intent
        odds = np.exp(SHARPNESS * votes)
        nats = SHARPNESS * votes @ same + np.log(odds / (odds @ same))  # the intent, then its slots
        probabilities = np.array(weights) @ _softmax(nats)
        salient = request.context.salient
        touched = sum(choice.probability * self._about(choice.kind) for choice in salient)
        probabilities = _softmax(np.log(probabilities + 1e-30) + TOUCH_NATS * touched)
        return [
            replace(self._meanings[row], probability=float(probabilities[row]))
            for row in np.argsort(-probabilities)
        ]

    def owners(self, intent: Meaning) -> list[App]:
        label = label_of(intent)
        return [
            app
            for file, app in self._files.items()
            if any(table.label == label for table in self._tables[file])
        ]

    @property
    def examples(self) -> list[Examples]:
        return [table for tables in self._tables.values() for table in tables]

    @cached_property
    @loading()
    def neighbours(self) -> neighbours.Neighbours:
        embed = embedder(self._models)

        def build(folder: Path) -> None:
            pairs = [(text, table.label) for table in self.examples for text in table.say]
            texts, labels = zip(*pairs, strict=True)
            neighbours.learn(folder, texts, labels, embed)

        return neighbours.Neighbours(cached(self._folder, build), embed)

    @cached_property
    def _tables(self) -> dict[Path, list[Examples]]:
        return {file: read_examples(file) for file in (NOT_FOR_THE_CAR, *self._files)}

    @cached_property
    def _folder(self) -> Path:
        sources = FORMAT, MODEL, neighbours.SETTINGS, self.examples
        return shared_cache() / "intents" / sha256(repr(sources).encode()).hexdigest()[:16]

    @cached_property
    def _meanings(self) -> list[Meaning]:
        return list(map(meaning_of, self.neighbours.labels))

    @cached_property
    def _same_intent(self) -> Floats:
        names = [meaning.intent for meaning in self._meanings]
        return np.asarray(np.equal.outer(names, names), float)

    def _about(self, kind: str) -> Floats:
        labels = {table.label for table in self.examples if kind in table.about}
        return np.array([label in labels for label in self.neighbours.labels], float)


def _softmax(nats: Floats) -> Floats:
    return np.asarray(np.exp(nats - np.logaddexp.reduce(nats, axis=-1, keepdims=True)))
