"""Threads for slow work, and what is done when work goes wrong."""

import logging
import queue
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar

from commute.model.errors import CommuteError

T = TypeVar("T")

PATIENCE_S = 10.0

log = logging.getLogger(__name__)


class Worker:
    """Runs jobs in order. Unlike an executor's, its thread cannot keep the program from ending."""

    def __init__(self, name: str, failed: Callable[[str], None] = lambda reason: None) -> None:
        self._failed = failed
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._jobs = queue.SimpleQueue()
        self._thread = start_thread(name, self._run)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((future, job))
        return future

    def close(self) -> None:
        """Let it finish what it has been given, unless that is as slow as a download."""
        self._jobs.put(None)
        self._thread.join(PATIENCE_S)

    def _run(self) -> None:
        while item := self._jobs.get():
            future, job = item
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    reason = explain(error)
                    future.set_exception(CommuteError(reason))
                    self._failed(reason)


def start_thread(name: str, work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    return thread


@contextmanager
def contained() -> Iterator[None]:
    """A fault in one part must not stop the unit while the car is moving."""
    try:
        yield
    except Exception as error:
        explain(error)


def explain(error: Exception) -> str:
    """What to tell the driver. A bug is logged too, without its message, which may quote them."""
    if isinstance(error, CommuteError):
        return str(error)
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return "Something went wrong"
