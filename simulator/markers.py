"""Markers over Lab Streaming Layer, by which other devices are lined up with a drive."""

import json
import time

from commute.model.errors import CommuteError
from simulator.recording import Record

STREAM = "Commute"

# None of these holds a word that the driver said.
_MARKED = {
    "start", "end", "paused", "resumed", "task_started", "task_ended",
    "stimulus", "response", "shutter",
}  # fmt: skip


class Markers:
    """Opening the stream announces it on the network, as far as the lab's lsl_api.cfg lets it."""

    def __init__(self, participant: str) -> None:
        try:
            import pylsl
        except (ImportError, RuntimeError) as error:
            raise CommuteError(f"Markers need pylsl and its library liblsl: {error}") from error
        source = f"commute-{participant}"  # by which a recorder finds it again after a crash
        stream = pylsl.StreamInfo(STREAM, "Markers", 1, pylsl.IRREGULAR_RATE, "string", source)
        self.outlet = pylsl.StreamOutlet(stream)
        self._offset_s = pylsl.local_clock() - time.monotonic()

    def __call__(self, record: Record, monotonic_s: float) -> None:
        if record["type"] in _MARKED:
            self.outlet.push_sample([json.dumps(record)], monotonic_s + self._offset_s)
