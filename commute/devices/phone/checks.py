"""What `commute doctor` tries. Each returns if all is well, and else raises a CommuteError."""

import asyncio

from commute.devices.phone import bluez, obex
from commute.devices.phone.ofono import OFONO, Modem
from commute.model.errors import CommuteError

_SETTLE_S = 10.0  # from the connection to oFono's being ready for calls


async def check_calls(address: str) -> None:
    async with OFONO.connect() as ofono:
        modem = Modem(ofono, address)
        with ofono.signals() as next_signal:
            if await modem.calls() is None:
                await bluez.connect(address)
            try:
                async with asyncio.timeout(_SETTLE_S):
                    while await modem.calls() is None:
                        await next_signal()
            except TimeoutError:
                raise CommuteError("The phone is connected, but not to oFono") from None


async def check_messages(address: str) -> None:
    """A phone allows one session, which the running unit may have."""
    async with obex.OBEXD.connect() as obexd:
        for has in (await obexd.objects()).values():
            destination = has.get("org.bluez.obex.Session1", {}).get("Destination")
            if destination == address and "org.bluez.obex.MessageAccess1" in has:
                return
    async with obex.session(address, "map"):
        pass
