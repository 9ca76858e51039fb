"""A phone for the demo, for studies and for tests. Nothing leaves the machine."""

import asyncio
import threading
from dataclasses import replace
from itertools import count

from commute.devices.phone.interface import CallsChanged, News, Tell
from commute.devices.phone.numbers import diallable
from commute.model.phone import Call, CallState, LinkChanged, MessageArrived

NAME = "Pretend phone"
PICKS_UP_S = 2.0
RINGS_S = 30.0


class PretendPhone:
    """Whoever is dialled picks up. `ring` and `receive` can be called from any thread."""

    def __init__(self) -> None:
        self.dialled: list[str] = []
        self.sent: list[tuple[str, str]] = []
        self._calls: dict[str, Call] = {}
        self._timers: dict[str, threading.Timer] = {}  # of the calls that will change by themselves
        self._keys = map(str, count())
        self._lock = threading.RLock()
        self._early: list[News] = []
        self._tell: Tell = self._early.append

    def ring(self, number: str) -> None:
        self._begin(Call("ringing", number), RINGS_S, None)

    def receive(self, number: str, text: str) -> None:
        with self._lock:
            self._tell(MessageArrived(number, "", text))

    async def run(self, tell: Tell) -> None:
        with self._lock:
            self._tell = tell
            for news in LinkChanged(True, NAME), *self._early:
                tell(news)
        await asyncio.Future()

    async def dial(self, number: str) -> None:
        number = diallable(number)
        with self._lock:
            if all(call.number != number for call in self._calls.values()):
                self.dialled.append(number)
                self._begin(Call("dialling", number), PICKS_UP_S, "active")

    async def answer(self, key: str) -> None:
        self._change(key, "active")

    async def hang_up(self, key: str) -> None:
        self._change(key, None)

    async def send(self, number: str, text: str) -> None:
        self.sent.append((number, text))

    def route(self, volume: int, muted: bool) -> bool:
        return True

    def unroute(self) -> None:
        """It has no sound."""

    def _begin(self, call: Call, lasts_s: float, then: CallState | None) -> None:
        def lapse() -> None:
            with self._lock:
                if self._calls.get(key) == call:
                    self._change(key, then)

        with self._lock:
            self._calls[key := next(self._keys)] = call
            self._change(key, call.state)
            timer = self._timers[key] = threading.Timer(lasts_s, lapse)
            timer.daemon = True
            timer.start()

    def _change(self, key: str, state: CallState | None) -> None:
        with self._lock:
            if timer := self._timers.pop(key, None):
                timer.cancel()
            call = self._calls.pop(key, None)
            if call and state:
                for other, under_way in self._calls.items():
                    if state != "ringing" and under_way.state == "active":
                        self._calls[other] = replace(under_way, state="held")
                self._calls[key] = replace(call, state=state)
            self._tell(CallsChanged(dict(self._calls)))
