"""The control socket: a WebSocket on a Unix socket, and on TCP if the settings ask for it."""

import hmac
import logging
import os
import socket
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, serve, unix_serve
from websockets.http11 import Request, Response

from commute.model.errors import CommuteError
from commute.runtime.unit import Unit
from ui.control.session import AudioFocus, Session

MAX_MESSAGE_BYTES = 8 * 2**20  # holds the longest clip as 48 kHz stereo WAV, in base 64
MAX_CLIENTS = 16  # on each of the two

_log = logging.getLogger(__name__)
_log.setLevel(logging.WARNING)  # below that, the library logs what clients send


@asynccontextmanager
async def serving(unit: Unit) -> AsyncIterator[None]:
    """The caller must have claimed the unit's home."""
    path, settings, focus = unit.home.socket, unit.settings.control, AudioFocus(unit)
    asker = ThreadPoolExecutor(1, "ask")  # however many clients ask, the driver waits behind one

    async def attend(connection: ServerConnection, local: bool) -> None:
        await Session(connection, unit, focus, asker, local).run()

    def options(token: str) -> dict[str, Any]:
        return {
            "process_request": partial(_admit, token=token),
            "max_size": MAX_MESSAGE_BYTES,
            "max_queue": 1,
            "compression": None,
            "close_timeout": 1,
            "logger": _log,
        }

    async with AsyncExitStack() as stack:
        stack.callback(asker.shutdown, wait=False, cancel_futures=True)
        if os.access(path.parent, os.W_OK):
            listener = _private_socket(path)
            stack.callback(path.unlink, missing_ok=True)
            await stack.enter_async_context(
                unix_serve(partial(attend, local=True), sock=listener, **options(token=""))
            )
        else:  # the music must play all the same
            _log.warning("There is no control socket, because the home is read-only.")
        if settings.tcp_port:
            host, port = settings.tcp_host, settings.tcp_port
            try:
                await stack.enter_async_context(
                    serve(partial(attend, local=False), host, port, **options(settings.token))
                )
            except OSError as error:
                raise CommuteError(
                    f"Cannot listen on {host}, port {port} (control.tcp_host and control.tcp_port"
                    f" in {unit.home.settings}): {error.strerror}."
                ) from error
        yield


def _admit(connection: ServerConnection, request: Request, token: str) -> Response | None:
    given = ",".join(request.headers.get_all("Authorization")).encode(errors="surrogateescape")
    if token and not hmac.compare_digest(given, f"Bearer {token}".encode()):
        return connection.respond(HTTPStatus.UNAUTHORIZED, "Send: Authorization: Bearer TOKEN\n")
    if len(connection.server.connections) >= MAX_CLIENTS:
        return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many clients.\n")
    return None


def _private_socket(path: Path) -> socket.socket:
    """Bound, and not yet listening: nobody can connect before its mode has been narrowed."""
    listener = socket.socket(socket.AF_UNIX)
    folder = os.open(path.parent, os.O_PATH)
    try:
        path.unlink(missing_ok=True)  # left by a power cut
        listener.bind(f"/proc/self/fd/{folder}/{path.name}")  # an address has only 108 bytes
        path.chmod(0o600)
    except OSError as error:
        listener.close()
        raise CommuteError(f"Cannot make the socket {path}: {error.strerror}.") from error
    finally:
        os.close(folder)
    return listener
