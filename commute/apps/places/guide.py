"""Understands and answers requests about one map."""

import re
import weakref
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import position_of
from commute.apps.places.atlas.records import name_key
from commute.apps.places.language.ellipsis import INSTEAD, completed
from commute.apps.places.language.goals import Goals, cache_folder, examples, terms_of
from commute.apps.places.language.parser import Parse, Parser
from commute.apps.places.language.references import Reference
from commute.apps.places.pointing.sight import Sight
from commute.apps.places.resolving.names import Names
from commute.apps.places.resolving.reading import Reader, Reading
from commute.apps.places.resolving.surroundings import Saved, Surroundings
from commute.apps.places.resolving.wishes import FREE
from commute.apps.places.turn import Turn
from commute.model.context import Position
from commute.model.result import Meaning, Result
from commute.store.caches import is_whole
from commute.store.home import Home
from commute.store.settings import Places as Preferences
from commute.understand.claims import scaled
from commute.understand.loading import loading
from commute.understand.request import Request

# That a request is for a place: with a name on the map in familiar words, such a name alone, and
# a name that may be misheard in words that ask for one of these goals.
FRAMED_NAME, BARE_NAME, LOOSE_NAME = 0.995, 0.9, 0.95
TELLING_GOALS = "route", "travel_time", "time_constraint", "opening_hours"
ALL_FOUND = 0.85  # what is short of one is then just the further branches of a chain
FAMILIAR = 1  # pairs of words that are in no example
FAR_FETCHED = 0.4
COMMON = 2e-5  # a word that is more frequent in English is seldom meant as a name by itself

_ONLY_REFERENCES = re.compile("(?:to |at |the )?_(?: and _)*(?: please)?")
_ANOTHER = re.compile(f"{INSTEAD}+(?:to )?_(?: instead| then)?")
_COMMON_NOUN = re.compile(r"\b(?:an?|this|that|my|our)(?: \S+)?$")
_CALLS = re.compile(
    "(?:please |(?:can|could) you )?(?:(?:call|phone|ring|dial|telephone) _|give _ a (?:ring|call))"
)
_SAVES = re.compile("(?:please )?(?:set|save|change|update|remember) _ (?:to|as) _")
_ASKS_NUMBER = re.compile(r"(?!.*\b(?:call|dial|ring)\b).*\bnumber\b")


class Guide:
    def __init__(self, home: Home, folder: Path, preferences: Preferences, saved: Saved) -> None:
        self.atlas = Atlas(folder)
        self.names = Names(home, self.atlas)
        self._preferences, self._saved = preferences, saved
        self._last: tuple[weakref.ref[Request] | None, list[Meaning]] = None, []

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
    @loading()
    def goals(self) -> Goals:
        return Goals.load()

    @cached_property
    @loading()
    def parser(self) -> Parser:
        return Parser((parse for _, parse in examples()), self.names.finder.corpus.english)

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> list[Meaning]:
        if whole := self._completed(request):
            request, intents = Request.typed(whole, request.context), []
        calling = sum(intent.probability for intent in intents if intent.intent == "call")
        # Most calls are to people, and should not wait while this listens again for a place.
        reading, sight, around = self.read(
            replace(request, hearing=None) if calling > 0.5 else request
        )
        goal, sureness = self._goal(reading, intents, calling, request.context.before)
        meanings = Turn(goal, reading, sight, around, self._preferences).meanings()
        if self._is_far_fetched(reading, request):
            meanings = [
                replace(m, probability=FAR_FETCHED * m.probability) if m.choice else m
                for m in meanings
                if not m.question
            ]
        meanings = [replace(m, scores=reading.scores | {"goal": sureness}) for m in meanings]
        self._last = weakref.ref(request), meanings  # `named` may be asked about it next
        return meanings

    def named(self, request: Request) -> list[Meaning]:
        """For a name alone, or in words that are much like an example's.

        The interpreter's intents are swayed by what a name means, so that it may take "where is
        the Copper Kettle?" for a question about kettles.
        """
        sureness = max(self._sureness(text) * share**0.5 for text, share in request.posteriors)
        if self._completed(request):
            sureness = FRAMED_NAME
        if not sureness:
            return []
        asked, meanings = self._last
        if not asked or asked() is not request:
            meanings = self.interpret(request, [])
        found = [meaning for meaning in meanings if meaning.choice and meaning.intent == "place"]
        total = sum(meaning.probability for meaning in found)
        return scaled(found, sureness / total if total > ALL_FOUND else sureness)

    def _is_far_fetched(self, reading: Reading, request: Request) -> bool:
        """Unfamiliar words with nothing that is surely a place: "can I get a wardrobe in it?"."""
        parse = reading.parse
        if (
            request.context.strokes
            or request.context.salient
            or self.parser.novelty(parse) <= FAMILIAR
        ):
            return False
        return all(r.form == "this" or _may_be_a_noun(parse, r) for r in parse.references)

    def _completed(self, request: Request) -> str:
        words = self.names.finder.corpus.spoken.words(request.text)
        return completed(" ".join(words), request.context.before)

    def _sureness(self, text: str) -> float:
        corpus = self.names.finder.corpus
        parse = self.parser(text, corpus.spoken, self.atlas.known)
        names = [
            parse.said(reference) for reference in parse.references if reference.form == "name"
        ]
        others = len(parse.parts) - len(names)
        novelty = self.parser.novelty(parse)
        if not names or _CALLS.match(parse.carrier) or novelty > others // 3:
            return 0
        if novelty and all(_may_be_a_noun(parse, r) for r in parse.references):
            return 0
        if len(self.atlas.known(keys := set(map(name_key, names)))) < len(keys):
            goals = self.goals(terms_of(parse, []), {})
            return LOOSE_NAME * (others > 1 and sum(goals[goal] for goal in TELLING_GOALS) > 0.9)
        if others > 1 or (others and len(names[0]) > 2):
            return FRAMED_NAME
        return BARE_NAME * (len(names[0]) > 1 or corpus.english.get(names[0][0], 0) < COMMON)

    def read(self, request: Request) -> tuple[Reading, Sight, Surroundings]:
        spoken, sight = self.names.finder.corpus.spoken, Sight(self.atlas)
        around = Surroundings(request.context, self.atlas, spoken, self._saved)
        reader = Reader(self.atlas, self.names, self.parser, sight, request)
        return reader.read(around.gestures), sight, around

    def _goal(
        self, reading: Reading, intents: Sequence[Meaning], calling: float, before: Result | None
    ) -> tuple[str, float]:
        """The likeliest, with its probability. The others' answers would be no use in a list."""
        carrier = reading.parse.carrier
        if _CALLS.match(carrier):
            return "call", 1.0
        is_only_name = carrier == "_" and bool(reading.labels) and not reading.is_loose
        if calling > 0.5 and not (is_only_name or _ASKS_NUMBER.match(carrier)):
            return "call", calling
        if FREE.search(carrier) and not re.search(r"\bto (?:\w+ )?free _", carrier):
            return "find", 1.0
        if _SAVES.match(carrier) and {"home", "work"} & {r.form for r in reading.parse.references}:
            return "map_command", 1.0
        if before and before.question and _ONLY_REFERENCES.fullmatch(carrier):
            return before.details.get("goal", "find"), 1.0
        if before and "goal" in before.details and _ANOTHER.fullmatch(carrier):
            return before.details["goal"], 1.0
        if carrier == "_":
            return "route" if reading.parse.references[0].form in ("home", "work") else "find", 1.0
        expected = {str(i.slots["goal"]): i.probability for i in intents if "goal" in i.slots}
        return max(self.goals(reading.terms, expected).items(), key=lambda pair: pair[1])


def _may_be_a_noun(parse: Parse, reference: Reference) -> bool:
    """As "a wardrobe" may be, though some shop is called that."""
    opening = " ".join(parse.words[: reference.start + 1])
    return reference.form == "name" and bool(_COMMON_NOUN.search(opening))
