"""The speaker and the microphone, joined by the echo canceller."""

import threading
import time
from collections.abc import Callable

from commute.devices.echo import EchoCanceller
from commute.devices.feed import Feed, Send
from commute.devices.microphone import Microphone
from commute.devices.mixer import Mixer
from commute.devices.sound import Stereo
from commute.devices.speaker import Speaker
from commute.devices.stream import BLOCK_S
from commute.model.audio import Audio
from commute.runtime.supervisor import supervise

_UNHEARD_BLOCKS = 5
_STOCK_BLOCKS, _STOCK_S = 30, 1.0


class SoundSystem:
    """Plays `music` through a mixer, and gives `hear` what is left of the microphone's sound."""

    def __init__(
        self, music: Callable[[], Stereo | None], hear: Callable[[Audio], None], cancel_echo: bool
    ) -> None:
        self.mixer = Mixer(music)
        self.underruns = 0
        self._hear = hear
        self._echo = EchoCanceller() if cancel_echo else None
        self._stock = 0
        self._stock_until = 0.0
        self._stocked = threading.Event()

    def stock_up(self) -> None:
        """Get ahead of the speaker for a moment, before work that stops every other thread."""
        self._stocked.clear()
        self._stock_until = time.monotonic() + _STOCK_S
        self._stocked.wait(_STOCK_BLOCKS * BLOCK_S)  # in vain if there is no speaker

    def render(self) -> Stereo:
        block = self.mixer.render()
        if self._echo:
            self._echo.played(block)
        return block

    def capture(self, block: Audio) -> None:
        self._hear(self._echo.clean(block) if self._echo else block)

    def play(self, speaker: Speaker, send: Send, stop: threading.Event) -> None:
        def due() -> list[Stereo]:
            wanted = _STOCK_BLOCKS if time.monotonic() < self._stock_until else 0
            more = max(wanted - self._stock, -1)
            self._stock += more
            return [self.render() for _ in range(1 + more)]

        def feed() -> Feed[bool]:
            self._stock = 0
            return speaker.play(due)

        def count(underrun: bool) -> None:
            self.underruns += underrun
            if self._stock == _STOCK_BLOCKS:
                self._stocked.set()

        def play_unheard(seconds: float) -> None:
            """With no speaker, tracks and prompts still take their time."""
            until = time.monotonic() + seconds
            while time.monotonic() < until and not stop.wait(_UNHEARD_BLOCKS * BLOCK_S):
                for _ in range(_UNHEARD_BLOCKS):
                    self.mixer.render()

        supervise("speaker", feed, count, send, stop, play_unheard)

    def record(self, microphone: Microphone, send: Send, stop: threading.Event) -> None:
        supervise("microphone", microphone.blocks, self.capture, send, stop)
