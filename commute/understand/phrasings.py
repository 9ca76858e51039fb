"""Reads collections' phrasings: TOML files of `chains`, `cues`, `weights` and `keywords`."""

import random
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from commute.understand.app import Collection
from index.document import Document
from index.grammar import Grammar, Step
from lm.lattice import Words

MINOR_WEIGHT = 0.5


@dataclass(frozen=True)
class Phrasings:
    grammar: Grammar
    weights: dict[str, float]  # of the fields in recall, where they are not 1
    keywords: list[str]  # which show that a request is for these collections
    owners: dict[str, Collection]  # by kind of document

    @classmethod
    def of(cls, collections: Iterable[Collection]) -> Self:
        chains, owners = {}, {}
        cues: dict[str, dict[str, float]] = {}
        weights: dict[str, float] = {}
        keywords: list[str] = []
        for collection in collections:
            file = tomllib.loads(collection.phrasings.read_text("utf-8"))
            for kind, steps in file["chains"].items():
                chains[kind], owners[kind] = [Step(**step) for step in steps], collection
            cues |= file["cues"]
            weights |= file.get("weights", {})
            keywords += file.get("keywords", [])
        return cls(Grammar(chains, cues), weights, keywords, owners)

    @property
    def minor_fields(self) -> set[str]:
        """A request that gets one of these wrong is still for the same thing."""
        return {field for field, weight in self.weights.items() if weight < MINOR_WEIGHT}

    def has_keyword(self, words: Words) -> bool:
        return any(f" {keyword} " in f" {' '.join(words)} " for keyword in self.keywords)

    def carrier(self, words: Words) -> set[int]:
        """The places of the words that belong to some cue. Empty words are passed over."""
        places = [place for place, word in enumerate(words) if word]
        runs = (places[at : at + size] for at in range(len(places)) for size in range(1, 6))
        return {p for run in runs if tuple(words[p] for p in run) in self._phrases for p in run}

    def example(self, document: Document, chance: random.Random) -> list[str]:
        """The cues and names of one way to ask for the document, drawn by how likely it is."""
        parts = []
        for step in self.grammar.chains[document.kind]:
            names = document.fields.get(step.field) if step.field else [""]
            if names and chance.random() < step.chance:
                phrases = self.grammar.cues[step.cue] if step.cue else {"": 1}
                parts += [
                    *chance.choices(list(phrases), list(phrases.values())),
                    chance.choice(names),
                ]
        return list(filter(None, parts))

    @cached_property
    def _phrases(self) -> set[Words]:
        return {tuple(phrase.lower().split()) for phrase in self.grammar.phrases}
