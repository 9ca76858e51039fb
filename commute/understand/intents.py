"""Which intent a request has, learned from each app's examples.

An app's file has one `[[examples]]` table for each thing that can be asked of it, with an `intent`,
perhaps `slots`, and the requests that `say` it.
"""

import json
import tomllib
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from commute.model.result import Meaning
from commute.store.caches import cached, is_whole, shared_cache
from commute.understand.app import App
from commute.understand.embedding import embedder
from commute.understand.request import Request

NOT_FOR_THE_CAR = Path(__file__).with_name("chatter.toml")


class Intents:
    def __init__(self, apps: Sequence[App], models: Path | None) -> None:
        self._apps, self._models = apps, models

    @cached_property
    def _tables(self) -> list[tuple[App | None, str, list[str]]]:
        files = [(None, NOT_FOR_THE_CAR), *((app, app.examples) for app in self._apps)]
        return [
            (app, json.dumps([table["intent"], table.get("slots", {})]), table["say"])
            for app, file in files
            for table in tomllib.loads(file.read_text("utf-8"))["examples"]
        ]

    @cached_property
    def _folder(self) -> Path:
        digest = sha256(repr([table[1:] for table in self._tables]).encode()).hexdigest()[:16]
        return shared_cache() / "intents" / digest

    @property
    def is_learned(self) -> bool:
        return is_whole(self._folder)

    def owners(self, intent: Meaning) -> list[App]:
        label = json.dumps([intent.intent, intent.slots])
        return list(dict.fromkeys(a for a, other, _ in self._tables if a and other == label))

    @cached_property
    def _vectors(self) -> np.ndarray:
        texts = [text for *_, say in self._tables for text in say]
        cached(self._folder, lambda f: np.save(f / "v.npy", embedder(self._models)(texts)))
        return np.asarray(np.load(self._folder / "v.npy"))

    def __call__(self, request: Request) -> list[Meaning]:
        (vector,) = embedder(self._models)([request.text])
        weights = np.exp(20 * self._vectors @ vector)
        labels = [label for _, label, say in self._tables for _ in say]
        totals: dict[str, float] = {}
        for label, weight in zip(labels, (weights / weights.sum()).tolist(), strict=True):
            totals[label] = totals.get(label, 0) + weight
        ranked = sorted(totals.items(), key=lambda pair: -pair[1])
        return [Meaning(json.loads(k)[0], None, json.loads(k)[1], p) for k, p in ranked]
