"""One exchange so far, as the numbers that it is split and judged by."""

import re
from dataclasses import dataclass
from typing import Self, get_args

import numpy as np

from commute.model.result import Decision
from commute.understand.embedding import Embedder
from commute.understand.exchanges.prosody import prosody
from commute.understand.exchanges.turn import Turn
from index.ragged import Floats

MAX_CHARACTERS = 200  # of a turn; how it is going shows by then
MAX_TURNS = 4  # that are kept: the first, and the latest


@dataclass(frozen=True)
class Heard:
    """A turn, without its audio."""

    words: frozenset[str]
    meaning: Floats
    sound: Floats | None
    decision: Decision
    at: float

    @classmethod
    def of(cls, turn: Turn, embed: Embedder) -> Self:
        words = re.findall(r"[\w']+", turn.text[:MAX_CHARACTERS].lower())
        sound = None if turn.audio is None else prosody(turn.audio)
        return cls(frozenset(words), embed([" ".join(words)])[0], sound, turn.decision, turn.at)


@dataclass(frozen=True)
class Lexicon:
    """What is kept of wording: a few common words, and a few directions of the embedding."""

    words: list[str]
    directions: Floats  # [outcome, dimension]
    reply: Floats  # where the turns lie that answer the unit, as against those that ask afresh


@dataclass(frozen=True)
class Exchange:
    turns: tuple[Heard, ...]

    def continued(self, turn: Heard) -> Self:
        first, *later = *self.turns, turn
        return type(self)((first, *later[1 - MAX_TURNS :]))

    def gap(self, turn: Heard, lexicon: Lexicon) -> Floats:
        """How far a new turn is from it: in time, then in meaning. The first entry is constant."""
        last = self.turns[-1]
        silence = np.log1p(max(turn.at - last.at, 0))
        is_open = last.decision != "act"
        nearest = max(turn.meaning @ earlier.meaning for earlier in self.turns)
        return np.array([1, silence, is_open, 1 - nearest, 1 - turn.meaning @ lexicon.reply])

    def words(self, lexicon: Lexicon) -> Floats:
        """The linguistic features. The unit's side of the talk is its decisions."""
        *earlier, last = self.turns
        repetition = max((last.meaning @ turn.meaning for turn in earlier), default=0)
        unanswered = sum(turn.decision != "act" for turn in self.turns)
        return np.concatenate(
            [
                [word in self.new_words for word in lexicon.words],
                np.einsum("nd,d->n", lexicon.directions, self.new_meaning),
                [last.decision == decision for decision in get_args(Decision)],
                [repetition, len(earlier), unanswered],
            ]
        )

    @property
    def new_words(self) -> frozenset[str]:
        """Of the last turn. Leaving out the first's makes "I said Adele" much like "I said mum"."""
        return self.turns[-1].words - self.turns[0].words

    @property
    def new_meaning(self) -> Floats:
        first, last = self.turns[0].meaning, self.turns[-1].meaning
        return np.asarray(last - (last @ first) * first)

    @property
    def sound(self) -> Floats | None:
        """The acoustic features: the change since the first turn, so that no voice stands out."""
        first, last = self.turns[0].sound, self.turns[-1].sound
        return None if first is None or last is None else last - first
