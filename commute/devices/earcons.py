"""Short sounds that say "listening", "done", "failed" and the like without words."""

import numpy as np

from commute.devices.sound import RATE, Mono
from commute.model.effects import Earcon

# (hertz, seconds) of each note. "listening" is one short note, since the driver may speak over it.
_NOTES: dict[Earcon, tuple[tuple[float, float], ...]] = {
    "listening": ((1319, 0.06),),
    "done": ((784, 0.07), (1175, 0.11)),
    "failed": ((392, 0.11), (294, 0.18)),
    "ring": ((880, 0.12), (1109, 0.12), (1319, 0.12)) * 2,
    "message": ((1175, 0.09), (880, 0.16)),
}
_PEAK = 0.25


def sound(earcon: Earcon) -> Mono:
    return np.concatenate([_note(*note) for note in _NOTES[earcon]])


def _note(hertz: float, seconds: float) -> Mono:
    time = np.arange(round(seconds * RATE)) / RATE
    envelope = np.minimum(time / 0.005, 1) * (1 - time / seconds)
    note: Mono = (_PEAK * envelope * np.sin(2 * np.pi * hertz * time)).astype(np.float32)
    return note
