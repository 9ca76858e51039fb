"""Carries out what the dialog asks of the phone, and reports what the phone does."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle

from commute.apps.calls.contacts import Contacts
from commute.devices.phone.interface import CallsChanged, News, Phone, PhonebookPulled
from commute.devices.phone.paired import Paired
from commute.devices.phone.pretend import PretendPhone
from commute.model import phone as orders
from commute.model.errors import CommuteError
from commute.model.phone import CallFailed, LinkChanged, MessageArrived, PhoneEffect, PhoneReport
from commute.runtime.outbox import Outbox
from commute.runtime.switchboard import Switchboard, name_of
from commute.runtime.workers import PATIENCE_S, Worker, contained, explain, start_thread
from commute.store.database import Database
from commute.store.settings import Settings

LOOK_EVERY_S = 2.0  # for a phone that has been paired or forgotten meanwhile

_RESTART_S = 5.0
_NO_PHONE = "No phone is paired"
_PRETEND_MESSAGES = (  # from people in the demo's address book
    ("+12025550130", "Are you on your way? Dinner is at seven."),
    ("+12025550140", "Can you pick up some milk on the way home?"),
    ("+12025550136", "The meeting has moved to half past three. Can you make it?"),
)

log = logging.getLogger(__name__)


class Telephone:
    """Uses the paired phone, unless it is given another or this is the demo."""

    def __init__(
        self,
        contacts: Contacts,
        database: Database,
        settings: Settings,
        send: Callable[[PhoneReport], None],
        demo: bool = False,
        phone: Phone | None = None,
    ) -> None:
        self.volume = 50  # the driver's, which a call follows
        self._contacts = contacts
        self._database = database
        self._settings = settings
        self._send = send
        self._given = phone or (PretendPhone() if demo else None)
        self._paired: Paired | None = None
        self._phone: Phone | None = None
        self._switchboard: Switchboard | None = None
        self._serving: asyncio.Task[None] | None = None
        self._outbox = Outbox(database, self._transmit, send)
        self._pretence = cycle(_PRETEND_MESSAGES)
        self._loop = asyncio.new_event_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def carry_out(self, effect: PhoneEffect) -> None:
        """From any thread, without waiting."""
        self._soon(lambda: self._start(self._obey(effect)))

    def run(self, stop: threading.Event) -> None:
        with (
            closing(Worker("call sound")) as self._sound,
            closing(Worker("phonebook", log.warning)) as self._importer,
        ):
            thread = start_thread("phone link", self._run_loop)
            while not stop.wait(LOOK_EVERY_S):
                self._soon(self._look)
            self._soon(self._loop.stop)
            thread.join(PATIENCE_S)

    def _run_loop(self) -> None:
        """Closing the runner cancels every task, and lets it tidy up."""
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            with contained():
                self._look()
            runner.get_loop().run_forever()

    def _soon(self, job: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the unit has stopped
            self._loop.call_soon_threadsafe(contained()(job))

    def _start(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := self._loop.create_task(job))
        task.add_done_callback(self._tasks.remove)
        return task

    def _look(self) -> None:
        if self._given:
            if not self._phone:
                self._use(self._given)
        elif (paired := Paired.recall(self._database)) != self._paired:
            self._let_go()
            self._paired = paired
            if paired:
                from commute.devices.phone.bluetooth import BluetoothPhone

                self._use(BluetoothPhone(paired, self._settings.calls))
        self._outbox.report_waiting()

    def _use(self, phone: Phone) -> None:
        board = Switchboard(phone, self._contacts, self._sound, lambda: self.volume, self._send)
        self._phone, self._switchboard = phone, board
        self._serving = self._start(self._serve(phone, board))

    def _let_go(self) -> None:
        if self._serving:
            self._serving.cancel()  # the phone tells of its calls and its link ending
        self._phone = self._switchboard = self._serving = None

    async def _serve(self, phone: Phone, board: Switchboard) -> None:
        def tell(news: News) -> None:
            self._soon(partial(self._hear, board, news))

        while True:
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(phone.run(tell))
                    tasks.create_task(board.carry_sound())
            except* Exception as bugs:
                explain(_first(bugs))
            await asyncio.sleep(_RESTART_S)

    def _hear(self, board: Switchboard, news: News) -> None:
        match news:
            case LinkChanged():
                self._send(news)
            case CallsChanged(calls):
                board.update(calls)
            case MessageArrived(number, name):
                self._send(replace(news, name=name_of(self._contacts, number) or name))
            case PhonebookPulled(address, vcards):
                self._importer.submit(partial(self._contacts.replace_from_phone, address, vcards))

    async def _obey(self, effect: PhoneEffect) -> None:
        with contained():
            match effect:
                case orders.SendMessage():
                    await self._outbox.send(effect)
                case orders.RetryMessage(key):
                    await self._outbox.retry(key)
                case orders.DiscardMessage(key):
                    self._outbox.discard(key)
                case orders.PretendCall() if isinstance(self._phone, PretendPhone):
                    self._phone.ring(next(self._pretence)[0])
                case orders.PretendMessage() if isinstance(self._phone, PretendPhone):
                    self._phone.receive(*next(self._pretence))
                case orders.Dial() | orders.Answer() | orders.HangUp() | orders.MuteCall():
                    await self._handle_call(effect)

    async def _handle_call(self, effect: PhoneEffect) -> None:
        try:
            if not (board := self._switchboard):
                raise CommuteError(_NO_PHONE)
            match effect:
                case orders.Dial(number):
                    await board.dial(number)
                case orders.Answer():
                    await board.answer()
                case orders.HangUp():
                    await board.hang_up()
                case orders.MuteCall(muted):
                    board.mute(muted)
        except Exception as error:
            self._send(CallFailed(explain(error)))

    async def _transmit(self, number: str, text: str) -> None:
        if not self._phone:
            raise CommuteError(_NO_PHONE)
        await self._phone.send(number, text)


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
