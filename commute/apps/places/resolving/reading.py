"""Settles what was said and drawn: the wording, its references, their names and their gestures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.records import name_key
from commute.apps.places.language.goals import terms_of
from commute.apps.places.language.parser import Parse, Parser
from commute.apps.places.language.references import Reference
from commute.apps.places.language.roles import role_of
from commute.apps.places.pointing.alignment import Aligner, Link
from commute.apps.places.pointing.gestures import Gesture
from commute.apps.places.pointing.sight import TURN_M, Mark, Sight
from commute.apps.places.resolving.names import Labels, Names
from commute.understand.request import BEST_FEW, Request

MAX_REFERENCES = 12
MAX_SEARCHES = 3  # for names that were not heard exactly, in one request
PARSE_POWER, ALIGNMENT_POWER = 0.5, 1.0  # against the recogniser's own log probability
FOUND = 0.25  # a name's matches together, below which it is not on the map
CLOSE = 85  # of 100, in spelling
SURELY_FOUND = 0.6
NAME_MARGIN = 6.0  # nats: words that fit only this much better as a name may be something else


@dataclass(frozen=True)
class Reading:
    parse: Parse
    links: Sequence[Link]
    labels: dict[Reference, Labels]  # of each name; empty if the map has none like it
    scores: dict[str, float]

    @property
    def is_loose(self) -> bool:
        """Whether some name is only roughly like any on the map."""
        return not all(
            process.extractOne(
                name_key(self.parse.said(name)), list(labels), scorer=fuzz.ratio, score_cutoff=CLOSE
            )
            for name, labels in self.labels.items()
        )

    @property
    def terms(self) -> list[str]:
        return terms_of(self.parse, [pair for link in self.links for pair in link.pairings])


class Reader:
    """For one request."""

    def __init__(
        self, atlas: Atlas, names: Names, parser: Parser, sight: Sight, request: Request
    ) -> None:
        self._atlas, self._names, self._parser = atlas, names, parser
        self._sight, self._request = sight, request
        self._scores: dict[str, float] = {}
        self._searches = 0

    def read(self, gestures: Sequence[Gesture]) -> Reading:
        text, parse = self._wording(gestures)
        labels = self._labels(parse)
        lost = [r for r in labels if not labels[r]]
        if lost:
            other = self._parse(text, [at for r in lost for at in range(r.start, r.end)])
            if parse.log_probability - other.log_probability < NAME_MARGIN:
                parse, labels = other, self._labels(other, labels)
        elif not (parse.references or gestures or self._request.context.salient):
            eager = self._parse(text, eagerness=NAME_MARGIN)  # a name misheard as everyday words
            found = self._labels(eager)
            if found and all(sum(some.values()) > SURELY_FOUND for some in found.values()):
                parse, labels = eager, found
        cost, links = self._align(parse, labels, gestures)
        scores = self._scores | {"parse": parse.log_probability, "alignment": -cost}
        return Reading(parse, links, labels, scores)

    def _wording(self, gestures: Sequence[Gesture]) -> tuple[str, Parse]:
        """Of what may have been heard, that which best fits the examples and the gestures."""

        def weight(option: tuple[str, float, Parse]) -> float:
            _, acoustic, parse = option
            cost = self._align(parse, {}, gestures)[0] if gestures and len(options) > 1 else 0
            return acoustic + PARSE_POWER * parse.log_probability - ALIGNMENT_POWER * cost

        hypotheses = self._request.hypotheses[:BEST_FEW]
        options = [(text, acoustic, self._parse(text)) for text, acoustic in hypotheses]
        text, _, parse = max(options, key=weight)
        return text, parse

    def _parse(self, text: str, not_names: Sequence[int] = (), eagerness: float = 0) -> Parse:
        spoken = self._names.finder.corpus.spoken
        return self._parser(text, spoken, self._atlas.known, not_names, eagerness)

    def _labels(
        self, parse: Parse, already: dict[Reference, Labels] | None = None
    ) -> dict[Reference, Labels]:
        names = [r for r in parse.references[:MAX_REFERENCES] if r.form == "name"]
        return {r: already[r] if already and r in already else self._find(parse, r) for r in names}

    def _find(self, parse: Parse, name: Reference) -> Labels:
        request = self._request
        if self._searches >= MAX_SEARCHES:
            request = replace(request, deadline=0)
        labels, best = self._names.find(request, parse.words, name.start, name.end)
        self._searches += bool(best.choice)
        self._scores |= best.scores
        return labels if sum(labels.values()) >= FOUND else {}

    def _align(
        self, parse: Parse, labels: dict[Reference, Labels], gestures: Sequence[Gesture]
    ) -> tuple[float, list[Link]]:
        def name_cost(name: Reference, mark: Mark) -> float:
            if not labels.get(name):  # perhaps a misheard "this"
                return 0.5
            return 0 if any(self._is_at(label, mark) for label in labels[name]) else 3

        def alone_cost(reference: Reference) -> float:
            if reference.form == "name":
                return 0.1 if labels.get(reference) else 1
            is_start = role_of(parse.before(reference)) == "origin"
            return -0.5 * (reference.form == "here" and is_start)

        aligner = Aligner(self._sight, name_cost, alone_cost)
        return aligner(parse.references[:MAX_REFERENCES], gestures)

    def _is_at(self, label: str, mark: Mark) -> bool:
        nearest = self._atlas.labelled(label, mark.point, 1)
        return any(place.metres_from(mark.shape) < TURN_M for place in nearest)
