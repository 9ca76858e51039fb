"""Runs the control socket and MPRIS beside a unit, on a thread of their own."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from commute.runtime.unit import Unit
from ui.control.server import serving


@contextmanager
def control(unit: Unit) -> Iterator[None]:
    """Clients can connect once this is entered. The unit's home must have been claimed."""
    started: Future[Callable[[], object]] = Future()  # gives the function that stops it
    thread = threading.Thread(target=asyncio.run, args=[_serve(unit, started)], name="control")
    thread.daemon = True  # a signal may cut short the wait below, and leave it with no owner
    thread.start()
    stop = started.result()
    try:
        yield
    finally:
        stop()
        thread.join()


async def _serve(unit: Unit, started: Future[Callable[[], object]]) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    try:
        async with serving(unit):
            started.set_result(lambda: loop.call_soon_threadsafe(stopping.set))
            remote = asyncio.create_task(_mpris(unit))
            await stopping.wait()
            remote.cancel()
    except Exception as error:
        if started.done():
            raise
        started.set_exception(error)


async def _mpris(unit: Unit) -> None:
    if address := os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        from ui.control import mpris

        await mpris.serve(unit, address)
