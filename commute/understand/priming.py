"""A touch makes some words likelier to have been said (Qu and Chai 2008, equation 7)."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from commute.model.result import Choice
from commute.speech.recogniser import Expected, Hearing, Hypothesis
from commute.understand.corpus import Corpus
from commute.understand.examples import Examples
from lm.lattice import Words
from lm.ngram import END, START

PRIMING = 1.0  # the paper's λ
POWER = 0.5  # of the change in the language model, against the recogniser's own score
OTHER_TALK = 1.0  # against one for talk about what was touched
BIGRAM_SHARE = 0.7
NAME_SHARE = 0.1  # of what is said about a thing, its own name


class Bigrams:
    def __init__(self, sentences: Iterable[Words]) -> None:
        self._pairs = Counter(pair for words in sentences for pair in _pairs(words))
        self._firsts = Counter(first for first, _ in self._pairs.elements())
        self._seconds = Counter(second for _, second in self._pairs.elements())
        self._total = max(self._pairs.total(), 1)

    def __call__(self, before: str, word: str) -> float:
        following = self._pairs[before, word] / max(self._firsts[before], 1)
        return BIGRAM_SHARE * following + (1 - BIGRAM_SHARE) * self._seconds[word] / self._total


class Primer:
    def __init__(self, examples: Callable[[], Sequence[Examples]]) -> None:
        self._examples = examples
        self._by_kind: dict[str, Bigrams] = {}
        self._expected: dict[str, Expected] = {}

    def __call__(self, hearing: Hearing, salient: Sequence[Choice], corpus: Corpus) -> Hearing:
        """The same hearing, with its hypotheses weighed by the primed model."""
        read = corpus.spoken.words
        models = []
        for choice in salient:
            if choice.kind not in self._by_kind:
                about = (table for table in self._examples() if choice.kind in table.about)
                self._by_kind[choice.kind] = Bigrams(read(s) for table in about for s in table.say)
            names = Bigrams(read(name) for name in (choice.name, choice.artist) if name)
            models += [
                ((1 - NAME_SHARE) * choice.probability, self._by_kind[choice.kind]),
                (NAME_SHARE * choice.probability, names),
            ]
        scale = 1 + PRIMING * sum(weight for weight, _ in models)

        def gain(text: str) -> float:
            """In nats, over the general model."""
            words = read(text)
            general = corpus.ngrams.probabilities(words)
            primed = (sum(w * model(*pair) for w, model in models) for pair in _pairs(words))
            ratios = zip(primed, general, strict=True)
            return sum(math.log((1 + PRIMING * own / usual) / scale) for own, usual in ratios)

        return _Primed(hearing, gain)

    def expected(self, kind: str) -> Expected:
        """What is said to a car, and above all of a thing of this kind."""
        if kind not in self._expected:
            tables = self._examples()
            own = sum(len(table.say) for table in tables if kind in table.about)
            every = sum(len(table.say) for table in tables)
            self._expected[kind] = tuple(
                (
                    re.sub(r"[^\w' ]", " ", text),
                    (kind in table.about) / max(own, 1) + OTHER_TALK / every,
                )
                for table in tables
                for text in table.say
            )
        return self._expected[kind]


@dataclass(frozen=True)
class _Primed:
    hearing: Hearing
    gain: Callable[[str], float]

    @property
    def no_speech(self) -> float:
        return self.hearing.no_speech

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self._reweighed(self.hearing.hypotheses)

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        return self._reweighed(self.hearing.more_hypotheses())

    def expecting(self, expected: Expected) -> Sequence[Hypothesis]:
        return self.hearing.expecting(expected)

    def score(self, texts: Sequence[str]) -> Sequence[float]:
        return self.hearing.score(texts)

    def prejudice(self, texts: Sequence[str]) -> Sequence[float]:
        return self.hearing.prejudice(texts)

    def _reweighed(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """The best keeps the best's score, since apps read that as how clearly it was heard."""
        scores = {text: score + POWER * self.gain(text) for text, score in hypotheses}
        shift = hypotheses[0][1] - max(scores.values()) if hypotheses else 0
        return sorted(((t, s + shift) for t, s in scores.items()), key=lambda pair: -pair[1])


def _pairs(words: Words) -> Iterable[tuple[str, str]]:
    return pairwise((START, *words, END))
