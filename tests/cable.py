"""A microphone and a speaker in memory, which lose no sample however busy the machine is."""

import time
from collections import deque

import numpy as np

from commute.devices.stream import BLOCK_S
from commute.model.errors import CommuteError
from tests.cabin import blocks


class Cable:
    """The microphone gives what is said, all at once, and in between it gives `meanwhile`.

    By default that is nothing at all, so the unit hears the same samples on every run.
    """

    def __init__(self, meanwhile=None):
        self.plugged = True
        self.unheard = deque()
        self._meanwhile = meanwhile
        self._played = deque(maxlen=round(0.5 / BLOCK_S))

    def say(self, sound):
        self.unheard.extend(blocks(sound))

    @property
    def played(self):
        """The speaker's last half second, in mono."""
        return np.concatenate([np.zeros(0, np.float32), *self._played.copy()])

    def blocks(self):
        while self.plugged:
            if self.unheard:
                yield self.unheard[0]
                self.unheard.popleft()  # only now, so that an empty queue means that all was heard
            else:
                time.sleep(BLOCK_S)
                yield self._meanwhile
        raise CommuteError("No microphone")

    def play(self, render):
        while self.plugged:
            time.sleep(BLOCK_S)
            for block in render():
                self._played.append(block.mean(axis=1))
            yield False
        raise CommuteError("No speaker")
