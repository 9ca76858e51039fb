"""The learned model: where exchanges end, and how each is going."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from commute.understand.exchanges.exchange import Exchange, Heard, Lexicon
from commute.understand.exchanges.space import Moments, Space
from commute.understand.exchanges.turn import OUTCOMES, Outcome
from index.ragged import Floats

SHIPPED = Path(__file__).with_name("model.npz")  # written by benchmarks.exchanges

LONG_SILENCE_S = 60  # ends an exchange, whatever is said next
NEW_SUBJECT, NO_REPLY = 0.6, 0.95  # a turn past both distances starts one, however soon it comes
REQUEST = 0.85  # a turn that is further from the replies may be a request


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    splitting: Floats  # log odds of a new exchange, for each entry of `Exchange.gap`
    words: Moments
    sound: Moments
    alpha: float  # the share of the words in a distance

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with np.load(path) as file:
            words, directions, reply, splitting, alpha, *moments = file.values()
        lexicon = Lexicon(words.tolist(), directions, reply)
        return cls(lexicon, splitting, Moments(*moments[:3]), Moments(*moments[3:]), float(alpha))

    def save(self, path: Path = SHIPPED) -> None:
        lexicon = self.lexicon.words, self.lexicon.directions, self.lexicon.reply
        moments = *self.words.parts, *self.sound.parts
        np.savez_compressed(path, *lexicon, self.splitting, self.alpha, *moments)

    def plus(self, words: Moments, sound: Moments) -> Self:
        return replace(self, words=self.words.plus(words), sound=self.sound.plus(sound))

    def chance_of_break(self, exchange: Exchange, turn: Heard) -> float:
        """That the turn starts a new exchange: the paper's algorithm 2."""
        if not 0 <= turn.at - exchange.turns[-1].at < LONG_SILENCE_S:
            return 1.0
        *_, from_exchange, from_replies = gap = exchange.gap(turn, self.lexicon)
        if from_exchange > NEW_SUBJECT and from_replies > NO_REPLY:
            return 1.0
        return float(np.exp(-np.logaddexp(0, -gap @ self.splitting)))

    def outcome(self, exchange: Exchange) -> Outcome:
        """The nearest, by equation 6. Typed turns are judged by their words alone.

        Neither a first turn nor a request that was understood is ever a failure.
        """
        words, sound = self._spaces
        distances = words.distances(exchange.words(self.lexicon))
        if (change := exchange.sound) is not None:
            distances = self.alpha * distances + (1 - self.alpha) * sound.distances(change)
        last = exchange.turns[-1]
        is_request = 1 - last.meaning @ self.lexicon.reply > REQUEST
        if len(exchange.turns) == 1 or (is_request and last.decision in ("act", "confirm")):
            distances[OUTCOMES.index("failed")] = np.inf
        return OUTCOMES[distances.argmin()]

    @cached_property
    def _spaces(self) -> tuple[Space, Space]:
        return Space(self.words), Space(self.sound)
