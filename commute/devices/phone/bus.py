"""One D-Bus service, over a connection of its own."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from dbus_fast import BusType, Message, MessageType, Variant, unpack_variants
from dbus_fast.aio import MessageBus
from dbus_fast.errors import DBusFastError

from commute.devices.phone.interface import UnconfirmedError
from commute.model.errors import CommuteError

PATIENCE_S = 30.0

_BUS = "org.freedesktop.DBus"
_BUS_ERRORS = (OSError, EOFError, DBusFastError)

Objects = dict[str, dict[str, dict[str, Any]]]  # path, interface, property


class RefusedError(CommuteError):
    """The service answered, and said no."""


@dataclass(frozen=True)
class Signal:
    path: str
    member: str
    body: list[Any]


@dataclass(frozen=True)
class Daemon:
    title: str
    name: str
    bus: BusType

    @asynccontextmanager
    async def connect(self) -> AsyncIterator["Service"]:
        try:
            async with asyncio.timeout(PATIENCE_S):
                bus = await MessageBus(bus_type=self.bus).connect()
        except _BUS_ERRORS as error:
            raise CommuteError(f"There is no {self.bus.name.lower()} bus") from error
        service = Service(self, bus)
        watcher = asyncio.create_task(service.watch_the_bus())
        try:
            await service.subscribe()
            yield service
        finally:
            bus.disconnect()
            await watcher


class Service:
    """Errors never quote the service, whose words may hold a number."""

    def __init__(self, daemon: Daemon, bus: MessageBus) -> None:
        self.bus = bus
        self._daemon = daemon
        self._listeners: list[asyncio.Queue[Signal | None]] = []

    async def call(self, path: str, method: str, signature: str = "", *arguments: object) -> Any:
        """`method` begins with its interface. Gives the reply's values, as a list."""
        return await self._call(self._daemon.name, path, method, signature, *arguments)

    async def objects(self) -> Objects:
        [objects] = await self.call("/", f"{_BUS}.ObjectManager.GetManagedObjects")
        return dict(objects)

    async def set(self, path: str, interface: str, name: str, value: bool | int) -> None:
        variant = Variant("b" if isinstance(value, bool) else "u", value)
        await self.call(path, f"{_BUS}.Properties.Set", "ssv", interface, name, variant)

    @contextmanager
    def signals(self) -> Iterator[Callable[[], Awaitable[Signal]]]:
        """Gives a function to await for each signal from now on. It raises if the service stops."""
        queue: asyncio.Queue[Signal | None] = asyncio.Queue()

        async def next_signal() -> Signal:
            if not (signal := await queue.get()):
                raise UnconfirmedError(f"{self._daemon.title} has stopped")
            return signal

        self._listeners.append(queue)
        try:
            yield next_signal
        finally:
            self._listeners.remove(queue)

    async def subscribe(self) -> None:
        self.bus.add_message_handler(self._on_message)
        name = self._daemon.name
        for rule in f"sender='{name}'", f"sender='{_BUS}',member='NameOwnerChanged',arg0='{name}'":
            await self._call(_BUS, "/", f"{_BUS}.AddMatch", "s", f"type='signal',{rule}")

    async def watch_the_bus(self) -> None:
        with suppress(*_BUS_ERRORS):
            await self.bus.wait_for_disconnect()  # type: ignore[no-untyped-call]
        self._publish(None)

    def _on_message(self, message: Message) -> None:
        if message.message_type != MessageType.SIGNAL or message.destination:
            return  # the match rules vouch only for the sender of a broadcast
        if message.sender != _BUS:
            body = unpack_variants(message.body)
            self._publish(Signal(message.path or "", message.member or "", body))
        elif message.body[1]:  # the name's last owner
            self._publish(None)

    def _publish(self, signal: Signal | None) -> None:
        for queue in self._listeners:
            queue.put_nowait(signal)

    async def _call(
        self, destination: str, path: str, method: str, signature: str, *arguments: object
    ) -> Any:
        title = self._daemon.title
        interface, _, member = method.rpartition(".")
        message = Message(
            destination, path, interface, member, signature=signature, body=list(arguments)
        )
        try:
            async with asyncio.timeout(PATIENCE_S):
                reply = await self.bus.call(message)
        except _BUS_ERRORS as error:
            raise UnconfirmedError(f"{title} does not answer") from error
        if reply.message_type != MessageType.ERROR:
            return unpack_variants(reply.body)
        match (reply.error_name or "").removeprefix(f"{_BUS}.Error.").partition(".")[0]:
            case "NoReply":
                raise UnconfirmedError(f"{title} does not answer")
            case "ServiceUnknown" | "NameHasNoOwner" | "Spawn":
                raise CommuteError(f"{title} is not running")
            case "AccessDenied":
                raise CommuteError(f"This user is not allowed to use {title}")
        raise RefusedError(f"{title} refused {member} ({reply.error_name})")


@contextmanager
def refusal(meaning: str) -> Iterator[None]:
    """Put a refusal in the driver's terms."""
    try:
        yield
    except RefusedError as error:
        raise CommuteError(meaning) from error
