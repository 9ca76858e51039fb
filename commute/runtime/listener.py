"""From the microphone's blocks to a result, with recognition begun at the first pause."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

from commute.devices.feed import Send
from commute.devices.microphone import level
from commute.model.audio import Audio
from commute.model.context import Context
from commute.model.effects import Listen, Reconsider
from commute.model.events import Event, Failed, LevelMeasured, SpeechEnded, Understood
from commute.model.result import Result
from commute.speech.endpoint import HISTORY, Utterance

Recognise = Callable[[Audio, Context], Future[Result]]

_BLOCKS_A_LEVEL = 3


@dataclass
class _Capture:
    order: Listen
    history: list[Audio]
    held: bool
    released: bool = False
    utterance: Utterance | None = None
    blocks: int = 0
    guess: Future[Result] | None = None
    guessed: tuple[Listen, int] | None = None  # in which context, and up to where
    answered: Listen | None = None


class Listener:
    """`hear` belongs to the microphone's thread and does all the work; the rest only leave word."""

    def __init__(self, recognise: Recognise, send: Send) -> None:
        self._recognise = recognise
        self._send = send
        self._ring: deque[Audio] = deque(maxlen=HISTORY)
        self._capture: _Capture | None = None
        self._lock = threading.Lock()

    def listen(self, order: Listen) -> None:
        with self._lock:
            self._capture = _Capture(order, list(self._ring), order.held)

    def reconsider(self, order: Reconsider) -> None:
        """Works even once the microphone has closed, for as long as no result has been sent."""
        capture = self._capture
        if capture and capture.order.turn == order.turn:
            capture.order = replace(capture.order, context=order.context)

    def await_silence(self) -> None:
        if self._capture:
            self._capture.held = False

    def finish(self) -> None:
        if self._capture:
            self._capture.released = True

    def abandon(self) -> None:
        capture, self._capture = self._capture, None
        if capture and capture.guess:
            capture.guess.cancel()

    def hear(self, block: Audio) -> None:
        with self._lock:
            self._ring.append(block)
            capture = self._capture
        if not capture:
            return
        if not (capture.utterance and capture.utterance.over):
            self._take(capture, block)
        elif capture.answered and capture.answered is not capture.order:
            self._answer(capture, capture.utterance)

    def _take(self, capture: _Capture, block: Audio) -> None:
        order = capture.order
        utterance = capture.utterance or Utterance(capture.history, not order.after_prompt)
        capture.utterance, utterance.held = utterance, capture.held
        if capture.released:
            utterance.release()
        utterance.add(block)

        capture.blocks += 1
        if capture.blocks % _BLOCKS_A_LEVEL == 0:
            self._send(LevelMeasured(round(level(block), 2)))
        if not utterance.over:
            if utterance.paused:
                self._guess(capture, order, utterance)
        elif order.after_prompt and not utterance.has_speech:
            self._send(Understood(order.turn, Result("", "none", "reject")))
        else:
            self._send(SpeechEnded(order.turn))
            self._answer(capture, utterance)

    def _answer(self, capture: _Capture, utterance: Utterance) -> None:
        order = capture.answered = capture.order

        def send(event: Event) -> None:
            if capture.order is order:  # or else a touch has overtaken it
                self._send(event)

        deliver(self._guess(capture, order, utterance), order.turn, send)

    def _guess(self, capture: _Capture, order: Listen, utterance: Utterance) -> Future[Result]:
        """Recognise all that has been captured, unless nothing was said or touched since."""
        if not capture.guess or capture.guessed != (order, utterance.extent):
            if capture.guess:
                capture.guess.cancel()
            capture.guess = self._recognise(utterance.audio, order.context)
            capture.guessed = order, utterance.extent
        return capture.guess


def deliver(result: Future[Result], turn: int, send: Send) -> None:
    def done(_: object) -> None:
        if not result.cancelled():
            error = result.exception()
            send(Failed(turn, str(error)) if error else Understood(turn, result.result()))

    result.add_done_callback(done)
