"""Lets another thread stop a recognition that is overtaken, so that the next need not wait."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from commute.model.errors import CommuteError

_signal: ContextVar[threading.Event | None] = ContextVar("signal", default=None)


@contextmanager
def stopped_by(signal: threading.Event) -> Iterator[None]:
    """Once `signal` is set, the recogniser raises CommuteError at its next step in this block."""
    token = _signal.set(signal)
    try:
        yield
    finally:
        _signal.reset(token)


def stop_if_asked() -> None:
    if (signal := _signal.get()) and signal.is_set():
        raise CommuteError("Listening was stopped")
