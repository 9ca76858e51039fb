"""Follows a stream of turns: splits it into exchanges, judges each, and learns how they end."""

import threading
from functools import cached_property
from pathlib import Path
from typing import Literal

from commute.store.database import Database
from commute.understand.embedding import embedder
from commute.understand.exchanges.exchange import Exchange, Heard
from commute.understand.exchanges.experience import Experience
from commute.understand.exchanges.model import SHIPPED, Model
from commute.understand.exchanges.turn import Judgement, Turn

# A turn that is this likely to be a fresh request is not blamed for what went before.
DOUBT = 0.25


class Exchanges:
    """Safe from any thread. With no database, what it learns is forgotten with it."""

    def __init__(
        self, models: Path | None = None, database: Database | None = None, start: Path = SHIPPED
    ) -> None:
        self._models, self._database, self._start = models, database, start
        self._open: Exchange | None = None
        self._latest = Judgement(0, 0, "pending")
        self._lock = threading.Lock()

    def judge(self, turn: Turn) -> Judgement:
        """How the exchange stands after this turn. Its first turn is never judged a failure."""
        return self.judge_heard(Heard.of(turn, embedder(self._models)))

    def judge_heard(self, turn: Heard) -> Judgement:
        with self._lock:
            chance = self._model.chance_of_break(self._open, turn) if self._open else 1.0
            if self._open and chance < 0.5:
                self._open = self._open.continued(turn)
                number, turns = self._latest.exchange, self._latest.turns + 1
            else:
                self._open = Exchange((turn,))
                number, turns = self._latest.exchange + 1, 1
            outcome = self._model.outcome(self._open)
            if outcome == "failed" and chance > DOUBT:
                outcome = "pending"
            self._latest = Judgement(number, turns, outcome)
            return self._latest

    def record(self, outcome: Literal["succeeded", "failed"]) -> None:
        """Close the open exchange, if there is one, and learn from how it ended."""
        with self._lock:
            exchange, self._open = self._open, None
            if not exchange:
                return
            if len(exchange.turns) > 1:
                self._experience = self._experience.after(Exchange(exchange.turns[:1]), "pending")
            self._experience = self._experience.after(exchange, outcome)
            self._model = self._experience.model
            if self._database:
                self._experience.save(self._database)

    @cached_property
    def _experience(self) -> Experience:
        return Experience.load(Model.load(self._start), self._database)

    @cached_property
    def _model(self) -> Model:
        return self._experience.model
