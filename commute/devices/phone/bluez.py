"""Adapters and devices, as bluetoothd knows them."""

from typing import Any

from dbus_fast import BusType

from commute.devices.phone.bus import Daemon, Service, refusal
from commute.model.errors import CommuteError

BLUEZ = Daemon("BlueZ", "org.bluez", BusType.SYSTEM)
ADAPTER = "org.bluez.Adapter1"
DEVICE = "org.bluez.Device1"
AUDIO_GATEWAY = "0000111f-0000-1000-8000-00805f9b34fb"  # the phone's half of hands-free


async def find(bluez: Service, interface: str) -> dict[str, dict[str, Any]]:
    """The properties of every adapter or device, by its path."""
    objects = await bluez.objects()
    return {path: has[interface] for path, has in sorted(objects.items()) if interface in has}


async def connect(address: str) -> None:
    """Call the phone's hands-free service. BlueZ hands the connection to oFono."""
    async with BLUEZ.connect() as bluez:
        if not any(adapter["Powered"] for adapter in (await find(bluez, ADAPTER)).values()):
            raise CommuteError("Bluetooth is off, or there is no adapter")
        for path, device in (await find(bluez, DEVICE)).items():
            if device["Address"] == address and device["Paired"]:
                with refusal("The phone is out of reach"):
                    await bluez.call(path, f"{DEVICE}.ConnectProfile", "s", AUDIO_GATEWAY)
                return
    raise CommuteError("BlueZ has forgotten the phone")


async def remove(address: str) -> None:
    """Drop the link and its keys."""
    async with BLUEZ.connect() as bluez:
        for path, device in (await find(bluez, DEVICE)).items():
            if device["Address"] == address:
                await bluez.call(device["Adapter"], f"{ADAPTER}.RemoveDevice", "o", path)
