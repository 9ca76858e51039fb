"""One request's way through the stages, from text or a hearing to the evidence for each match."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from commute.model.errors import CommuteError
from commute.model.result import Context
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.corpus import Corpus
from commute.understand.evidence import Evidence, add_audio, from_text, respelled
from commute.understand.search import Breadth, Match, Search
from index.emissions import Model, Weights
from lm.confusions import Confusions
from lm.lattice import Lattice, Words

MAX_WORDS = 80
NO_SPEECH = 0.35  # above this the recogniser's words are its own invention
SHOWN_BOOST = 5.0  # nats of prior for being on the screen

# A hypothesis's weight in the lattice. Both models charge for every word, so a bonus for each
# letter keeps them from simply preferring the shortest.
ACOUSTIC_POWER, NGRAM_POWER, LETTER_BONUS = 0.6, 0.1, 0.35

TYPED = Breadth(recalled=60, kept=12, nats=7)
QUICK = Breadth(recalled=60, kept=12, nats=5)
THOROUGH = Breadth(recalled=1500, kept=40, nats=9)
CLEAR_RESPELLING = 0.3


@dataclass(frozen=True)
class Interpreter:
    corpus: Corpus
    confusions: Confusions = field(default_factory=Confusions.load)
    weights: Weights = field(default_factory=Weights)

    def read(self, text: str, context: Context) -> Evidence:
        words = self.corpus.spoken.words(text)
        if len(words) > MAX_WORDS:
            raise CommuteError(f"A request can have {MAX_WORDS} words; this has {len(words)}.")
        matches = self.search(context)(Lattice.of(words), TYPED)
        return from_text(self.corpus, words, matches, len(matches))

    def listen(self, hearing: Hearing, context: Context) -> Evidence:
        """Takes the quick search's word when its answer is clear, and else listens again."""
        if hearing.no_speech > NO_SPEECH or not hearing.hypotheses:
            return Evidence()
        search = self.search(context)
        words = self.corpus.spoken.words(hearing.hypotheses[0][0])
        matches = search(self.lattice(hearing.hypotheses), QUICK)
        contenders = _contenders(matches, QUICK)
        if thorough := not _is_clear(words, contenders):
            matches = search(self.lattice(hearing.more_hypotheses()), THOROUGH)
            contenders = _contenders(matches, THOROUGH)
        evidence = from_text(self.corpus, words, matches, len(contenders))
        add_audio(evidence, hearing, thorough)
        return evidence

    def lattice(self, hypotheses: Sequence[Hypothesis]) -> Lattice:
        def weighted(text: str, acoustic: float) -> tuple[Words, float]:
            words = self.corpus.spoken.words(text)[:MAX_WORDS]
            ngrams = self.corpus.ngrams.log_probability(words)
            letters = sum(map(len, words))
            return words, ACOUSTIC_POWER * acoustic + NGRAM_POWER * ngrams + LETTER_BONUS * letters

        return Lattice.from_hypotheses([weighted(*hypothesis) for hypothesis in hypotheses])

    def search(self, context: Context) -> Search:
        corpus = self.corpus
        boosts: dict[str, float] = {}
        for app in dict.fromkeys(corpus.phrasings.owners.values()):
            boosts |= app.habits()
        for choice in context.shown:
            boosts[choice.key] = boosts.get(choice.key, 0) + SHOWN_BOOST
        grammar = corpus.phrasings.grammar
        model = Model(corpus.index, grammar, self.confusions, corpus.english, self.weights)
        return Search(corpus, model, boosts)


def _contenders(matches: Sequence[Match], breadth: Breadth) -> list[Match]:
    return [match for match in matches if match.odds > matches[0].odds - breadth.nats]


def _is_clear(words: Words, contenders: Sequence[Match]) -> bool:
    """All the contenders sound alike, and much like what was heard: listening cannot add more."""
    if len({match.said for match in contenders}) != 1:
        return False
    best = contenders[0]
    anchored = any(s.field and s.whole and not s.guessed for s in best.segments)
    return anchored and not best.stray and respelled(words, best) < CLEAR_RESPELLING
