"""The speaker and the microphone, joined by the echo canceller."""

import threading
import time
from collections.abc import Callable

from commute.devices.echo import EchoCanceller
from commute.devices.microphone import Microphone
from commute.devices.mixer import Mixer
from commute.devices.sound import Stereo
from commute.devices.speaker import Speaker
from commute.devices.stream import BLOCK_S
from commute.devices.supervisor import Send, supervise
from commute.model.audio import Audio

_UNHEARD_BLOCKS = 5


class SoundSystem:
    """Plays `music` through a mixer, and gives `hear` what is left of the microphone's sound."""

    def __init__(
        self, music: Callable[[], Stereo | None], hear: Callable[[Audio], None], cancel_echo: bool
    ) -> None:
        self.mixer = Mixer(music)
        self.underruns = 0
        self._hear = hear
        self._echo = EchoCanceller() if cancel_echo else None

    def render(self) -> Stereo:
        block = self.mixer.render()
        if self._echo:
            self._echo.played(block)
        return block

    def capture(self, block: Audio) -> None:
        self._hear(self._echo.clean(block) if self._echo else block)

    def play(self, speaker: Speaker, send: Send, stop: threading.Event) -> None:
        def count(underrun: bool) -> None:
            self.underruns += underrun

        def play_unheard(seconds: float) -> None:
            """With no speaker, tracks and prompts still take their time."""
            until = time.monotonic() + seconds
            while time.monotonic() < until and not stop.wait(_UNHEARD_BLOCKS * BLOCK_S):
                for _ in range(_UNHEARD_BLOCKS):
                    self.mixer.render()

        supervise("speaker", lambda: speaker.play(self.render), count, send, stop, play_unheard)

    def record(self, microphone: Microphone, send: Send, stop: threading.Event) -> None:
        supervise("microphone", microphone.blocks, self.capture, send, stop)
