"""What a request wants to know, from its words and multimodal terms."""

import json
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Self

from commute.apps.places import categories
from commute.apps.places.language import lsa
from commute.apps.places.language.parser import EDGE, Parse, parse_example, token_of
from commute.apps.places.language.references import Form, Reference
from commute.store.caches import cached, shared_cache
from commute.understand.examples import read_examples
from lm.spoken import SpokenForms

EXAMPLES = Path(__file__).parents[1] / "examples.toml"
HEARD = EXAMPLES.with_name("heard.tsv")

FORMAT = 1
SHARPNESS = 8.0  # nats for each unit of a goal's weight
INTENT_POWER = 0.5  # of the interpreter's own opinion, which knows words that no example has

# A reference, or None, with the kind of gesture aligned to it, or "".
Pairing = tuple[Reference | None, str]

_TELLING = {categories.STATION, categories.TRAM_STOP, categories.BUS_STOP, categories.BUS_STATION}
# The examples have no strokes, so each is learned with one of those that could go with it.
_GESTURES: dict[Form, Sequence[str]] = {
    "here": ("point", "point", "circle", "stroke", ""),
    "this": ("point", "point", "circle", "stroke", ""),
    "these": ("points", "circle", "stroke"),
    "street": ("stroke", "point", ""),
    "area": ("circle", "circle", ""),
    "route": ("stroke",),
}
_UNSPOKEN = ("", "point", "points", "circle", "stroke")


@dataclass(frozen=True)
class Goals:
    projection: lsa.Projection

    @classmethod
    def load(cls) -> Self:
        """Learned from clean and recognised examples when first needed, and kept in the cache."""

        def build(folder: Path) -> None:
            lsa.Projection.learn(*training_set([*examples(), *recognised()])).save(folder)

        return cls(lsa.Projection.load(cached(cache_folder(), build)))

    def __call__(self, terms: lsa.Terms, expected: Mapping[str, float]) -> dict[str, float]:
        """Probabilities, given those that the interpreter expected."""
        odds = {
            goal: math.exp(SHARPNESS * weight) * (expected.get(goal, 0) + 0.01) ** INTENT_POWER
            for goal, weight in self.projection(terms).items()
        }
        return {goal: odd / sum(odds.values()) for goal, odd in odds.items()}


def terms_of(parse: Parse, pairings: Sequence[Pairing]) -> list[str]:
    """Words, pairs of them, and a term such as `<these|circle>` for each reference or gesture."""
    tokens = [token_of(part) for part in parse.parts]
    tokens = [t[:-1] if len(t) > 3 and t[-1] == "s" and t[-2] not in "sui'" else t for t in tokens]
    kinds = [f"<{r.kind}>" for r in parse.references if r.kind in _TELLING]
    multimodal = [f"<{r.form if r else ''}|{gesture}>" for r, gesture in pairings]
    return [*tokens, *map(" ".join, pairwise([EDGE, *tokens, EDGE])), *kinds, *multimodal]


def examples() -> Iterator[tuple[str, Parse]]:
    """Each with its goal, which is empty for a call."""
    spoken = SpokenForms()
    for table in read_examples(EXAMPLES):
        goal = json.loads(table.label)[1].get("goal", "")
        yield from ((goal, parse_example(text, spoken)) for text in table.say)


def recognised() -> Iterator[tuple[str, Parse]]:
    spoken = SpokenForms()
    for line in HEARD.read_text("utf-8").splitlines()[1:]:
        goal, text = line.split("\t")
        yield goal, parse_example(text[:1].lower() + text[1:], spoken)


def training_set(labelled: Sequence[tuple[str, Parse]]) -> tuple[list[lsa.Terms], list[str]]:
    chance = random.Random(0)
    inquiries: dict[tuple[str, ...], str] = {}
    for goal, parse in labelled:
        pairings: list[Pairing] = [
            (reference, chance.choice(_GESTURES.get(reference.form, [""])))
            for reference in parse.references
        ]
        if not pairings and (gesture := chance.choice(_UNSPOKEN)):
            pairings = [(None, gesture)]
        if goal:
            inquiries[tuple(terms_of(parse, pairings))] = goal
    return list(inquiries), list(inquiries.values())


def cache_folder() -> Path:
    files = (path.read_bytes() for path in (EXAMPLES, HEARD, categories.FILE))
    digest = sha256(repr((FORMAT, lsa.RETAINED, *files)).encode()).hexdigest()
    return shared_cache() / "goals" / digest[:16]
