"""Sessions and file transfers with the phone, through BlueZ's obexd."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from dbus_fast import BusType, Variant

from commute.devices.phone.bus import PATIENCE_S, Daemon, Service, Signal, refusal
from commute.devices.phone.interface import UnconfirmedError
from commute.model.errors import CommuteError

OBEXD = Daemon("obexd", "org.bluez.obex", BusType.SESSION)
MAX_DOWNLOAD_BYTES = 20_000_000

_SHARED = {"map": "messages", "pbap": "contacts"}
_PHONEBOOK = "org.bluez.obex.PhonebookAccess1"
_FIELDS = ["VERSION", "FN", "N", "TEL", "NICKNAME", "ORG", "UID"]


@dataclass(frozen=True)
class Session:
    obexd: Service
    path: str

    async def download(self, path: str, method: str, signature: str, *arguments: object) -> bytes:
        """Call a method whose first argument is the file to fill."""
        with _private_file() as file:
            await self._transfer(file, path, method, signature, *arguments)
            return file.read_bytes()

    async def upload(self, data: bytes, method: str, signature: str, *arguments: object) -> None:
        """Call a method of the session whose first argument is the file to send."""
        with _private_file() as file:
            file.write_bytes(data)
            await self._transfer(file, self.path, method, signature, *arguments)

    def ended_by(self, signal: Signal) -> bool:
        return signal.member == "InterfacesRemoved" and signal.body[0] == self.path

    async def _transfer(
        self, file: Path, path: str, method: str, signature: str, *arguments: object
    ) -> None:
        """A transfer vanishes as it ends, so its signals are listened for from before it starts."""
        with self.obexd.signals() as next_signal:
            transfer, changes = await self.obexd.call(
                path, method, f"s{signature}", str(file), *arguments
            )
            with suppress(TimeoutError):
                while changes.get("Status") != "error":
                    if file.exists() and file.stat().st_size > MAX_DOWNLOAD_BYTES:
                        raise CommuteError(f"The phone sent more than {MAX_DOWNLOAD_BYTES:,} bytes")
                    if changes.get("Status") == "complete":
                        return
                    async with asyncio.timeout(PATIENCE_S):  # it reports progress every second
                        while (signal := await next_signal()).path != transfer:
                            if self.ended_by(signal):
                                raise UnconfirmedError("The phone went out of reach")
                    changes = signal.body[1]
        raise UnconfirmedError("The phone did not confirm it")


@asynccontextmanager
async def session(address: str, target: str) -> AsyncIterator[Session]:
    """obexd ends the session when the connection that made it closes."""
    async with OBEXD.connect() as obexd:
        with refusal(f"The phone does not share its {_SHARED[target]}"):
            [path] = await obexd.call(
                "/org/bluez/obex",
                "org.bluez.obex.Client1.CreateSession",
                "sa{sv}",
                address,
                {"Target": Variant("s", target)},
            )
        yield Session(obexd, path)


async def pull_phonebook(address: str) -> str:
    """Every contact as a vCard, with no more than is needed to find and call them."""
    async with session(address, "pbap") as pbap:
        await pbap.obexd.call(pbap.path, f"{_PHONEBOOK}.Select", "ss", "int", "pb")
        filters = {"Format": Variant("s", "vcard30"), "Fields": Variant("as", _FIELDS)}
        vcards = await pbap.download(pbap.path, f"{_PHONEBOOK}.PullAll", "a{sv}", filters)
    return vcards.decode(errors="replace")


@contextmanager
def _private_file() -> Iterator[Path]:
    """The runtime folder is in memory, so not even a power cut leaves the file behind."""
    try:
        with TemporaryDirectory(prefix="commute-", dir=os.getenv("XDG_RUNTIME_DIR")) as folder:
            (file := Path(folder, "transfer")).touch(mode=0o600)
            yield file
    except OSError as error:
        raise CommuteError(f"A temporary file could not be used: {error.strerror}") from error
