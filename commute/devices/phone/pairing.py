"""Pairing by numeric comparison: the user sees the same six digits here and on the phone."""

# ruff: noqa: N802 - the names are BlueZ's
import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from dbus_fast import DBusError
from dbus_fast.annotations import DBusObjectPath, DBusStr, DBusUInt32
from dbus_fast.service import ServiceInterface, dbus_method

from commute.devices.phone.bluez import ADAPTER, AUDIO_GATEWAY, BLUEZ, DEVICE, find
from commute.devices.phone.bus import RefusedError, Service
from commute.devices.phone.paired import Paired
from commute.model.errors import CommuteError

VISIBLE_S = 180
FINISH_S = 60  # for the user to confirm on the phone too

_AGENT_PATH = "/commute/agent"
_AGENTS = "org.bluez.AgentManager1"

# Asks the user about a phone: with its six digits, or with none if it is already paired.
Confirm = Callable[[Paired, str], bool]


async def pair(visible: Callable[[str], None], confirm: Confirm) -> Paired:
    """`visible` is given the name to look for on the phone. Only a confirmed phone is trusted."""
    async with BLUEZ.connect() as bluez:
        for path, device in (await find(bluez, DEVICE)).items():
            known = device["Paired"] and AUDIO_GATEWAY in device.get("UUIDs", ())
            if known and confirm(_phone(device), ""):
                return await _trust(bluez, path)
        agent = await _register_agent(bluez)
        async with _discoverable(bluez) as name:
            visible(name)
            return await _trust(bluez, await _confirmed_device(bluez, agent, confirm))


async def _confirmed_device(bluez: Service, agent: "Agent", confirm: Confirm) -> str:
    deadline = asyncio.get_running_loop().time() + VISIBLE_S
    while True:
        try:
            async with asyncio.timeout_at(deadline):
                path, digits, verdict = await agent.questions.get()
        except TimeoutError:
            raise CommuteError(f"No phone was paired in {VISIBLE_S} seconds.") from None
        device = (await find(bluez, DEVICE)).get(path)
        if device and confirm(_phone(device), digits):
            agent.confirmed = path
            verdict.set()
            return path
        verdict.set()


async def _trust(bluez: Service, path: str) -> Paired:
    """Once BlueZ says that the phone has agreed too."""
    with bluez.signals() as next_signal, suppress(TimeoutError):
        async with asyncio.timeout(FINISH_S):
            while device := (await find(bluez, DEVICE)).get(path):
                if device["Paired"]:
                    await bluez.set(path, DEVICE, "Trusted", True)
                    return _phone(device)
                if not device["Connected"]:
                    break
                await next_signal()
    raise CommuteError("The phone did not finish pairing. Try again, and confirm on it too.")


def _phone(device: dict[str, Any]) -> Paired:
    return Paired(device["Address"], device["Alias"])


async def _register_agent(bluez: Service) -> "Agent":
    """BlueZ drops the agent when its connection closes."""
    bluez.bus.export(_AGENT_PATH, agent := Agent())
    await bluez.call("/org/bluez", f"{_AGENTS}.RegisterAgent", "os", _AGENT_PATH, "DisplayYesNo")
    await bluez.call("/org/bluez", f"{_AGENTS}.RequestDefaultAgent", "o", _AGENT_PATH)
    return agent


@asynccontextmanager
async def _discoverable(bluez: Service) -> AsyncIterator[str]:
    """BlueZ's own timeout hides the adapter again, should this process be killed."""
    if not (adapters := await find(bluez, ADAPTER)):
        raise CommuteError("There is no Bluetooth adapter.")
    path, before = max(adapters.items(), key=lambda item: item[1]["Powered"])
    try:
        await bluez.set(path, ADAPTER, "Powered", True)
    except RefusedError as error:
        raise CommuteError("Bluetooth will not turn on. Try `rfkill unblock bluetooth`.") from error
    wanted = {"DiscoverableTimeout": VISIBLE_S, "Pairable": True, "Discoverable": True}
    async with AsyncExitStack() as restore:
        for name, value in wanted.items():
            await bluez.set(path, ADAPTER, name, value)
            restore.push_async_callback(bluez.set, path, ADAPTER, name, before[name])
        yield before["Alias"]


class Agent(ServiceInterface):
    """Refuses every way of pairing that shows no digits to compare."""

    def __init__(self) -> None:
        super().__init__("org.bluez.Agent1")
        self.questions: asyncio.Queue[tuple[str, str, asyncio.Event]] = asyncio.Queue()
        self.confirmed = ""

    @dbus_method()
    async def RequestConfirmation(self, device: DBusObjectPath, passkey: DBusUInt32) -> None:
        if self.confirmed:  # the user has vouched for one set of digits, and no other
            raise _rejection()
        self.questions.put_nowait((device, f"{passkey:06}", verdict := asyncio.Event()))
        await verdict.wait()
        if device != self.confirmed:
            raise _rejection()

    @dbus_method()
    def AuthorizeService(self, device: DBusObjectPath, uuid: DBusStr) -> None:
        if device != self.confirmed:
            raise _rejection()

    @dbus_method()
    def RequestAuthorization(self, device: DBusObjectPath) -> None:
        raise _rejection()

    @dbus_method()
    def RequestPinCode(self, device: DBusObjectPath) -> DBusStr:
        raise _rejection()

    @dbus_method()
    def RequestPasskey(self, device: DBusObjectPath) -> DBusUInt32:
        raise _rejection()

    @dbus_method()
    def Cancel(self) -> None:
        """The device gave up, which shows in its properties."""


def _rejection() -> DBusError:
    return DBusError("org.bluez.Error.Rejected", "Not confirmed")
