"""Settles what was said and drawn: the wording, its references, their names and their gestures."""

import re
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
from commute.apps.places.resolving.names import Labels, Names, tempered
from commute.understand.decision import ACT
from commute.understand.request import BEST_FEW, Request

MAX_REFERENCES = 12
MAX_SEARCHES = 4  # of one request, after which there is no second listening
PARSE_POWER, ALIGNMENT_POWER = 0.5, 1.0  # against the recogniser's own log probability
FOUND = 0.2  # a name's matches together, below which it is not on the map
CLOSE = 85  # of 100, in spelling
SURELY_FOUND = 0.4
NAME_MARGIN = 6.0  # nats: words that fit only this much better as a name may be something else

_ANY = {"a", "an", "any", "some", "nearest", "closest"}
_APART = re.compile(r"_ (?:to|from|via|\S+ \S+(?: \S+)*) _")  # two that are surely not one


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
        self._found: dict[Reference, Labels] = {}

    def read(self, gestures: Sequence[Gesture]) -> Reading:
        text, parse = self._wording(gestures)
        parse = (not gestures and self._as_one_name(text, parse)) or parse
        labels = self._labels(parse)
        # Beside a name that is certain, a poor match is likelier to be an ordinary word.
        found = {name: sum(some.values()) for name, some in labels.items()}
        least = SURELY_FOUND if 1 in found.values() else FOUND
        if lost := [at for r in labels if found[r] < least for at in range(r.start, r.end)]:
            other = self._parse(text, not_names=lost)
            is_close = parse.log_probability - other.log_probability < NAME_MARGIN
            if is_close and not self._splits_a_name(other, lost):
                parse, labels = other, self._labels(other)
        if not gestures and (reworded := self._reworded(parse, labels)):
            parse, labels = reworded
        if self._request.hearing:
            labels = {name: tempered(some) for name, some in labels.items()}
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

    def _splits_a_name(self, parse: Parse, lost: Sequence[int]) -> bool:
        """Slater Hotel is not any hotel, as "a quiet hotel" is; nor is Hartman Stage The Stage."""
        return any(
            rest.form in ("kind", "name")
            and rest.start - 1 in lost
            and not self._parser.has_seen(parse.words[rest.start - 1])
            and _ANY.isdisjoint(parse.words[max(rest.start - 3, 0) : rest.start + 1])
            for rest in parse.references
        )

    def _as_one_name(self, text: str, parse: Parse) -> Parse | None:
        """A misheard name can look like several references, or like none.

        "Rivington Post Office" may be heard as "River in post office".
        """
        references, is_salient = parse.references, self._request.context.most_salient("place")
        names = [name_key(parse.said(r)) for r in references if r.form == "name"]
        if not references and not is_salient:
            whole = self._parse(text, eagerness=NAME_MARGIN)
        elif len(references) > 1 and names and not _APART.search(parse.carrier):
            is_plain = len(self._atlas.known(names)) == len(names) > 1
            whole = parse if is_plain else parse.with_one_name()
        else:
            return None
        if whole is parse or [r.form for r in whole.references] != ["name"]:
            return None
        (name,) = whole.references
        labels, said = self._find(whole, name), name_key(whole.said(name))
        best = max(labels, key=labels.__getitem__, default="")
        if not best or (best.startswith("=") and self._atlas.known(names)):  # "Asda petrol station"
            return None
        return whole if labels[best] > SURELY_FOUND and len(best) > 0.8 * len(said) else None

    def _reworded(
        self, parse: Parse, labels: dict[Reference, Labels]
    ) -> tuple[Parse, dict[Reference, Labels]] | None:
        """By matching all of it by sound, if that finds a place more surely than the parse did."""
        request, references = self._request, parse.references
        if not request.hearing or request.is_late or len(references) > 1:
            return None
        is_dangling = [r.form for r in references] == ["this"] and not request.context.salient
        sureness = max((p for some in labels.values() for p in some.values()), default=0)
        if sureness > ACT or not (labels or is_dangling or self._parser.novelty(parse)):
            return None
        text, probability = self._names.reworded(request, is_named=bool(labels))
        if probability <= max(sureness, SURELY_FOUND):
            return None
        parse = self._parse(text)
        keys = {r: name_key(parse.said(r)) for r in parse.references if r.form == "name"}
        if not keys or len(self._atlas.known(keys.values())) < len(keys):
            return None
        return parse, {name: {key: probability} for name, key in keys.items()}

    def _labels(self, parse: Parse) -> dict[Reference, Labels]:
        names = [r for r in parse.references[:MAX_REFERENCES] if r.form == "name"]
        return {name: self._find(parse, name) for name in names}

    def _find(self, parse: Parse, name: Reference) -> Labels:
        if name not in self._found:
            is_tired = len(self._found) >= MAX_SEARCHES
            request = replace(self._request, deadline=0) if is_tired else self._request
            labels, best = self._names.find(request, parse.words, name.start, name.end)
            self._scores |= best.scores
            self._found[name] = labels if sum(labels.values()) >= FOUND else {}
        return self._found[name]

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
