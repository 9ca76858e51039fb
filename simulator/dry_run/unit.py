"""The real dialog and the real search, with devices that only take up simulated time."""

import heapq
import json
import math
from collections.abc import Iterable
from itertools import count

from commute.dialog import machine
from commute.dialog.state import Rules
from commute.dialog.view import view
from commute.model import effects, events
from commute.model.context import Context
from commute.model.phone import MessageSent, SendMessage
from commute.model.result import Result
from commute.runtime import shelves
from commute.runtime.assistant import Assistant
from commute.runtime.conditions import Conditions, Treatment
from commute.runtime.plain import encode, write_event
from commute.understand.exchanges import Exchanges, Turn
from simulator.link import Message

WORD_S = 0.36
ENDPOINT_S, RECOGNITION_S, REPLY_WAIT_S = 0.7, 0.8, 5.0


class SimulatedUnit:
    """It plays nothing and remembers nothing, so each simulated driver meets the same unit."""

    def __init__(self, assistant: Assistant) -> None:
        self._library = assistant.library
        self._conditions = Conditions(assistant.ask)
        self._exchanges = Exchanges(assistant.settings.speech.models)
        self._queue: list[tuple[float, int, events.Event]] = []
        self._order = count()
        self._timers: dict[events.Timer, float] = {}
        self._listening: tuple[int, Context] | None = None
        self._gives_up_at = math.inf
        self._now = self._quiet_at = 0.0
        self._state, first = machine.begin(Rules("socket"), volume=50)
        self.view = view(self._state)
        for effect in first:
            self._carry_out(effect)
        self.send(events.Prepared())

    @property
    def is_speaking(self) -> bool:
        return self._now < self._quiet_at

    def send(self, event: events.Event, after_s: float = 0.0) -> None:
        heapq.heappush(self._queue, (self._now + after_s, next(self._order), event))

    def treat(self, treatment: Treatment) -> None:
        self._conditions.treatment = treatment

    def hear(self, text: str) -> None:
        """The driver has just finished saying this, and is heard without a mistake."""
        if self._listening:
            (turn, context), self._listening = self._listening, None
            self.send(events.SpeechEnded(turn), ENDPOINT_S)
            result = self._conditions.ask(text, context)
            self.send(events.Understood(turn, result), ENDPOINT_S + RECOGNITION_S)

    def news(self, now: float) -> Iterable[tuple[float, Message]]:
        self._now = now
        for timer in [timer for timer, due in self._timers.items() if due <= now]:
            del self._timers[timer]
            self.send(events.TimerFired(timer))
        if self._listening and now >= self._gives_up_at:
            self.send(events.Understood(self._listening[0], Result("", "none", "reject")))
            self._listening = None
        while self._queue and self._queue[0][0] <= now:
            event = heapq.heappop(self._queue)[2]
            self._state, wanted = machine.step(self._state, event)
            for effect in wanted:
                self._carry_out(effect)
            if (shown := view(self._state)) != self.view:
                self.view = shown
                yield now, json.loads(encode({"view": shown}))
            yield now, json.loads(encode({"event": write_event(event)}))

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Listen(turn, context):
                self._listening = turn, context
                self._gives_up_at = self._now + REPLY_WAIT_S if effect.after_prompt else math.inf
            case effects.Interrupt():
                self._listening, self._quiet_at = None, 0.0
            case effects.Say(turn, prompt):
                self._quiet_at = self._now + speaking_s(prompt.text)
                self.send(events.PromptEnded(turn), speaking_s(prompt.text))
            case effects.StartTimer(timer, seconds):
                self._timers[timer] = self._now + seconds
            case effects.Fetch(ticket, source) if source not in ("queue", "contacts"):
                self.send(events.Listed(ticket, shelves.fetch(self._library, effect)))
            case effects.Start(turn, choice):
                self.send(events.Started(turn, choice))
            case effects.Judge(turn, heard, decision):
                judgement = self._exchanges.judge(Turn(heard, decision, self._now))
                self.send(events.Judged(turn, judgement.is_failing))
            case effects.Learn(outcome):
                self._exchanges.record(outcome)
            case SendMessage(_, number, name):
                self.send(MessageSent(number, name), after_s=0.5)


def speaking_s(text: str) -> float:
    return WORD_S * (len(text.split()) + 1)
