"""Music at the driver's volume, ducked when need be, with earcons and prompts over it."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from commute.devices.sound import FRAMES, Mono, Stereo, amplitude, silence

DUCK_DB = -30.0

_RISE_A_BLOCK = amplitude(1.2)  # music falls at once, and comes back over half a second
_QUIETEST_PROMPT = 20  # a volume: the unit can be heard even when the music is turned off
_RAMP = np.linspace(0, 1, FRAMES, dtype=np.float32)[:, None]


@dataclass
class _Sound:
    samples: Mono
    ducks: bool
    ended: Callable[[], object] | None


class Mixer:
    """`render` belongs to the speaker's thread, and the rest can be used from any."""

    def __init__(self, music: Callable[[], Stereo | None]) -> None:
        self.volume = 50
        self.muted = False
        self.ducked = False
        self._music = music
        self._sounds: deque[_Sound] = deque()
        self._lock = threading.Lock()
        self._duck = 1.0
        self._gain = 0.0

    def add(
        self, samples: Mono, ducks: bool = False, ended: Callable[[], object] | None = None
    ) -> None:
        """Play a sound after those that are waiting. `ended` is not called if it is hushed."""
        with self._lock:
            self._sounds.append(_Sound(samples, ducks, ended))

    def hush(self) -> None:
        with self._lock:
            self._sounds.clear()

    def render(self) -> Stereo:
        over, ducks = self._next_over()
        ducked = self.ducked or ducks
        self._duck = amplitude(DUCK_DB) if ducked else min(self._duck * _RISE_A_BLOCK, 1.0)
        before, self._gain = self._gain, 0.0 if self.muted else _gain(self.volume) * self._duck

        music = self._music()
        if music is None:
            block = silence()
        elif before == self._gain:
            block = music * self._gain
        else:  # a sudden change would click
            block = music * (before + (self._gain - before) * _RAMP)
        if over is not None:
            block[: len(over)] += over[:, None] * _gain(max(self.volume, _QUIETEST_PROMPT))
        return block if music is None else block.clip(-1, 1)

    def _next_over(self) -> tuple[Mono | None, bool]:
        with self._lock:
            if not self._sounds:
                return None, False
            sound = self._sounds[0]
            samples, sound.samples = sound.samples[:FRAMES], sound.samples[FRAMES:]
            if not len(sound.samples):
                self._sounds.popleft()
        if sound.ended and not len(sound.samples):
            sound.ended()
        return samples, sound.ducks


def _gain(volume: int) -> float:
    """Squared, so that equal steps of volume sound about equal."""
    return (volume / 100) ** 2
