"""The real head unit, in a process of its own, reached through its control socket."""

import json
import os
import queue
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, unix_connect

from commute.model.errors import CommuteError
from commute.model.events import Input
from commute.runtime.conditions import Treatment
from commute.runtime.plain import encode, write_event
from commute.store.home import Home
from simulator.link import Message
from ui.control.messages import VERSION

_STOPPED = "The head unit has stopped. Run the same command again to go on from this step."
_POLL_S, _ENDING_S = 0.05, 15


class SocketLink:
    """Messages are timed as they arrive, on a thread that no frame holds up."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._inbox: queue.SimpleQueue[tuple[float, Message]] = queue.SimpleQueue()
        threading.Thread(target=self._read, name="link", daemon=True).start()
        self._say({"hello": VERSION})
        self._say({"subscribe": ["view", "events"]})

    def send(self, event: Input) -> None:
        self._say({"send": write_event(event)})

    def treat(self, treatment: Treatment) -> None:
        self._say({"conditions": treatment})

    def news(self, now: float) -> Iterable[tuple[float, Message]]:
        while not self._inbox.empty():
            at, message = self._inbox.get()
            if "error" in message:
                raise CommuteError(message["error"])
            if "ok" not in message:
                yield at, message

    def _say(self, message: dict[str, object]) -> None:
        with suppress(ConnectionClosed):  # the next news says so
            self._connection.send(encode(message))

    def _read(self) -> None:
        with suppress(ConnectionClosed):
            for text in self._connection:
                self._inbox.put((time.monotonic(), json.loads(text)))
        self._inbox.put((time.monotonic(), {"error": _STOPPED}))


@contextmanager
def head_unit(home: Home) -> Iterator[SocketLink]:
    """The unit ends when its standard input closes, and so even if this process is killed."""
    log = home.root / "unit.log"
    home.socket.unlink(missing_ok=True)
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ui.cli", "--home", home.root, "study", "unit"],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,  # Ctrl-C is for the study, which must write its last record
        )
    try:
        while not (link := _reach(home)):
            if process.poll() is not None:
                *_, cause = ["it gave no cause", *log.read_text(errors="replace").splitlines()]
                raise CommuteError(
                    f"The head unit did not start: {cause.removeprefix('commute: ')}"
                )
            time.sleep(_POLL_S)
        with unix_connect(sock=link, open_timeout=60, ping_interval=None) as connection:
            yield SocketLink(connection)
    finally:
        try:
            process.communicate(timeout=_ENDING_S)
        except subprocess.TimeoutExpired:
            process.kill()


def _reach(home: Home) -> socket.socket | None:
    link, folder = socket.socket(socket.AF_UNIX), os.open(home.root, os.O_PATH)
    try:
        link.connect(f"/proc/self/fd/{folder}/{home.socket.name}")  # an address has only 108 bytes
    except OSError:
        link.close()
        return None
    finally:
        os.close(folder)
    return link
