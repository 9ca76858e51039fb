"""The unit's end of a `portaudio` process."""

import os
import select
import subprocess
import sys
from typing import Literal

from commute.devices import portaudio
from commute.model.errors import CommuteError

BLOCK_S = 0.02
FULL_SCALE = 32767

_OPENING_S = 15.0
_STALLED_S = 3.0
_PIPE_BYTES = 1 << 18  # over a second of sound, so that a write never waits


class Stream:
    """Raises CommuteError once the device is found missing, or has stopped answering."""

    def __init__(self, mode: Literal["record", "play"], device: str, rate: int, channels: int):
        part = "microphone" if mode == "record" else "speaker"
        self._fault = f'No {part} named "{device}"' if device else f"No {part}"
        self._patience_s = _OPENING_S
        shape = (rate, channels, round(rate * BLOCK_S))
        self._process = subprocess.Popen(
            [sys.executable, "-P", portaudio.__file__, mode, device, *map(str, shape)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            pipesize=_PIPE_BYTES,
            env=os.environ | {"PA_ALSA_PLUGHW": "1"},  # has ALSA convert to the hardware's rate
            start_new_session=True,  # Ctrl-C is for the unit, which then closes this
        )
        assert self._process.stdin and self._process.stdout
        self._to_device, self._from_device = self._process.stdin, self._process.stdout

    def read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            ready, _, _ = select.select([self._from_device], [], [], self._patience_s)
            if not (ready and (more := self._from_device.read(size - len(data)))):
                raise CommuteError(self._fault)
            data += more
        self._patience_s = _STALLED_S
        return data

    def write(self, block: bytes) -> None:
        try:
            self._to_device.write(block)
        except BrokenPipeError as error:
            raise CommuteError(self._fault) from error

    def close(self) -> None:
        with self._process:
            self._process.kill()
