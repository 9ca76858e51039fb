"""Understands and answers requests about one map."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import position_of
from commute.apps.places.atlas.records import name_key
from commute.apps.places.language.goals import Goals, cache_folder, examples
from commute.apps.places.language.parser import Parser, words_of
from commute.apps.places.pointing.sight import Sight
from commute.apps.places.resolving.names import Names
from commute.apps.places.resolving.reading import Reader, Reading
from commute.apps.places.resolving.surroundings import Saved, Surroundings
from commute.apps.places.turn import Turn
from commute.model.context import Position
from commute.model.result import Meaning, Result
from commute.store.caches import is_whole
from commute.store.home import Home
from commute.store.settings import Places as Preferences
from commute.understand.claims import scaled
from commute.understand.request import Request

BARE_NAME = 0.9  # that a request which is exactly a name on the map means it
COMMON = 2e-5  # a word that is more frequent in English is seldom meant as a name by itself

_ONLY_REFERENCES = re.compile("(?:to |at |the )?_(?: and _)*(?: please)?")
_CALLS = re.compile("(?:please |(?:can|could) you )?(?:call|phone|ring|dial|telephone) _")
_SAVES = re.compile("(?:please )?(?:set|save|change|update|remember) _ (?:to|as) _")
_ASKS_NUMBER = re.compile(r"(?!.*\b(?:call|dial|ring)\b).*\bnumber\b")


class Guide:
    def __init__(self, home: Home, folder: Path, preferences: Preferences, saved: Saved) -> None:
        self.atlas = Atlas(folder)
        self.names = Names(home, self.atlas)
        self._preferences, self._saved = preferences, saved

    @property
    def centre(self) -> Position:
        return position_of(self.atlas.summary.centre)

    @property
    def is_indexed(self) -> bool:
        return self.names.finder.is_indexed and is_whole(cache_folder())

    def prepare(self) -> None:
        self.names.finder.refresh()
        _ = self.goals, self.parser

    @cached_property
    def goals(self) -> Goals:
        return Goals.load()

    @cached_property
    def parser(self) -> Parser:
        return Parser((parse for _, parse in examples()), self.names.finder.corpus.english)

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> list[Meaning]:
        reading, sight, around = self.read(request)
        goal, sureness = self._goal(reading, intents, request.context.before)
        meanings = Turn(goal, reading, sight, around, self._preferences).meanings()
        return [replace(m, scores=reading.scores | {"goal": sureness}) for m in meanings]

    def named(self, request: Request) -> list[Meaning]:
        corpus = self.names.finder.corpus
        for text, probability in request.posteriors:
            words = words_of(text, corpus.spoken)
            is_everyday = len(words) == 1 and corpus.english.get(words[0], 0) > COMMON
            if not is_everyday and self.atlas.known([name_key(words)]):
                found = self.interpret(Request.typed(text, request.context), [])
                return scaled([m for m in found if m.choice], BARE_NAME * probability)
        return []

    def read(self, request: Request) -> tuple[Reading, Sight, Surroundings]:
        spoken, sight = self.names.finder.corpus.spoken, Sight(self.atlas)
        around = Surroundings(request.context, self.atlas, spoken, self._saved)
        reader = Reader(self.atlas, self.names, self.parser, sight, request)
        return reader.read(around.gestures), sight, around

    def _goal(
        self, reading: Reading, intents: Sequence[Meaning], before: Result | None
    ) -> tuple[str, float]:
        """The likeliest, with its probability. The others' answers would be no use in a list."""
        carrier = reading.parse.carrier
        calling = sum(intent.probability for intent in intents if intent.intent == "call")
        if _CALLS.match(carrier):
            return "call", 1.0
        if calling > 0.5 and not _ASKS_NUMBER.match(carrier):
            return "call", calling
        if _SAVES.match(carrier) and {"home", "work"} & {r.form for r in reading.parse.references}:
            return "map_command", 1.0
        if before and before.question and _ONLY_REFERENCES.fullmatch(carrier):
            return before.details.get("goal", "find"), 1.0
        if carrier == "_":
            return "route" if reading.parse.references[0].form in ("home", "work") else "find", 1.0
        expected = {str(i.slots["goal"]): i.probability for i in intents if "goal" in i.slots}
        return max(self.goals(reading.terms, expected).items(), key=lambda pair: pair[1])
