"""Cuts a request into references and the words around them, by Viterbi over a class bigram.

A name may be made of everyday words, and may be misheard, so no list of words can find its edges.
The bigram, learned from the app's examples, says where a place is expected.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from commute.apps.places.atlas.records import name_key
from commute.apps.places.language.numbers import is_number
from commute.apps.places.language.references import LONGEST, Reference, references
from commute.apps.places.language.times import DAYS
from lm.lattice import Words
from lm.spoken import SpokenForms

PLACE, NUMBER, DAY, EDGE = "<place>", "<number>", "<day>", "<edge>"

# In nats.
PHRASE = -1.5  # "here", "a pharmacy"
KNOWN_NAME = -7.0
UNKNOWN_NAME = -6.0  # and then each of its words, by how common it is
CAPITAL = 2.5  # for each word of a name that is written with one
IN_A_NAME = 2e-4  # the least chance of a word there, since names are made of rare words
EVERYDAY = -4.0  # for a name that is spelled like words of the examples, such as "Next"
UNSEEN = 0.3  # the chance that a word around a reference is in none of the examples
RARE, FREQUENT = 1e-6, 1e-4  # chances of a word in English

_HOMOPHONES = {
    "hear": "here",
    "root": "route",
    "roots": "routes",
    "center": "centre",
    "whats": "what's",
    "wheres": "where's",
}
_SLIPS = re.compile(r"\b(?:these|those) (?:to|for)\b")  # for "two" and "four"


@dataclass(frozen=True)
class Parse:
    words: Words
    parts: tuple[Reference | str, ...]  # a word that is not in a reference, or a class of words
    log_probability: float = 0.0

    @property
    def references(self) -> list[Reference]:
        return [part for part in self.parts if isinstance(part, Reference)]

    @property
    def carrier(self) -> str:
        """The words with each reference as "_"."""
        words = list(self.words)
        for reference in reversed(self.references):
            words[reference.start : reference.end] = "_"
        return " ".join(words)

    def said(self, reference: Reference) -> Words:
        return self.words[reference.start : reference.end]

    def with_one_name(self) -> "Parse":
        """With everything from its first reference to its last taken as a name."""
        first, last = self.references[0], self.references[-1]
        before, after = (
            self.parts[: self.parts.index(first)],
            self.parts[self.parts.index(last) + 1 :],
        )
        return replace(self, parts=(*before, Reference("name", first.start, last.end), *after))

    def before(self, reference: Reference) -> str:
        """The words since the reference before it."""
        return self.carrier.split("_")[self.references.index(reference)].strip()


@dataclass(frozen=True)
class _Span:
    start: int
    end: int
    part: Reference | str
    nats: float = 0.0

    @property
    def token(self) -> str:
        return token_of(self.part)


def token_of(part: Reference | str) -> str:
    return part if isinstance(part, str) else PLACE


def words_of(text: str, spoken: SpokenForms) -> Words:
    return tuple(_HOMOPHONES.get(word, word) for word in spoken.words(text))


def parse_example(text: str, spoken: SpokenForms) -> Parse:
    """An example's names are the words with capitals, and its other references are the longest."""
    words, capitals = words_of(text, spoken), _capitals(f". {text}", spoken)
    spans = [s for s in _closed_spans(words) if not capitals & set(words[s.start : s.end])]
    spans = [s for s in spans if not _SLIPS.search(" ".join(words[s.start : s.end]))]
    spans += [
        _Span(start, end, Reference("name", start, end))
        for start, end in _stretches(words)
        if capitals.issuperset(words[start + (words[start] == "the") : end] or ["the"])
    ]
    parts, at = [], 0
    while at < len(words):
        longest = max((s for s in spans if s.start == at), key=lambda s: s.end, default=None)
        parts.append(longest.part if longest else words[at])
        at = longest.end if longest else at + 1
    return Parse(words, tuple(parts))


class Parser:
    def __init__(self, examples: Iterable[Parse], english: Mapping[str, float]) -> None:
        self._english = english
        self._following: dict[str, Counter[str]] = defaultdict(Counter)
        for example in examples:
            for before, token in pairwise([EDGE, *map(token_of, example.parts), EDGE]):
                self._following[before][token] += 1
        self._counts = Counter(token for after in self._following.values() for token in after)
        self._total = self._counts.total()

    def __call__(
        self,
        text: str,
        spoken: SpokenForms,
        known: Callable[[Iterable[str]], Collection[str]],
        not_names: Collection[int] = (),
        eagerness: float = 0.0,
    ) -> Parse:
        """`known` picks out the keys of names that are on the map.

        The words at `not_names` are part of no other name, and `eagerness` is nats for finding one.
        """
        words, capitals = words_of(text, spoken), _capitals(text, spoken)
        keys = {(start, end): name_key(words[start:end]) for start, end in _stretches(words)}
        on_map = known(keys.values())

        def runs_on(start: int, end: int) -> bool:
            """From a name on the map into everyday words: "Maindee if you don't mind"."""
            return any(
                keys[start, cut] in on_map
                and self._usual(words[cut - 1]) < FREQUENT
                and all(self._usual(w) > FREQUENT and w not in capitals for w in words[cut:end])
                for cut in range(start + 1, end - 2)
            )

        spans = [_Span(at, at + 1, word) for at, word in enumerate(words)] + _closed_spans(words)
        for (start, end), key in keys.items():
            name = words[start:end]
            nats = eagerness + CAPITAL * sum(word in capitals for word in name)
            if key in on_map:
                nats += KNOWN_NAME + EVERYDAY * all(map(self.has_seen, name))
            elif any(start <= at < end for at in not_names) or runs_on(start, end):
                continue
            else:
                nats += UNKNOWN_NAME + sum(
                    math.log(max(self._usual(w) / 2, IN_A_NAME)) for w in name
                )
            # "The Coffee Shop" is a name, and "the coffee shop" any of them.
            is_titled = key in on_map and len(name) > 1 and capitals.issuperset(name)
            nats = PHRASE + 0.1 if is_titled else min(nats, PHRASE - 0.1)
            spans.append(_Span(start, end, Reference("name", start, end), nats))
        return self._best(words, spans)

    def has_seen(self, word: str) -> bool:
        """Whether some example has it, outside a reference."""
        return word in self._counts

    def novelty(self, parse: Parse) -> int:
        """How many of its pairs of words are in no example."""
        tokens = pairwise([EDGE, *map(token_of, parse.parts), EDGE])
        return sum(after not in self._following.get(before, ()) for before, after in tokens)

    def _best(self, words: Words, spans: Sequence[_Span]) -> Parse:
        # By position and last token: the best log probability, and the parts that give it.
        reached: list[dict[str, tuple[float, tuple[Reference | str, ...]]]]
        reached = [{EDGE: (0.0, ())}, *({} for _ in words)]
        for span in sorted(spans, key=lambda span: span.start):
            for before, (nats, parts) in reached[span.start].items():
                nats += span.nats + self._log_probability(before, span.token)
                if nats > reached[span.end].get(span.token, (-math.inf,))[0]:
                    reached[span.end][span.token] = nats, (*parts, span.part)
        ends = (
            Parse(words, parts, nats + self._log_probability(last, EDGE))
            for last, (nats, parts) in reached[-1].items()
        )
        return max(ends, key=lambda parse: parse.log_probability)

    def _log_probability(self, before: str, token: str) -> float:
        """Witten-Bell, over continuation counts mixed with English."""
        alone = (1 - UNSEEN) * self._counts[token] / self._total + UNSEEN * self._usual(token)
        if not (after := self._following.get(before)):
            return math.log(alone)
        return math.log((after[token] + len(after) * alone) / (after.total() + len(after)))

    def _usual(self, word: str) -> float:
        return self._english.get(word, RARE)


def _closed_spans(words: Words) -> list[_Span]:
    spans = [_Span(r.start, r.end, r, PHRASE) for r in references(words)]
    for start, end in _stretches(words):
        if is_number(text := " ".join(words[start:end])):
            spans.append(_Span(start, end, NUMBER, PHRASE))
        elif text.removesuffix("s") in DAYS:
            spans.append(_Span(start, end, DAY))
    return spans


def _stretches(words: Words) -> Iterator[tuple[int, int]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            yield start, end


def _capitals(text: str, spoken: SpokenForms) -> set[str]:
    """The words written with a capital that says something: not the first, nor if all are."""
    tokens = text.split()[1:]
    marked = [token for token in tokens if token[0].isupper()]
    if len(marked) == len(tokens) > 3:
        return set()
    plain = re.compile(rf"i|i'\w+|eta|[ap]\.?m\.?|({'|'.join(DAYS)})s?", re.IGNORECASE)
    return {
        word for token in marked if not plain.fullmatch(token) for word in words_of(token, spoken)
    }
