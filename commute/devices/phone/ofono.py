"""Calls, through oFono's hands-free modem."""

from collections.abc import Callable
from typing import Any

from dbus_fast import BusType

from commute.devices.phone.bus import Daemon, RefusedError, Service, refusal
from commute.model.errors import CommuteError
from commute.model.phone import Call, CallState

OFONO = Daemon("oFono", "org.ofono", BusType.SYSTEM)

_CALLS = "org.ofono.VoiceCallManager"
_CALL = "org.ofono.VoiceCall"
_STATES: dict[str, CallState] = {
    "incoming": "ringing", "waiting": "ringing", "dialing": "dialling", "alerting": "dialling",
    "active": "active", "held": "held",
}  # fmt: skip


class Modem:
    """The modem of one phone, and of no other that oFono has."""

    def __init__(self, ofono: Service, address: str) -> None:
        self._ofono = ofono
        self._ending = f"/dev_{address.replace(':', '_')}"

    async def follow(self, changed: Callable[[dict[str, Call] | None], None]) -> None:
        """Give the calls whenever they may have changed: None while the phone is away."""
        with self._ofono.signals() as next_signal:
            while True:
                changed(await self.calls())
                await next_signal()

    async def calls(self) -> dict[str, Call] | None:
        if not (modem := await self._find()):
            return None
        try:
            calls = await self._calls(modem)
        except RefusedError:  # it has just gone
            return None
        return {key: _call(call) for key, call in calls.items() if call["State"] in _STATES}

    async def dial(self, number: str) -> None:
        modem = await self._path()
        with refusal("The phone could not make the call"):
            calls = (await self._calls(modem)).values()
            if not any(call.get("LineIdentification") == number for call in calls):
                await self._ofono.call(modem, f"{_CALLS}.Dial", "ss", number, "default")

    async def answer(self, key: str) -> None:
        modem = await self._path()
        with refusal("The phone could not answer"):
            match (await self._calls(modem)).get(key, {}).get("State"):
                case "incoming":
                    await self._ofono.call(key, f"{_CALL}.Answer")
                case "waiting":
                    await self._ofono.call(modem, f"{_CALLS}.HoldAndAnswer")
                case "held":
                    await self._ofono.call(modem, f"{_CALLS}.SwapCalls")

    async def hang_up(self, key: str) -> None:
        with refusal("The phone could not hang up"):
            if key in await self._calls(await self._path()):
                await self._ofono.call(key, f"{_CALL}.Hangup")

    async def _calls(self, modem: str) -> dict[str, dict[str, Any]]:
        [calls] = await self._ofono.call(modem, f"{_CALLS}.GetCalls")
        return dict(calls)

    async def _path(self) -> str:
        if not (modem := await self._find()):
            raise CommuteError("The phone is not connected")
        return modem

    async def _find(self) -> str | None:
        [modems] = await self._ofono.call("/", "org.ofono.Manager.GetModems")
        ready = (path for path, modem in modems if _CALLS in modem["Interfaces"])
        return next((path for path in ready if path.endswith(self._ending)), None)


def _call(properties: dict[str, Any]) -> Call:
    number = properties.get("LineIdentification", "")
    state = _STATES[properties["State"]]
    return Call(state, "" if number == "withheld" else number, properties.get("Name", ""))
