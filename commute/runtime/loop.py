"""The one event loop, which owns the dialog's state."""

import queue
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from commute.dialog import machine
from commute.dialog.view import view
from commute.model.effects import Effect, StartTimer
from commute.model.events import Event, Timer, TimerFired
from commute.model.view import View
from commute.runtime.workers import contained

T = TypeVar("T")


class Topic(Generic[T]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[[T], object]] = {}

    def subscribe(self, callback: Callable[[T], object]) -> Callable[[], None]:
        key = object()
        self._callbacks[key] = callback

        def unsubscribe() -> None:
            self._callbacks.pop(key, None)

        return unsubscribe

    def publish(self, value: T) -> None:
        for callback in self._callbacks.copy().values():
            with contained():
                callback(value)


class Loop:
    """`send` is safe from any thread. Subscribers and `carry_out` run here, and must not wait."""

    def __init__(self, first: machine.Step) -> None:
        self._state, self._first_effects = first
        self._inbox: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._timers: dict[Timer, float] = {}
        self.view = view(self._state)
        self.views: Topic[View] = Topic()
        self.events: Topic[Event] = Topic()

    def send(self, event: Event) -> None:
        self._inbox.put(event)

    def stop(self) -> None:
        self._inbox.put(None)

    def run(self, carry_out: Callable[[Effect], None]) -> None:
        self._perform(self._first_effects, carry_out)
        while event := self._next_event():
            with contained():
                self._state, effects = machine.step(self._state, event)
                self._perform(effects, carry_out)
                if (shown := view(self._state)) != self.view:
                    self.view = shown
                    self.views.publish(shown)
                self.events.publish(event)

    def _perform(self, effects: tuple[Effect, ...], carry_out: Callable[[Effect], None]) -> None:
        for effect in effects:
            if isinstance(effect, StartTimer):
                self._timers[effect.timer] = time.monotonic() + effect.seconds
            else:
                with contained():
                    carry_out(effect)

    def _next_event(self) -> Event | None:
        if not self._timers:
            return self._inbox.get()
        timer = min(self._timers, key=self._timers.__getitem__)
        if (wait_s := self._timers[timer] - time.monotonic()) > 0:
            try:
                return self._inbox.get(timeout=wait_s)
            except queue.Empty:
                pass
        del self._timers[timer]
        return TimerFired(timer)
