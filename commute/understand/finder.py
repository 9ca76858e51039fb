"""Finds named things: one request's way from a lattice to calibrated meanings."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from commute.model.result import Meaning
from commute.speech.recogniser import Hypothesis
from commute.store.caches import is_whole
from commute.store.home import Home
from commute.understand.app import Collection
from commute.understand.corpus import Corpus, corpus_folder
from commute.understand.evidence import Evidence, add_audio, from_text, respelled
from commute.understand.ranking import Ranking
from commute.understand.request import ACOUSTIC_POWER, Request
from commute.understand.search import Breadth, Match, Search
from index.emissions import Model, Weights
from lm.confusions import Confusions
from lm.lattice import Lattice, Words

MAX_WORDS = 80
SHOWN_BOOST = 5.0  # nats of prior for being on the screen

# A hypothesis's weight in the lattice. Both models charge for every word, so a bonus for each
# letter keeps them from simply preferring the shortest.
NGRAM_POWER, LETTER_BONUS = 0.1, 0.35

TYPED = Breadth(recalled=60, kept=12, nats=7)
QUICK = Breadth(recalled=60, kept=12, nats=5)
THOROUGH = Breadth(recalled=1500, kept=40, nats=9)
CLEAR_RESPELLING, EXACT_RESPELLING = 0.3, 0.08

STAGES = ("lm", "bm25f", "hmmir", "acoustic", "prejudice", "prior")


class Finder:
    """Searches some collections as one. Their index is opened, or built, when first needed."""

    def __init__(self, name: str, collections: Sequence[Collection], home: Home) -> None:
        self.confusions, self.weights = Confusions.load(), Weights()
        self.typed, self.spoken = Ranking.load("typed"), Ranking.load("spoken")
        self._sources = collections, home.spoken_forms, home.cache / name
        self._corpus: Corpus | None = None
        self._opening = threading.Lock()

    def __call__(self, request: Request, boosts: Mapping[str, float] | None = None) -> "Finding":
        """`boosts` are added to the log priors of documents, by key."""
        total: dict[str, float] = {}
        shown = {choice.key: SHOWN_BOOST for choice in request.context.shown}
        for some in (*(c.habits() for c in self._sources[0]), shown, boosts or {}):
            total |= {key: total.get(key, 0) + boost for key, boost in some.items()}
        corpus = self.corpus
        grammar = corpus.phrasings.grammar
        model = Model(corpus.index, grammar, self.confusions, corpus.english, self.weights)
        ranking = self.spoken if request.hearing else self.typed
        return Finding(request, Search(corpus, model, total), ranking)

    @property
    def is_indexed(self) -> bool:
        return is_whole(corpus_folder(*self._sources))

    def refresh(self) -> None:
        if not self._corpus or self._corpus.folder != corpus_folder(*self._sources):
            self._corpus = Corpus.open(*self._sources)

    @property
    def corpus(self) -> Corpus:
        with self._opening:
            if not self._corpus:
                self.refresh()
        assert self._corpus
        return self._corpus


@dataclass(frozen=True)
class Finding:
    """Each stage is worked out when it is first asked for, and kept."""

    request: Request
    search: Search
    ranking: Ranking

    @cached_property
    def words(self) -> Words:
        return self.search.corpus.spoken.words(self.request.text)[:MAX_WORDS]

    @cached_property
    def matches(self) -> list[Match]:
        """From the quick search."""
        if not self.request.hypotheses:
            return []
        lattice = self.lattice(self.request.hypotheses)
        if self.request.hearing:
            return self.search(lattice, QUICK)
        minor = self.search.corpus.phrasings.minor_fields
        return [match.without_guesses(minor) for match in self.search(lattice, TYPED)]

    @cached_property
    def is_clear(self) -> bool:
        """All the contenders sound alike, and much like what was heard."""
        contenders = _contenders(self.matches, QUICK)
        if len({match.said for match in contenders}) != 1:
            return False
        best = contenders[0]
        anchored = any(s.field and s.whole and not s.guessed for s in best.segments)
        return anchored and not best.stray and respelled(self.words, best) < CLEAR_RESPELLING

    @property
    def is_exact(self) -> bool:
        """Whether the best match so far is whole names, spelled as they were heard."""
        whole = (match for match in self.matches[:1] if match.is_whole)
        return any(respelled(self.words, match) < EXACT_RESPELLING for match in whole)

    @property
    def is_promising(self) -> bool:
        """Whether the best match so far accounts for every word."""
        return any(
            not m.stray and respelled(self.words, m) < CLEAR_RESPELLING for m in self.matches[:1]
        )

    @cached_property
    def evidence(self) -> Evidence:
        """Takes the quick search's word when its answer is clear, and else listens again."""
        hearing, matches, breadth = self.request.hearing, self.matches, QUICK
        if not hearing or not self.request.hypotheses:
            return from_text(self.search.corpus, self.words, matches, len(matches))
        if thorough := not (self.is_clear or self.request.is_late):
            matches = self.search(self.lattice(hearing.more_hypotheses()), breadth := THOROUGH)
        weighed = len(_contenders(matches, breadth))
        evidence = from_text(self.search.corpus, self.words, matches, weighed)
        add_audio(evidence, hearing, thorough)
        return evidence

    @cached_property
    def meanings(self) -> list[Meaning]:
        """Best first. What the probabilities leave short of one is "none of these"."""
        owners = self.search.corpus.phrasings.owners
        meanings = []
        for match, probability in self.ranking(self.evidence):
            meaning = owners[match.document.kind].meaning(match.document, match.segments)
            credible = self.request.hearing or not match.is_guesswork
            probability *= meaning.probability if credible else 0
            scores = {stage: match.scores[stage] for stage in STAGES if stage in match.scores}
            meanings.append(replace(meaning, probability=probability, scores=scores))
        return sorted(meanings, key=lambda meaning: -meaning.probability)

    def lattice(self, hypotheses: Sequence[Hypothesis]) -> Lattice:
        corpus = self.search.corpus

        def weighted(text: str, acoustic: float) -> tuple[Words, float]:
            words = corpus.spoken.words(text)[:MAX_WORDS]
            ngrams = corpus.ngrams.log_probability(words)
            letters = sum(map(len, words))
            return words, ACOUSTIC_POWER * acoustic + NGRAM_POWER * ngrams + LETTER_BONUS * letters

        return Lattice.from_hypotheses([weighted(*hypothesis) for hypothesis in hypotheses])


def _contenders(matches: Sequence[Match], breadth: Breadth) -> list[Match]:
    return [match for match in matches if match.odds > matches[0].odds - breadth.nats]
