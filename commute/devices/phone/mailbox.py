"""Text messages, over the Message Access Profile."""

import asyncio
import logging
from collections.abc import Callable

from dbus_fast import Variant

from commute.devices.phone import bmessage
from commute.devices.phone.bus import RefusedError, Signal, refusal
from commute.devices.phone.interface import UnconfirmedError
from commute.devices.phone.obex import Session
from commute.model.errors import CommuteError
from commute.model.phone import MessageArrived

LEAVING_S = 20.0  # how long a message may sit in the phone's outbox

_LOOK_EVERY_S = 0.5
_ACCESS = "org.bluez.obex.MessageAccess1"
_MESSAGE = "org.bluez.obex.Message1"

log = logging.getLogger(__name__)


class Mailbox:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._sending = asyncio.Lock()

    async def follow(
        self, opened: Callable[[], None], arrived: Callable[[MessageArrived], None]
    ) -> None:
        """Give each new message until the session ends. Those from before it are left alone."""
        session = self._session
        with session.obexd.signals() as next_signal:
            await session.obexd.call(session.path, f"{_ACCESS}.SetFolder", "s", "/telecom/msg")
            opened()
            while not session.ended_by(signal := await next_signal()):
                if self._announces_a_text(signal):
                    try:
                        data = await session.download(signal.body[0], f"{_MESSAGE}.Get", "b", False)
                        arrived(bmessage.read(data))
                    except CommuteError as error:
                        log.warning("A message was not fetched: %s", error)

    async def send(self, number: str, text: str) -> None:
        """A phone with no signal takes a message all the same, so wait for it to leave."""
        envelope = bmessage.write(number, text)
        once = {"Retry": Variant("b", False)}  # or the driver's retry and the phone's both go
        async with self._sending:
            try:
                before = await self._outbox()
            except UnconfirmedError as error:  # and the message has not been handed over
                raise CommuteError(str(error)) from error
            with refusal("The phone would not take the message"):
                await self._session.upload(
                    envelope, f"{_ACCESS}.PushMessage", "sa{sv}", "outbox", once
                )
            if before is not None and not await self._leaves(before):
                raise UnconfirmedError("The phone has the message, but has not sent it")

    async def _leaves(self, before: set[str]) -> bool:
        try:
            async with asyncio.timeout(LEAVING_S):
                while (waiting := await self._outbox()) is not None and waiting - before:
                    await asyncio.sleep(_LOOK_EVERY_S)
                return waiting is not None
        except (TimeoutError, CommuteError):
            return False

    async def _outbox(self) -> set[str] | None:
        """What waits on the phone, or None if it will not say."""
        session = self._session
        try:
            [messages] = await session.obexd.call(
                session.path, f"{_ACCESS}.ListMessages", "sa{sv}", "outbox", {}
            )
        except RefusedError:
            return None
        return set(messages)

    def _announces_a_text(self, signal: Signal) -> bool:
        if signal.member != "InterfacesAdded":
            return False
        path, interfaces = signal.body
        message = interfaces.get(_MESSAGE, {})
        return bool(
            path.startswith(f"{self._session.path}/")
            and message.get("Folder", "").lower().endswith("inbox")
            and message.get("Type") != "email"
        )
