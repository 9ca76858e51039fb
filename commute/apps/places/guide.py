"""Understands and answers requests about one map."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

import shapely

from commute.apps.places.answers import commands, hours
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, point_at, position_of
from commute.apps.places.atlas.records import Place, name_key
from commute.apps.places.inquiry import (
    JOURNEYS,
    MAX_STOPS,
    Inquiry,
    UnanswerableError,
    UnclearError,
)
from commute.apps.places.language.goals import Goals, cache_folder, examples
from commute.apps.places.language.parser import Parser, words_of
from commute.apps.places.lookup import Lookup
from commute.apps.places.names import Names
from commute.apps.places.pointing.gestures import Gesture
from commute.apps.places.pointing.sight import Ranked, Sight, ranked
from commute.apps.places.reading import MAX_REFERENCES, Reader, Reading
from commute.apps.places.referents import Referent, Resolver
from commute.apps.places.speaker import Speaker
from commute.model.context import Context, Position
from commute.model.map import MAX_STROKES
from commute.model.result import Meaning
from commute.store.caches import is_whole
from commute.store.home import Home
from commute.store.settings import Places as Preferences
from commute.understand.request import Request

Saved = Callable[[str], Position | None]

BARE_NAME = 0.9  # that a request which is exactly a name on the map means it
COMMON = 2e-5  # a word that is more frequent in English is seldom meant as a name by itself
_GO = re.compile(
    r"(?:ok(?:ay)? |yes |please )?(?:(?:let's )?go(?: _)?(?: now)?|navigate|"
    r"(?:start|begin)(?: the)?(?: navigation| navigating| guidance| route| driving| directions)?)(?: please)?"
)
_QUESTIONS = dict.fromkeys(JOURNEYS, "Where to?") | {
    "opening_hours": "Which place?",
    "call": "Which place?",
}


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

    def read(self, request: Request, sight: Sight | None = None) -> Reading:
        reader = Reader(self.atlas, self.names, self.parser, sight or Sight(self.atlas), request)
        strokes = sorted(filter(None, request.context.strokes), key=lambda stroke: stroke[0][2])
        gestures = [Gesture.of(stroke) for stroke in strokes[-MAX_STROKES:]]
        return reader.read([] if _is_forbidden(request.context) else gestures)

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> list[Meaning]:
        sight = Sight(self.atlas)
        reading = self.read(request, sight)
        calling = sum(intent.probability for intent in intents if intent.intent == "call")
        expected = {str(i.slots["goal"]): i.probability for i in intents if "goal" in i.slots}
        goal, sureness = self._goal(reading, expected, request.context)
        turn = _Turn(self, request.context, sight, reading, self._preferences, self._saved)
        # A call and a question are so unalike that the likelier is taken, and the other dropped.
        meanings = turn.meanings("call" if calling > 0.5 else goal)
        scores = reading.scores | {"goal": sureness}
        return [replace(meaning, scores=scores) for meaning in meanings]

    def named(self, request: Request) -> list[Meaning]:
        corpus = self.names.finder.corpus
        for text, probability in request.posteriors:
            words = words_of(text, corpus.spoken)
            is_everyday = len(words) == 1 and corpus.english.get(words[0], 0) > COMMON
            if not is_everyday and self.atlas.known([name_key(words)]):
                alone = Request.typed(text, replace(request.context, strokes=()))
                found = self.interpret(alone, [Meaning("place", slots={"goal": "find"})])
                scale = BARE_NAME * probability
                return [replace(m, probability=scale * m.probability) for m in found if m.choice]
        return []

    def _goal(
        self, reading: Reading, expected: Mapping[str, float], context: Context
    ) -> tuple[str, float]:
        carrier, asked = reading.parse.carrier, context.before
        if re.fullmatch("(?:to |at |the )?_(?: and _)*(?: please)?", carrier):
            if asked and asked.question and asked.details.get("goal"):
                return asked.details["goal"], 1.0
            is_saved = reading.parse.references[0].form in ("home", "work")
            if carrier == "_":
                return "route" if is_saved else "find", 1.0
        return max(self.goals(reading.terms, expected).items(), key=lambda pair: pair[1])


@dataclass(frozen=True)
class _Turn:
    guide: Guide
    context: Context
    sight: Sight
    reading: Reading
    preferences: Preferences
    saved: Saved

    def meanings(self, goal: str) -> list[Meaning]:
        details = {"goal": goal, "stops": []}
        try:
            return self._answered(goal)
        except UnclearError as error:
            return (
                [] if goal == "call" else [Meaning("place", question=str(error), details=details)]
            )
        except UnanswerableError as error:
            return [] if goal == "call" else [Meaning("place", answer=str(error), details=details)]

    def _answered(self, goal: str) -> list[Meaning]:
        parse = self.reading.parse
        if len(parse.references) > MAX_REFERENCES:
            raise UnclearError("That is too many places at once. Which first?")
        is_pointing = any(r.form not in ("name", "kind", "home", "work") for r in parse.references)
        if _is_forbidden(self.context) and (is_pointing or not parse.references):
            raise UnclearError("Drawing is for when parked. Tap one place, or say its name.")
        if (
            goal == "route"
            and _GO.fullmatch(parse.carrier)
            and not self.reading.labels
            and (going := self._going())
        ):
            return [going]
        saving = commands.to_be_saved(self._unnamed_words) if goal == "map_command" else ""
        wants_open = (
            goal != "opening_hours"
            and bool(re.search(r"\bopen\b", parse.carrier))
            and goal in ("find", "route")
        )
        lookup = Lookup(
            self.guide.atlas,
            partial(hours.is_open, moment=self._now) if wants_open else None,
            goal in ("bus", "rail")
            or bool(re.search(r"\b(?:is|are) (?:the )?(?:nearest|closest)", parse.carrier)),
            bool(saving),
        )
        referents = Resolver(
            *(self.guide.atlas, self.sight, lookup, self.reading, goal),
            *(self._car, self._saved_place, self._salient),
        )()
        if referents is None:
            return []
        stops = self._stops(goal, referents, bool(saving))
        if not stops and goal in _QUESTIONS:
            raise UnclearError(_QUESTIONS[goal])
        area = next((r.shape for r in referents if r.shape and not r.places), None)
        has_start = len(stops) > 1 and referents[0].role == "origin" and bool(referents[0].places)
        if len(stops) > MAX_STOPS + has_start:
            raise UnclearError("Six places at most, please. Which ones?")
        inquiry = Inquiry(goal, parse.carrier, (), has_start, area, self._car, self._now)
        return Speaker(self.guide.atlas, self.preferences, saving).meanings(inquiry, stops)

    def _stops(self, goal: str, referents: Sequence[Referent], saving: bool) -> list[Ranked]:
        stops = [referent.places for referent in referents if referent.places]
        carrier = self.reading.parse.carrier
        if stops:
            return stops
        if saving:
            return [[(self.sight.spot(self._car), 1.0)]] if self._car and referents else []
        is_about = re.search(r"\b(?:it|its|they|them|their)\b", carrier) and goal != "map_command"
        if self._salient and (goal in _QUESTIONS or (is_about and not referents)):
            return [[(self._salient, 1.0)]]
        if goal != "find" or re.search(r"\b(?:am i|are we)\b", carrier):
            return []
        if not referents:
            raise UnclearError("Which place?")
        if referents[0].reference and referents[0].reference.form == "car":
            return []
        return self._whatever_is_at(referents[0])

    def _whatever_is_at(self, referent: Referent) -> list[Ranked]:
        if not (shape := referent.shape or (self._car and shapely.Point(self._car))):
            return []
        found = self.guide.atlas.around(shape, 0 if shape.area else 1000, "venue", most=40)
        if not found:
            raise UnanswerableError("The map names nothing there.")
        return [ranked((place, 0.7**rank) for rank, place in enumerate(found[:8]))]

    def _going(self) -> Meaning | None:
        """ "Go", to what was last shown."""
        shown = self.context.most_salient("place")
        forms = {reference.form for reference in self.reading.parse.references}
        if not (shown and self._salient) or self.context.strokes or forms - {"this"}:
            return None
        return Speaker(self.guide.atlas, self.preferences).going(self._salient, shown.details)

    @property
    def _unnamed_words(self) -> str:
        parse = self.reading.parse
        named = {at for r in self.reading.labels for at in range(r.start, r.end)}
        return " ".join(word for at, word in enumerate(parse.words) if at not in named)

    @cached_property
    def _now(self) -> datetime:
        return (self.context.time or datetime.now()).replace(tzinfo=None)

    @cached_property
    def _car(self) -> XY | None:
        return self.context.position and point_at(self.context.position)

    @cached_property
    def _salient(self) -> Place | None:
        if not (choice := self.context.most_salient("place")):
            return None
        atlas = self.guide.atlas
        if place := atlas.place(choice.key):
            return place
        if "latitude" in choice.details:
            position = choice.details["latitude"], choice.details["longitude"]
            return Place.spot(choice.name, point_at(position))
        key = name_key(self.guide.names.finder.corpus.spoken.words(choice.name))
        found = atlas.labelled(key, self._car or atlas.summary.centre, 12)
        return min(found, key=lambda place: place.sort == "stop", default=None)

    def _saved_place(self, name: str) -> Place | None:
        position = self.saved(name)
        return position and Place.spot(name.capitalize(), point_at(position))


def _is_forbidden(context: Context) -> bool:
    """While the car moves, one tap is allowed."""
    strokes = [stroke for stroke in context.strokes if stroke] if context.moving else []
    return len(strokes) > 1 or any(Gesture.of(stroke).kind != "point" for stroke in strokes)
