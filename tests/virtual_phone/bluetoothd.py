"""A stand-in for bluetoothd, after BlueZ 5.66's adapter, agent, device and profile documents."""

import socket
from functools import partial

from dbus_fast import DBusError, Variant

from tests.virtual_phone.handset import Handset
from tests.virtual_phone.standin import StandIn, method

ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
ADAPTER_PATH = "/org/bluez/hci0"
AUDIO_GATEWAY = "0000111f-0000-1000-8000-00805f9b34fb"


def _path(address):
    return f"{ADAPTER_PATH}/dev_{address.replace(':', '_')}"


class Bluetoothd(StandIn):
    NAME = "org.bluez"

    def __init__(self):
        super().__init__()
        self.adapter = {
            "Alias": "car", "Powered": True, "Pairable": False, "Discoverable": False,
            "DiscoverableTimeout": 0,
        }  # fmt: skip
        self.objects[ADAPTER_PATH] = {ADAPTER: self.adapter}
        self.profile = self.agent = self.capability = None
        self.attempts = 0
        self._handsets = {}

    def device(self, address):
        return self.objects.get(_path(address), {}).get(DEVICE)

    def add_phone(self, address, name, paired=True):
        device = {
            "Address": address, "Alias": name, "Adapter": Variant("o", ADAPTER_PATH),
            "Paired": paired, "Trusted": False, "Connected": False, "UUIDs": [AUDIO_GATEWAY],
        }  # fmt: skip
        self.add(path := _path(address), {DEVICE: device})
        self._handsets[path] = Handset(partial(self.change, path, DEVICE, Connected=False))
        return self._handsets[path]

    async def ask_to_pair(self, address, name, passkey, owner_agrees=True):
        """A phone pairs, with digits to compare or without. Gives the agent's verdict."""
        assert self.adapter["Discoverable"] and self.adapter["Pairable"]
        assert self.capability == "DisplayYesNo"
        self.add_phone(address, name, paired=False)
        self.change(path := _path(address), DEVICE, Connected=True)
        if passkey is None:
            question = "org.bluez.Agent1.RequestAuthorization", "o", path
        else:
            question = "org.bluez.Agent1.RequestConfirmation", "ou", path, passkey
        accepted = await self.call(*self.agent, *question)
        paired = accepted and owner_agrees
        self.change(path, DEVICE, Paired=paired, Connected=paired)
        return accepted

    def client_left(self, name):
        if self.agent and self.agent[0] == name:
            self.agent = None

    @method("org.bluez.AgentManager1.RegisterAgent", "os")
    def register_agent(self, call, path, capability):
        self.capability = capability

    @method("org.bluez.AgentManager1.RequestDefaultAgent", "o")
    def request_default_agent(self, call, path):
        self.agent = call.sender, path

    @method("org.bluez.ProfileManager1.RegisterProfile", "osa{sv}")
    def register_profile(self, call, path, uuid, options):
        self.profile = call.sender, path

    @method(f"{ADAPTER}.RemoveDevice", "o")
    def remove_device(self, call, path):
        self._handsets.pop(path).disconnect()
        self.remove(path)

    @method(f"{DEVICE}.ConnectProfile", "s")
    async def connect_profile(self, call, uuid):
        assert uuid == AUDIO_GATEWAY
        self.attempts += 1
        if not await self.connect(self.objects[call.path][DEVICE]["Address"]):
            raise DBusError("org.bluez.Error.Failed", "br-connection-page-timeout")

    async def connect(self, address):
        """A socket pair stands for the radio, and oFono is handed one end."""
        handset = self._handsets[path := _path(address)]
        if not (handset.near and self.profile) or handset.connected:
            return False
        ours, theirs = socket.socketpair()
        with theirs:
            await handset.attach(ours)
            self.change(path, DEVICE, Connected=True)
            options = {"Version": Variant("q", 0x0105)}
            request = "org.bluez.Profile1.NewConnection", "oha{sv}", path, 0, options
            return await self.call(*self.profile, *request, fds=[theirs.fileno()])
