"""One clip as Whisper hears it, set against what Whisper would say without hearing it."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from commute.speech.recogniser import Expected, Hypothesis
from commute.speech.whisper.beam import BeamSearch
from commute.speech.whisper.engine import Tokens
from commute.speech.whisper.expectation import Expectation
from commute.speech.whisper.predictor import Predictor
from commute.speech.whisper.vocabulary import END, Distribution, Vocabulary

QUICK, SLOW = (3, 4.0), (6, 6.0)  # beams, and their width in nats
TOKENS_PER_SECOND = 6  # more than anyone says, and a bound on loops
SHORTEST_WORD_S = 0.1
CONTRAST = 0.35  # the power of the deaf model that the slow search divides out

Steer = Callable[[Tokens, Distribution, Distribution], Distribution]  # of a path: heard, and deaf

_expectation = lru_cache(maxsize=4)(Expectation)


class WhisperHearing:
    def __init__(
        self, heard: Predictor, deaf: Predictor, vocabulary: Vocabulary, seconds: float
    ) -> None:
        self._heard, self._deaf = heard, deaf
        self._vocabulary = vocabulary
        self._max_tokens = 4 + round(seconds * TOKENS_PER_SECOND)
        self._spellings: dict[str, Tokens] = {}  # the search's own tokens, by lower-case text
        self._more: list[Hypothesis] = []
        self.no_speech = heard.no_speech if seconds >= SHORTEST_WORD_S else 1.0
        self.hypotheses = self._search(*QUICK, steer=None)

    def more_hypotheses(self) -> list[Hypothesis]:
        self._more = self._more or self._search(
            *SLOW, lambda _, heard, deaf: _contrasted(heard, deaf)
        )
        return self._more

    def expecting(self, expected: Expected) -> list[Hypothesis]:
        return self._search(*SLOW, _expectation(expected, self._vocabulary).steer)

    def score(self, texts: Sequence[str]) -> list[float]:
        return self._heard.score([self._path(text) for text in texts])

    def prejudice(self, texts: Sequence[str]) -> list[float]:
        return self._deaf.score([self._path(text) for text in texts])

    def _search(self, beams: int, width: float, steer: Steer | None) -> list[Hypothesis]:
        def following(paths: Sequence[Tokens]) -> list[Distribution]:
            for path in paths:  # a later spelling of the same text is a longer, rarer one
                self._spellings.setdefault("".join(map(self._vocabulary.piece, path)).lower(), path)
            heard = self._heard.following(paths)
            return list(map(steer, paths, heard, self._deaf.following(paths))) if steer else heard

        search = BeamSearch(self._vocabulary, beams, width, self._max_tokens)
        return [(beam.text.strip(), beam.log_probability) for beam in search.run(following)]

    def _path(self, text: str) -> Tokens:
        """Its tokens: those already decoded, as far as a search got with these words."""
        words = text.split()
        for count in range(len(words), 0, -1):
            known = self._spellings.get(" " + " ".join(words[:count]).lower())
            if known and not self._vocabulary.needs_digit(known):
                return known + self._vocabulary.writable(words[count:])
        return self._vocabulary.writable(words)


def _contrasted(heard: Distribution, deaf: Distribution) -> Distribution:
    """Moves probability to the words that the audio, and not habit, suggests. END keeps its own."""
    words: Distribution = heard * (deaf + 1e-6) ** -CONTRAST
    words[END] = 0
    words *= max(1 - heard[END], 1e-6) / words.sum()
    words[END] = heard[END]
    return words
