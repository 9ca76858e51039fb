"""What is waiting to go to one client. Adding to it never waits, however slow the client is."""

import asyncio
from collections import deque

from websockets.asyncio.server import ServerConnection

from commute.model.events import Event
from commute.model.view import View
from commute.runtime.plain import encode, write_event

MAX_WAITING_EVENTS = 1000


class Outbox:
    """A client that falls behind skips to the latest View. Events cannot be skipped, so one that
    falls too far behind with those is cut off."""

    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._view: View | None = None
        self._events: deque[Event] = deque()
        self._filled = asyncio.Event()

    def put_view(self, view: View) -> None:
        self._view = view
        self._filled.set()

    def put_event(self, event: Event) -> None:
        if len(self._events) >= MAX_WAITING_EVENTS:
            self._connection.transport.abort()  # it would not read a closing message either
            return
        self._events.append(event)
        self._filled.set()

    async def deliver(self) -> None:
        """Runs until it is cancelled, or the connection closes."""
        while await self._filled.wait():
            self._filled.clear()
            while self._events:
                event = write_event(self._events.popleft())
                await self._connection.send(encode({"event": event}))
            view, self._view = self._view, None
            if view:
                await self._connection.send(encode({"view": view}))
