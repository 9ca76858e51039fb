"""The detection response task: a light comes on, and the driver presses a button."""

from collections.abc import Callable
from random import Random

from simulator.protocol import Detection


class Light:
    def __init__(self, settings: Detection, chance: Random, note: Callable[..., None]) -> None:
        self._settings, self._chance, self._note = settings, chance, note
        self._on_at = chance.uniform(*settings.interval_s)
        self._off_at = 0.0
        self.lit = False

    def tick(self, time_s: float) -> None:
        if time_s >= self._on_at:
            self._note(time_s, "stimulus")
            self._off_at = time_s + self._settings.lit_s
            self._on_at = time_s + self._chance.uniform(*self._settings.interval_s)
        self.lit = time_s < self._off_at

    def press(self, time_s: float) -> None:
        self._note(time_s, "response")
        self._off_at, self.lit = 0.0, False
