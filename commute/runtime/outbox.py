"""Messages on their way, kept on disk until they have gone."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from commute.devices.phone.interface import UnconfirmedError
from commute.model.errors import CommuteError
from commute.model.phone import (
    MessageSent,
    PhoneReport,
    SendFailed,
    SendMessage,
    Unsent,
    UnsentChanged,
)
from commute.runtime.workers import explain
from commute.store.database import Database

_SCHEMA = """CREATE TABLE IF NOT EXISTS outbox (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    number TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL, uncertain INTEGER NOT NULL
)"""


class Outbox:
    """Never sends unasked. Belongs to one event loop.

    A message is on disk as uncertain before the phone is given it, and is deleted once it has
    gone. So a power cut leaves it neither lost nor taken for sent, and the driver decides.
    """

    def __init__(
        self,
        database: Database,
        transmit: Callable[[str, str], Awaitable[None]],
        report: Callable[[PhoneReport], None],
    ) -> None:
        database.define(_SCHEMA)
        self._database = database
        self._transmit = transmit
        self._report = report
        self._confirmed: set[int] = set()
        self._taken: set[int] = set()  # under way, or gone
        self._listed: tuple[Unsent, ...] = ()

    async def send(self, order: SendMessage) -> None:
        if order.id in self._confirmed:
            return
        self._confirmed.add(order.id)
        # One that is said again must not also wait for a retry.
        same = (m for m in self._waiting() if (m.number, m.text) == (order.number, order.text))
        await self._try(next(same, Unsent(0, order.number, order.name, order.text)))

    async def retry(self, key: int) -> None:
        for kept in self._waiting():
            if kept.key == key:
                await self._try(kept)

    def discard(self, key: int) -> None:
        if key not in self._taken:
            self._delete(key)
            self.report_waiting()

    def report_waiting(self) -> None:
        """If that has changed."""
        if (waiting := self._waiting()) != self._listed:
            self._listed = waiting
            self._report(UnsentChanged(waiting))

    async def _try(self, message: Unsent) -> None:
        try:
            message = replace(message, key=self._keep(replace(message, uncertain=True)))
        except CommuteError:
            self._report(SendFailed(message, "The message could not be stored"))
            return
        self._taken.add(message.key)
        self.report_waiting()
        try:
            await self._transmit(message.number, message.text)
        except Exception as error:
            refused = isinstance(error, CommuteError) and not isinstance(error, UnconfirmedError)
            message = replace(message, uncertain=message.uncertain or not refused)
            with suppress(CommuteError):  # it stays uncertain, which is safe
                self._keep(message)
            self._taken.remove(message.key)
            self._report(SendFailed(message, explain(error)))
        else:
            with suppress(CommuteError):
                self._delete(message.key)
            self._report(MessageSent(message.number, message.name))
        self.report_waiting()

    def _waiting(self) -> tuple[Unsent, ...]:
        rows = self._database.rows("SELECT * FROM outbox ORDER BY key")
        return tuple(
            Unsent(key, number, name, text, bool(uncertain))
            for key, number, name, text, uncertain in rows
            if key not in self._taken
        )

    def _keep(self, message: Unsent) -> int:
        values = (message.key or None, message.number, message.name, message.text)
        with self._database.transaction():
            self._database.write(
                "REPLACE INTO outbox VALUES (?, ?, ?, ?, ?)", *values, message.uncertain
            )
            [(key,)] = self._database.rows("SELECT last_insert_rowid()")
        return int(key)

    def _delete(self, key: int) -> None:
        with self._database.erasing():
            self._database.write("DELETE FROM outbox WHERE key = ?", key)


def empty_outbox(database: Database) -> int:
    """Drop every unsent message, and say how many there were."""
    database.define(_SCHEMA)
    with database.erasing():
        return len(list(database.rows("DELETE FROM outbox RETURNING key")))
