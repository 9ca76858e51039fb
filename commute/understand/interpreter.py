"""One request's way through the stages, from text or a hearing to a Result."""

from dataclasses import dataclass, field, replace

from commute.model.errors import CommuteError
from commute.model.result import MAX_CHOICES, Context, Result
from commute.speech.recogniser import Hearing
from commute.understand.corpus import Corpus
from commute.understand.decision import OBEY, decide
from commute.understand.evidence import Evidence, weigh
from commute.understand.ranking import Ranking
from commute.understand.search import Match, Search
from lm.confusions import Confusions
from lm.lattice import Lattice, Words

MAX_WORDS = 80
NO_SPEECH = 0.6  # above this the recogniser's words are its own invention
SHOWN_BOOST = 5.0  # nats of prior for being on the screen

# A hypothesis's weight in the lattice. The n-gram model charges for every word, so a bonus for
# each letter keeps it from simply preferring the shortest.
ACOUSTIC_POWER, NGRAM_POWER, LETTER_BONUS = 0.6, 0.05, 0.14

NARROW, WIDE = 60, 700  # documents that HMMIR reads at first, and when none of them stands out
CLEAR = 6.0  # nats by which a match that stands out beats being any English
SHORTLIST, SHORTLIST_NATS = 24, 9.0


@dataclass(frozen=True)
class Interpreter:
    corpus: Corpus
    confusions: Confusions = field(default_factory=Confusions.load)

    def read(self, text: str, context: Context) -> Evidence:
        words = self.corpus.spoken.words(text)
        if len(words) > MAX_WORDS:
            raise CommuteError(f"A request can have {MAX_WORDS} words; this has {len(words)}.")
        matches = self._search(Lattice.of(words), context).matches(NARROW, 2 * MAX_CHOICES)
        return weigh(self.corpus, words, matches, (), None)

    def listen(self, hearing: Hearing, context: Context) -> Evidence:
        if hearing.no_speech > NO_SPEECH or not hearing.hypotheses:
            return Evidence((), (), (), {})
        search = self._search(self.lattice(hearing), context)
        matches = search.matches(NARROW, SHORTLIST)
        if not matches or not _stands_out(matches[0]):
            matches = search.matches(WIDE, SHORTLIST)
        close = sum(match.score > matches[0].score - SHORTLIST_NATS for match in matches)
        words = self.corpus.spoken.words(hearing.hypotheses[0][0])
        return weigh(self.corpus, words, matches[:close], matches[close:][:MAX_CHOICES], hearing)

    def lattice(self, hearing: Hearing) -> Lattice:
        def weighted(words: Words, acoustic: float) -> tuple[Words, float]:
            ngrams = self.corpus.ngrams.log_probability(words)
            letters = sum(map(len, words))
            return words, ACOUSTIC_POWER * acoustic + NGRAM_POWER * ngrams + LETTER_BONUS * letters

        read = self.corpus.spoken.words
        return Lattice.from_hypotheses(
            [weighted(read(text)[:MAX_WORDS], score) for text, score in hearing.hypotheses]
        )

    def conclude(self, heard: str, evidence: Evidence, ranking: Ranking) -> Result:
        phrasings = self.corpus.phrasings
        meanings = [
            (
                phrasings.owners[match.document.kind].meaning(match.document, match.segments),
                match,
                p,
            )
            for match, p in ranking(evidence)
        ]
        if not meanings:
            return Result(
                heard if evidence.words else "",
                phrasings.intent_by_keyword(evidence.words) or "none",
                "reject",
            )
        best, _, probability = meanings[0]
        if not best.choice and probability >= OBEY:
            return Result(heard, best.intent, "act", slots=best.slots)
        offered = [(meaning, match, p) for meaning, match, p in meanings if meaning.choice]
        choices = tuple(
            replace(meaning.choice, probability=p, scores=match.scores)
            for meaning, match, p in offered[:MAX_CHOICES]
            if meaning.choice
        )
        decision = decide(choices)
        if decision == "reject":
            return Result(
                heard, phrasings.intent_by_keyword(evidence.words) or "none", decision, choices
            )
        return Result(heard, offered[0][0].intent, decision, choices, offered[0][0].slots)

    def _search(self, lattice: Lattice, context: Context) -> Search:
        boosts: dict[str, float] = {}
        for app in dict.fromkeys(self.corpus.phrasings.owners.values()):
            boosts |= app.habits()
        for choice in context.shown:
            boosts[choice.key] = boosts.get(choice.key, 0) + SHOWN_BOOST
        return Search(self.corpus, self.confusions, lattice, boosts)


def _stands_out(match: Match) -> bool:
    return match.score > CLEAR and not any(segment.is_filler for segment in match.segments)
