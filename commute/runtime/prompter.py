"""Has the voice speak through the mixer, off the loop."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from commute.devices.feed import Send
from commute.devices.mixer import Mixer
from commute.devices.sound import RATE
from commute.model.audio import SAMPLE_RATE, Audio
from commute.model.effects import Say, SpeakSample
from commute.model.errors import CommuteError
from commute.model.events import Failed, FaultChanged, PromptEnded
from commute.runtime.workers import Worker
from commute.speech.voice import Voice, resample

_LOUDNESS = 0.6
_TAIL_S = 0.25  # for the last word to leave the speaker before the microphone reopens


class Prompter:
    def __init__(self, voice: Voice, mixer: Mixer, send: Send, enabled: bool) -> None:
        self._voice = voice
        self._mixer = mixer
        self._send = send
        self._enabled = enabled
        self._worker = Worker("voice")
        self._hushes = 0
        self._hushing = threading.Lock()

    def prepare(self) -> Future[None]:
        def job() -> None:
            try:
                if self._enabled:
                    self._voice.prepare()
            except CommuteError as error:
                self._enabled = False
                self._send(FaultChanged("voice", str(error)))

        return self._worker.submit(job)

    def say(self, order: Say) -> None:
        def ended(_: object = None) -> None:
            self._send(PromptEnded(order.turn))

        if self._enabled or order.prompt.needed:
            self._speak(lambda: self._voice.say(order.prompt, RATE), ended, ended)
        else:
            ended()

    def speak_sample(self, order: SpeakSample, heard: Callable[[Audio], None]) -> None:
        """`heard` is given the sound once it has been played."""
        self._speak(
            lambda: self._voice.read(order.text, RATE),
            lambda speech: self._worker.submit(lambda: heard(resample(speech, SAMPLE_RATE, RATE))),
            lambda error: self._send(Failed(order.turn, str(error))),
        )

    def hush(self) -> None:
        """Cut off what is being said, and drop what is about to be."""
        with self._hushing:
            self._hushes += 1
            self._mixer.hush()

    def close(self) -> None:
        self._enabled = False
        self.hush()
        self._voice.close()
        self._worker.submit(self._voice.close)
        self._worker.close()

    def _speak(
        self,
        make: Callable[[], Audio],
        ended: Callable[[Audio], object],
        failed: Callable[[CommuteError], None],
    ) -> None:
        hushes = self._hushes

        def job() -> None:
            try:
                if hushes == self._hushes:
                    speech = np.pad(make() * np.float32(_LOUDNESS), (0, round(_TAIL_S * RATE)))
                    with self._hushing:
                        if hushes == self._hushes:
                            self._mixer.add(speech, ducks=True, ended=lambda: ended(speech))
            except CommuteError as error:
                failed(error)

        self._worker.submit(job)
