"""From the microphone's blocks to a result, with recognition begun at the first pause."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from commute.devices.feed import Send
from commute.devices.microphone import level
from commute.model.audio import Audio
from commute.model.context import Context
from commute.model.effects import Listen
from commute.model.events import Failed, LevelMeasured, SpeechEnded, Understood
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
    guessed_extent: int = -1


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
        if capture and not (capture.utterance and capture.utterance.over):
            self._take(capture, block)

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
                self._guess(capture, utterance)
        elif order.after_prompt and not utterance.has_speech:
            self._send(Understood(order.turn, Result("", "none", "reject")))
        else:
            self._send(SpeechEnded(order.turn))
            deliver(self._guess(capture, utterance), order.turn, self._send)

    def _guess(self, capture: _Capture, utterance: Utterance) -> Future[Result]:
        """Recognise all that has been captured, unless nothing has been said since last time."""
        if not capture.guess or capture.guessed_extent != utterance.extent:
            if capture.guess:
                capture.guess.cancel()
            capture.guess = self._recognise(utterance.audio, capture.order.context)
            capture.guessed_extent = utterance.extent
        return capture.guess


def deliver(result: Future[Result], turn: int, send: Send) -> None:
    def done(_: object) -> None:
        if not result.cancelled():
            error = result.exception()
            send(Failed(turn, str(error)) if error else Understood(turn, result.result()))

    result.add_done_callback(done)
