"""A real phone: calls through oFono, and messages and contacts through BlueZ's obexd."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from commute.devices.phone import bluez, obex
from commute.devices.phone.audio import CallAudio
from commute.devices.phone.interface import CallsChanged, PhonebookPulled, Tell
from commute.devices.phone.mailbox import Mailbox
from commute.devices.phone.numbers import diallable
from commute.devices.phone.ofono import OFONO, Modem
from commute.devices.phone.paired import Paired
from commute.model.errors import CommuteError
from commute.model.phone import Call, LinkChanged
from commute.store.settings import Calls

FIRST_RETRY_S = 0.5
RETRY_S = 5.0
SLOWEST_ASKING_S = 60.0  # for messages and contacts, since each try may put a question on the phone

log = logging.getLogger(__name__)


class BluetoothPhone:
    def __init__(self, paired: Paired, settings: Calls) -> None:
        self._address, self._name = paired.address, paired.name
        audio = CallAudio(paired.address, settings)
        self.route, self.unroute = audio.route, audio.unroute
        self._modem: Modem | None = None
        self._mailbox: Mailbox | None = None
        self._linked = False
        self._link_changed = asyncio.Event()

    async def run(self, tell: Tell) -> None:
        tell(LinkChanged(False, self._name))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_keep_trying("Calls", partial(self._follow_calls, tell), RETRY_S))
            while True:
                jobs = [tasks.create_task(job) for job in self._jobs(tell)]
                await self._link_changed.wait()
                self._link_changed.clear()
                for job in jobs:
                    job.cancel()

    async def dial(self, number: str) -> None:
        await self._connected().dial(diallable(number))

    async def answer(self, key: str) -> None:
        await self._connected().answer(key)

    async def hang_up(self, key: str) -> None:
        await self._connected().hang_up(key)

    async def send(self, number: str, text: str) -> None:
        self._connected()
        if not self._mailbox:
            raise CommuteError("The phone does not share its messages")
        await self._mailbox.send(number, text)

    def _connected(self) -> Modem:
        if not (self._linked and self._modem):
            raise CommuteError("The phone is not connected")
        return self._modem

    def _jobs(self, tell: Tell) -> list[Coroutine[None, None, None]]:
        """What to do for as long as the link stays as it is."""
        if not self._linked:
            return [_keep_trying("The link", partial(bluez.connect, self._address), RETRY_S)]
        return [
            _keep_trying("Messages", partial(self._follow_messages, tell), SLOWEST_ASKING_S),
            _keep_trying("Contacts", partial(self._pull_contacts, tell), SLOWEST_ASKING_S),
        ]

    async def _follow_calls(self, tell: Tell) -> None:
        def changed(calls: dict[str, Call] | None) -> None:
            tell(CallsChanged(calls or {}))
            if self._linked != (calls is not None):
                self._linked = calls is not None
                self._link_changed.set()
                tell(LinkChanged(self._linked, self._name))

        try:
            async with OFONO.connect() as ofono:
                self._modem = Modem(ofono, self._address)
                await self._modem.follow(changed)
        finally:
            self._modem = None
            changed(None)

    async def _follow_messages(self, tell: Tell) -> None:
        async with obex.session(self._address, "map") as session:
            mailbox = Mailbox(session)
            try:
                await mailbox.follow(partial(setattr, self, "_mailbox", mailbox), tell)
            finally:
                self._mailbox = None

    async def _pull_contacts(self, tell: Tell) -> None:
        tell(PhonebookPulled(self._address, await obex.pull_phonebook(self._address)))
        await asyncio.Future()  # once for each link


async def _keep_trying(part: str, job: Callable[[], Awaitable[None]], slowest_s: float) -> None:
    """A phone that is away is no fault, so the driver is not told, and the log only once."""
    delay, fault = FIRST_RETRY_S, ""
    while True:
        try:
            await job()
        except CommuteError as error:
            if fault != (fault := str(error)):
                log.info("%s: %s", part, fault)
        await asyncio.sleep(delay)
        delay = min(2 * delay, slowest_s)
