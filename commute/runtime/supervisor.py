"""The one place that contains a device's failures."""

import threading
from collections.abc import Callable
from contextlib import closing
from itertools import chain, repeat
from typing import TypeVar

from commute.devices.feed import Feed, Send
from commute.model.events import FaultChanged
from commute.runtime.workers import explain

T = TypeVar("T")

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
        except Exception as error:
            if fault != (fault := explain(error)):
                send(FaultChanged(part, fault))
        (wait or stop.wait)(next(delays))
