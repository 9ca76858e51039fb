"""One request, from its reading and its goal to meanings, or to a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import shapely

from commute.apps.places.answers import commands, lines
from commute.apps.places.answers.meanings import Answerer
from commute.apps.places.inquiry import (
    JOURNEYS,
    MAX_STOPS,
    AbsentError,
    Inquiry,
    UnanswerableError,
    UnclearError,
)
from commute.apps.places.language import times
from commute.apps.places.pointing.sight import Ranked, Sight, ranked
from commute.apps.places.resolving.itinerary import Itinerary
from commute.apps.places.resolving.lookup import FALLOFF, Lookup
from commute.apps.places.resolving.reading import MAX_REFERENCES, Reading
from commute.apps.places.resolving.referents import Referent, Referents
from commute.apps.places.resolving.surroundings import Surroundings
from commute.apps.places.resolving.wishes import Wish, wish_in
from commute.model.result import Meaning
from commute.store.settings import Places as Preferences

AROUND_M = 1000
_QUESTIONS = dict.fromkeys(JOURNEYS, "Where to?") | {"opening_hours": "Which place?"}
# What is asked for is of no known kind: "is there a tannery near here?"
_SOME_THING = r"\b(?:an?|any|some|nearest|closest) (?!_|places?\b|things?\b|to\b|list|look)"
_GO = (
    r"^(?:ok(?:ay)? |yes |please )?(?:(?:let's )?go(?: _)?(?: now)?|navigate|(?:start|begin)"
    r"(?: the)?(?: navigation| navigating| guidance| route| driving| directions)?)(?: please)?$"
)


@dataclass(frozen=True)
class Turn:
    goal: str  # or "call"
    reading: Reading
    sight: Sight
    around: Surroundings
    preferences: Preferences

    def meanings(self) -> list[Meaning]:
        details = {"goal": self.goal, "stops": []}
        try:
            return self._answered()
        except AbsentError:
            return []
        except UnclearError as error:
            found = Meaning("place", question=str(error), details=details)
        except UnanswerableError as error:
            found = Meaning("place", answer=str(error), details=details)
        return [] if self.goal == "call" else [found]  # which may well be to a person

    def _answered(self) -> list[Meaning]:
        parse, around = self.reading.parse, self.around
        forms = {reference.form for reference in parse.references}
        if len(parse.references) > MAX_REFERENCES:
            raise UnclearError("That is too many places at once. Which first?")
        if around.is_drawing_while_moving and not (
            forms and forms <= {"name", "kind", "home", "work"}
        ):
            raise UnclearError("Drawing is for when parked. Tap one place, or say its name.")
        answerer = Answerer(around.atlas, self.preferences, self._to_be_saved)
        if around.salient and not around.gestures and forms <= {"this"} and self._says(_GO):
            shown = around.context.most_salient("place")
            return [answerer.going(around.salient, shown.details if shown else {})]

        if self.goal in ("bus", "rail") and (far := self._terminus()):
            return [far]

        referents = self._referents()
        stops = [r.places for r in referents if r.places] or self._implied(referents)
        # "Will this be open when I get there?" means one place twice.
        stops = [next(same) for _, same in groupby(stops, lambda stop: stop[0][0])]
        if self.goal == "call":
            stops = [[pair for pair in stops[0] if pair[0].sort == "venue"]]
            if self.reading.is_loose or not stops[0]:
                raise AbsentError
        has_start = len(stops) > 1 and referents[0].role == "origin" and bool(referents[0].places)
        if len(stops) > MAX_STOPS + has_start:
            raise UnclearError("Six places at most, please. Which ones?")
        area = next((r.shape for r in referents if r.shape and not r.places), None)
        now, words = times.departure(parse.carrier, around.now)
        inquiry = Inquiry(self.goal, words, (), has_start, area, around.car, now)
        return answerer.meanings(inquiry, stops)

    def _terminus(self) -> Meaning | None:
        """Lines run to towns beyond the map, whose names it has only at their ends."""
        parse, atlas = self.reading.parse, self.around.atlas
        if parse.references and not self.reading.is_loose and parse.carrier.endswith("_"):
            return None
        text = lines.leading_to(atlas, self.goal, " ".join(parse.words))
        return (
            Meaning("place", answer=text, details={"goal": self.goal, "stops": []})
            if text
            else None
        )

    def _referents(self) -> list[Referent]:
        reading, around = self.reading, self.around
        lookup = Lookup(
            around.atlas,
            self._wish,
            self.goal in ("bus", "rail") or self._says(r"\b(?:near|clos)est\b"),
        )
        said = Referents(reading, "save" if self._to_be_saved else self.goal, self.sight, around)()
        return Itinerary(lookup, reading.labels, self.goal, around.near)(said)

    def _implied(self, referents: Sequence[Referent]) -> list[Ranked]:
        """The stops of a request that points to no place."""
        car, salient = self.around.car, self.around.salient
        if self._to_be_saved:
            return [[(self.sight.spot(car), 1.0)]] if car and referents else []
        is_about = self._says(r"\b(?:it|its|they|them|their)\b") and self.goal != "map_command"
        if salient and (self.goal in _QUESTIONS or (is_about and not referents)):
            return [[(salient, 1.0)]]
        if self.goal in _QUESTIONS or self.goal == "call":
            raise UnclearError(_QUESTIONS.get(self.goal))
        is_lost = self._says(r"\b(?:am i|are we)\b") or any(r.form == "car" for r in referents)
        if self.goal != "find" or is_lost:
            return []
        if self._says(_SOME_THING):
            raise AbsentError
        shape = next((r.shape for r in referents[:1]), None) or (car and shapely.Point(car))
        if not shape or not (referents or self._says(r"\b(?:near|nearby|around|close by)\b")):
            raise UnclearError("Which place?")
        found = self.around.atlas.around(shape, AROUND_M * (not shape.area), "venue", most=60)
        if wish := self._wish:
            found = list(filter(wish.is_met, found))
        if not found:
            raise UnanswerableError("The map has nothing like that there.")
        return [ranked((place, FALLOFF**rank) for rank, place in enumerate(found))]

    @property
    def _wish(self) -> Wish | None:
        return wish_in(self.reading.parse, self.goal, self.around.now)

    @property
    def _to_be_saved(self) -> str:
        parse = self.reading.parse
        named = {at for name in self.reading.labels for at in range(name.start, name.end)}
        words = " ".join(word for at, word in enumerate(parse.words) if at not in named)
        return commands.to_be_saved(words) if self.goal == "map_command" else ""

    def _says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.reading.parse.carrier))
