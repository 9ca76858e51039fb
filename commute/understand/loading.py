"""Models and indexes are loaded by the first request to need them, but not in its time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_spent_s = ContextVar("spent_s", default=0.0)  # each thread has its own


@contextmanager
def loading() -> Iterator[None]:
    """Stops `working_time` for a block or, as a decorator, for a function."""
    stopped_at = working_time()
    try:
        yield
    finally:
        _spent_s.set(time.perf_counter() - stopped_at)


def working_time() -> float:
    return time.perf_counter() - _spent_s.get()
