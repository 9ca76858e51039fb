"""The driver's turns: hearing and understanding each, and judging how the exchange is going."""

import threading
import time
from concurrent.futures import Future
from functools import partial
from typing import assert_never

from commute.devices.feed import Send
from commute.model import effects
from commute.model.audio import Audio
from commute.model.context import Context
from commute.model.events import Judged, Prepared, SpeechEnded
from commute.model.result import Result
from commute.runtime.listener import Listener, deliver
from commute.runtime.requests import Ask
from commute.runtime.workers import Worker
from commute.speech.stopping import stopped_by
from commute.understand.exchanges import Exchanges, Turn


class Understanding:
    """Speech has a worker of its own, so typed requests need not wait for the recogniser."""

    def __init__(self, ask: Ask, exchanges: Exchanges, send: Send) -> None:
        self.listener = Listener(self._recognise, send)
        self.recogniser = Worker("speech")
        self._reader, self._judge = Worker("text"), Worker("judge")
        self._ask = ask
        self._exchanges = exchanges
        self._send = send
        self._clip: Audio | None = None  # of the turn under way, until it has been judged
        self._has_heard = False
        self._overtaken = threading.Event()  # of the latest recognition

    def carry_out(self, effect: effects.HearingEffect) -> None:
        match effect:
            case effects.Listen():
                self.listener.listen(effect)
            case effects.Reconsider():
                self.listener.reconsider(effect)
            case effects.AwaitSilence():
                self.listener.await_silence()
            case effects.FinishListening():
                self.listener.finish()
            case effects.Understand(turn, context, text):
                deliver(self._reader.submit(partial(self._ask, text, context)), turn, self._send)
            case effects.Judge(number, heard, decision):
                taken = Turn(text=heard, decision=decision, at=time.monotonic(), audio=self._clip)
                self._clip = None
                self._judge.submit(
                    lambda: self._send(Judged(number, self._exchanges.judge(taken).is_failing))
                )
            case effects.Learn(outcome):
                self._judge.submit(partial(self._exchanges.record, outcome))
            case _:
                assert_never(effect)

    def hear_sample(self, order: effects.SpeakSample, audio: Audio) -> None:
        self._send(SpeechEnded(order.turn))
        deliver(self._recognise(audio, order.context), order.turn, self._send)

    def abandon(self) -> None:
        self.listener.abandon()
        self._overtaken.set()
        self._clip = None

    def close(self) -> None:
        for worker in (self.recogniser, self._reader, self._judge):
            worker.close()

    def _recognise(self, audio: Audio, context: Context) -> Future[Result]:
        self._overtaken.set()
        overtaken = self._overtaken = threading.Event()

        def job() -> Result:
            with stopped_by(overtaken):
                result = self._ask(audio, context)
            if not self._has_heard:  # news, if the recogniser's download failed at the start
                self._has_heard = True
                self._send(Prepared())
            return result

        self._clip = audio
        return self.recogniser.submit(job)
