"""Position and motion from gpsd. Standing in traffic is driving, so parked takes a while."""

import json
import select
import socket
import time
from contextlib import closing
from dataclasses import dataclass

from commute.devices.feed import TICK_S, Feed
from commute.model.errors import CommuteError
from commute.model.events import Event, MotionSensed
from commute.model.map import Located

_WATCH = b'?WATCH={"enable":true,"json":true}\n'
_AT_REST_M_S = 0.5  # a receiver that is still reports a little speed
_LONGEST_GAP_S = 5.0
_LONGEST_LINE = 1 << 16


@dataclass(frozen=True)
class Gpsd:
    host: str
    port: int
    parked_after_s: float = 60.0

    def events(self) -> Feed[Event]:
        last_fix = last_moved = -_LONGEST_GAP_S
        with closing(self._lines()) as lines:
            for line in lines:
                fix = _fix(line) if line else {}
                if abs(fix.get("lat", 99)) <= 90 and abs(fix.get("lon", 999)) <= 180:
                    yield Located(fix["lat"], fix["lon"])
                if (speed := fix.get("speed")) is None:
                    yield None
                    continue
                now = time.monotonic()
                if not speed <= _AT_REST_M_S or now - last_fix > _LONGEST_GAP_S:
                    last_moved = now
                last_fix = now
                yield MotionSensed(now - last_moved < self.parked_after_s, "gpsd")

    def _lines(self) -> Feed[bytes]:
        rest = b""
        try:
            with socket.create_connection((self.host, self.port), timeout=2) as link:
                link.sendall(_WATCH)
                while True:
                    yield None
                    if select.select([link], [], [], TICK_S)[0]:
                        if not (data := link.recv(4096)) or len(rest) > _LONGEST_LINE:
                            raise ConnectionError
                        *lines, rest = (rest + data).split(b"\n")
                        yield from lines
        except OSError as error:
            raise CommuteError("gpsd is not answering, so the car counts as moving") from error


def _fix(line: bytes) -> dict[str, float]:
    """The numbers in the line, if it is a report with a fix. `speed` is in metres a second."""
    try:
        report = json.loads(line)
    except ValueError:
        return {}
    match report:
        case {"class": "TPV", "mode": 2 | 3}:
            return {key: value for key, value in report.items() if isinstance(value, int | float)}
    return {}
