"""The one place that contains a device's failures."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import chain, repeat
from typing import TypeVar

from commute.model.errors import CommuteError
from commute.model.events import Event, FaultChanged

T = TypeVar("T")

# What a device gives while it works. It opens at the first step, raises CommuteError when it is
# missing or gone, and yields None at least every TICK_S when it has nothing else.
Feed = Generator[T | None, None, None]
Send = Callable[[Event], None]

TICK_S = 0.25
_RETRY_S = (0.5, 1.0, 1.0, 2.0, 2.0, 2.0)
_SLOWEST_RETRY_S = 5.0


def supervise(
    part: str,
    feed: Callable[[], Feed[T]],
    consume: Callable[[T], None],
    send: Send,
    stop: threading.Event,
    wait: Callable[[float], object] | None = None,
) -> None:
    """Pass on what the device gives until `stop`. Report its absence, and keep trying it."""
    fault = ""
    delays = chain(_RETRY_S, repeat(_SLOWEST_RETRY_S))
    while not stop.is_set():
        try:
            with closing(feed()) as items:
                for item in items:
                    if stop.is_set():
                        return
                    if fault:
                        fault, delays = "", chain(_RETRY_S, repeat(_SLOWEST_RETRY_S))
                        send(FaultChanged(part, ""))
                    if item is not None:
                        consume(item)
        except CommuteError as error:
            if fault != str(error):
                fault = str(error)
                send(FaultChanged(part, fault))
        (wait or stop.wait)(next(delays))
