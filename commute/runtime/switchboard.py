"""The calls under way: which one the driver deals with, its sound, and the record of it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from commute.apps.calls.contacts import CallKind, Contacts
from commute.devices.phone.interface import Phone
from commute.model.errors import CommuteError
from commute.model.phone import AudioStayedOnPhone, Call, CallChanged, CallFailed, PhoneReport
from commute.runtime.workers import Worker, contained

AUDIO_GRACE_S = 3.0  # a phone takes a moment to hand the sound over

_ROUTE_EVERY_S = 0.25
_QUIETEST = 20  # a volume: the caller is heard even when the music is turned off
_URGENCY = ("ringing", "dialling", "active", "held")


class Switchboard:
    """Belongs to one event loop. The sound server is spoken to on `sound`, since it may hang."""

    def __init__(
        self,
        phone: Phone,
        contacts: Contacts,
        sound: Worker,
        volume: Callable[[], int],
        report: Callable[[PhoneReport], None],
    ) -> None:
        self._phone = phone
        self._contacts = contacts
        self._sound = sound
        self._volume = volume
        self._report = report
        self._calls: Mapping[str, Call] = {}
        self._shown = CallChanged(None)
        self._dialling = asyncio.Lock()
        self._talking = asyncio.Event()
        self._wants_mute = self._muted = False

    async def dial(self, number: str) -> None:
        """One at a time, so that the phone can tell a second confirmation from a new call."""
        async with self._dialling:
            await self._phone.dial(number)

    async def answer(self) -> None:
        if (key := self._foremost()) and self._calls[key].state in ("ringing", "held"):
            await self._phone.answer(key)

    async def hang_up(self) -> None:
        if key := self._foremost():
            await self._phone.hang_up(key)

    def mute(self, muted: bool) -> None:
        self._wants_mute = muted and self._talking.is_set()

    def update(self, calls: Mapping[str, Call]) -> None:
        before, self._calls = self._calls, calls
        if any(call.state != "ringing" for call in calls.values()):
            self._talking.set()
        else:
            self._talking.clear()
            self._wants_mute = self._muted = False
        self._show()
        for key, call in {**before, **calls}.items():
            if outcome := _outcome(before.get(key), calls.get(key)):
                with contained():
                    self._contacts.record_call(call.number, outcome)

    async def carry_sound(self) -> None:
        """Runs until it is cancelled."""
        while await self._talking.wait():
            try:
                await self._keep_routed()
            finally:
                self._sound.submit(self._phone.unroute)

    async def _keep_routed(self) -> None:
        clock = asyncio.get_running_loop().time
        last_routed, told = clock(), False
        while self._talking.is_set():
            wanted = self._wants_mute
            routed = await self._route(wanted)
            active = any(call.state == "active" for call in self._calls.values())
            if routed or not active:
                last_routed, told = clock(), told and not routed
            elif not told and clock() - last_routed > AUDIO_GRACE_S:
                told = True
                self._report(AudioStayedOnPhone())
            if wanted == self._wants_mute and (routed or told or not self._muted):
                self._settle_mute(routed)  # so a mute outlasts a short gap in the sound
            await asyncio.sleep(_ROUTE_EVERY_S)

    def _settle_mute(self, routed: bool) -> None:
        """Show a mute only while it is in force."""
        if self._wants_mute and not routed:
            self._wants_mute = False
            self._report(CallFailed("The call is not muted: its sound is on the phone"))
        self._muted = self._wants_mute
        self._show()

    async def _route(self, muted: bool) -> bool:
        job = partial(self._phone.route, max(self._volume(), _QUIETEST), muted)
        with suppress(CommuteError):
            return await asyncio.wrap_future(self._sound.submit(job))
        return False

    def _foremost(self) -> str | None:
        calls = self._calls
        return min(calls, key=lambda key: _URGENCY.index(calls[key].state), default=None)

    def _show(self) -> None:
        call = self._calls[key] if (key := self._foremost()) else None
        if (change := CallChanged(call, self._muted)) != self._shown:
            self._shown = change
            if call:
                call = replace(call, name=name_of(self._contacts, call.number) or call.name)
            self._report(replace(change, call=call))


def name_of(contacts: Contacts, number: str) -> str:
    with contained():  # the phone must ring even if the address book cannot be read
        if number and (contact := contacts.who(number)):
            return contact.name
    return ""


def _outcome(was: Call | None, now: Call | None) -> CallKind | None:
    """A declined call counts as missed, so that it can be called back."""
    match was, now:
        case Call("ringing"), None:
            return "missed"
        case Call("ringing"), Call("active"):
            return "answered"
        case None | Call(number=""), Call("dialling", number) if number:  # which may come late
            return "dialled"
    return None
