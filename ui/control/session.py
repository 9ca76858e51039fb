"""One client of the control socket, from its first message to its leaving."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from commute.model.errors import CommuteError
from commute.model.events import (
    AudioFocused,
    Button,
    Input,
    MotionSensed,
    Occluded,
    Pressed,
    Released,
    VoiceAllowed,
)
from commute.runtime.conditions import Treatment
from commute.runtime.plain import encode
from commute.runtime.requests import answer, result_json
from commute.runtime.unit import Unit
from ui.control import messages
from ui.control.outbox import Outbox

MESSAGES_A_SECOND = 100
TOPICS = ("view", "events")


class AudioFocus:
    """The music is ducked while any client holds the focus."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._holders: set[object] = set()

    def set(self, holder: object, taken: bool) -> None:
        before = bool(self._holders)
        self._holders = self._holders | {holder} if taken else self._holders - {holder}
        if bool(self._holders) != before:
            self._unit.send(AudioFocused(not before))


class Session:
    """Each message gets one reply, in order. `local` clients may name files of this machine."""

    def __init__(
        self,
        connection: ServerConnection,
        unit: Unit,
        focus: AudioFocus,
        asker: Executor,
        local: bool,
    ) -> None:
        self._connection = connection
        self._unit = unit
        self._focus = focus
        self._asker = asker
        self._local = local
        self._outbox = Outbox(connection)
        self._subscriptions: dict[str, Callable[[], None]] = {}  # how to end each
        self._held: set[Button] = set()
        self._treatment: Treatment | None = None
        self._undoing: dict[type, Input] = {}  # what a study has switched, put back on leaving
        self._allowance, self._allowed_at = float(MESSAGES_A_SECOND), time.monotonic()

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                delivery = tasks.create_task(self._outbox.deliver())
                async for text in self._connection:
                    await self._connection.send(encode(await self._reply(text)))
                delivery.cancel()
        except* ConnectionClosed:
            pass
        finally:
            self._subscribe([])
            self._focus.set(self, taken=False)
            for button in self._held:
                self._unit.send(Released(button))
            for event in self._undoing.values():
                self._unit.send(event)
            if self._unit.conditions.treatment is self._treatment:
                self._unit.conditions.treatment = Treatment()

    async def _reply(self, text: str | bytes) -> dict[str, object]:
        message: dict[str, Any] = {}
        try:
            within_rate = self._spend_allowance()
            message = messages.decode(text)
            if not within_rate:
                raise CommuteError(f"More than {MESSAGES_A_SECOND} messages a second: ignored.")
            verb = messages.verb_of(message)
            reply = await self._obey(verb, message[verb])
        except CommuteError as error:
            reply = {"error": str(error)}
        return reply | ({"id": message["id"]} if "id" in message else {})

    async def _obey(self, verb: str, body: object) -> dict[str, object]:
        match verb:
            case "ask":
                loop = asyncio.get_running_loop()
                return {"result": await loop.run_in_executor(self._asker, self._ask, body)}
            case "send":
                self._send(messages.read_event(body))
            case "subscribe":
                self._subscribe(body)
            case "conditions":
                self._treat(messages.read_treatment(body))
            case "hello" if body != messages.VERSION:
                raise CommuteError(f"This unit speaks version {messages.VERSION} only.")
        return {"ok": True}

    def _ask(self, request: object) -> object:
        folder = self._unit.home.root if self._local else None
        return result_json(answer(self._unit.ask, request, folder))

    def _treat(self, treatment: Treatment) -> None:
        if treatment.clip and not self._local:
            raise CommuteError("Files are not written over this connection.")
        self._unit.conditions.treatment = self._treatment = treatment

    def _send(self, event: Input) -> None:
        match event:
            case AudioFocused(taken):
                self._focus.set(self, taken)
                return
            case MotionSensed() if self._unit.settings.motion.source != "socket":
                raise CommuteError(
                    'Motion is taken from clients only if motion.source is "socket".'
                )
            case MotionSensed():
                event = replace(event, source="socket")
            case VoiceAllowed(False):
                self._undoing[VoiceAllowed] = VoiceAllowed(True)
            case Occluded(True):
                self._undoing[Occluded] = Occluded(False)
            case VoiceAllowed() | Occluded():
                self._undoing.pop(type(event), None)
            case Pressed(button):
                self._held.add(button)
            case Released(button):
                self._held.discard(button)
        self._unit.send(event)

    def _subscribe(self, topics: object) -> None:
        """The list replaces the last one."""
        if not isinstance(topics, list) or any(topic not in TOPICS for topic in topics):
            raise CommuteError(f'"subscribe" takes a list of these: {", ".join(TOPICS)}.')
        while self._subscriptions:
            self._subscriptions.popitem()[1]()
        soon, outbox = asyncio.get_running_loop().call_soon_threadsafe, self._outbox
        if "events" in topics:
            self._subscriptions["events"] = self._unit.subscribe_events(
                lambda event: soon(outbox.put_event, event)
            )
        if "view" in topics:
            self._subscriptions["view"] = self._unit.subscribe(
                lambda view: soon(outbox.put_view, view)
            )
            outbox.put_view(self._unit.view)

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._allowed_at) * MESSAGES_A_SECOND
        self._allowance, self._allowed_at = min(self._allowance + earned, MESSAGES_A_SECOND), now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True
