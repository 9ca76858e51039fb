"""Driving in the lab's own simulator, which sends one JSON object in each UDP datagram."""

import math
import socket
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from statistics import median

from pydantic import BaseModel, ValidationError

from commute.model.errors import CommuteError
from simulator.protocol import Driving, Telemetry
from simulator.vehicle import Controls
from simulator.worlds import Row, World

MAX_BYTES = 2048
MAX_AT_ONCE = 100
SILENCE_S = 2.0

_OFFSETS_KEPT = 300
_JUMP_S = 1.0


class Datagram(BaseModel, allow_inf_nan=False):
    time_s: float
    lateral_m: float
    steering_deg: float
    speed_mps: float
    lead_speed_mps: float | None = None
    headway_m: float | None = None
    reference_m: float | None = None
    distance_m: float | None = None


class External(World):
    """The sender's times give the spacing of the rows. They are moved onto the trial's clock by
    the median lag of recent datagrams, so neither clock's drift nor the network's jitter shows.
    """

    columns: Sequence[str] = (*Datagram.model_fields, "sender_time_s")

    def __init__(self, listener: socket.socket) -> None:
        self._listener = listener
        self._duration_s = math.inf
        self._offsets: deque[float] = deque(maxlen=_OFFSETS_KEPT)
        self._heard_s = 0.0
        self._complaint = ""

    def begin(self, driving: Driving, _: Random) -> "External":
        self._duration_s, self._heard_s = driving.duration_s, 0.0
        self.resume()
        return self

    def resume(self) -> None:
        self._offsets.clear()
        for _ in self._waiting(1000 * MAX_AT_ONCE):
            pass

    def step(self, time_s: float, controls: Controls) -> Sequence[Row]:
        datagrams = list(self._waiting(MAX_AT_ONCE))
        if datagrams:
            offset = time_s - datagrams[-1].time_s
            if self._offsets and abs(offset - self._offsets[-1]) > _JUMP_S:
                self._offsets.clear()  # the sender has paused, or started again
            self._offsets.append(offset)
            self._heard_s, self._complaint = time_s, ""
        silent = time_s - self._heard_s > SILENCE_S
        self.fault = f"No telemetry is arriving{self._complaint}" if silent else ""
        return [_row(datagram, median(self._offsets)) for datagram in datagrams]

    def is_over(self, time_s: float) -> bool:
        return time_s >= self._duration_s

    def _waiting(self, most: int) -> Iterator[Datagram]:
        for _ in range(most):
            try:
                yield Datagram.model_validate_json(self._listener.recv(MAX_BYTES))
            except BlockingIOError:
                return
            except ValidationError as error:
                first = error.errors()[0]
                self._complaint = f" that can be read ({' '.join(map(str, first['loc']))}"
                self._complaint += f": {first['msg']})"


@contextmanager
def listening(telemetry: Telemetry) -> Iterator[External]:
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        try:
            listener.bind((telemetry.host, telemetry.port))
        except OSError as error:
            place = f"{telemetry.host}, port {telemetry.port}"
            raise CommuteError(f"Cannot listen for telemetry on {place}: {error}.") from error
        listener.setblocking(False)
        yield External(listener)


def _row(datagram: Datagram, offset_s: float) -> Row:
    sent_s, *others = (math.nan if value is None else value for _, value in datagram)
    return (sent_s + offset_s, *others, sent_s)
