"""A stand-in for obexd and the phone behind it, after BlueZ 5.66's obex-api.txt and client code."""

import asyncio
import stat
from itertools import count
from pathlib import Path

from dbus_fast import DBusError

from tests.virtual_phone.standin import StandIn, method, variants

OBEX = "org.bluez.obex"
MESSAGES, PHONEBOOK, TRANSFER = (
    f"{OBEX}.{name}1" for name in ("MessageAccess", "PhonebookAccess", "Transfer")
)


def incoming(text, card="N:\r\nTEL:+12025550143", kind="SMS_GSM"):
    """A bMessage as a phone writes it."""
    body = f"BEGIN:MSG\r\n{text}\r\nEND:MSG\r\n"
    return (
        f"BEGIN:BMSG\r\nVERSION:1.0\r\nSTATUS:UNREAD\r\nTYPE:{kind}\r\nFOLDER:telecom/msg/inbox\r\n"
        f"BEGIN:VCARD\r\nVERSION:3.0\r\n{card}\r\nEND:VCARD\r\n"
        "BEGIN:BENV\r\nBEGIN:VCARD\r\nVERSION:2.1\r\nN:Me\r\nTEL:+12025550100\r\nEND:VCARD\r\n"
        f"BEGIN:BBODY\r\nCHARSET:UTF-8\r\nLENGTH:{len(body.encode())}\r\n{body}"
        "END:BBODY\r\nEND:BENV\r\nEND:BMSG\r\n"
    ).encode()


class Obexd(StandIn):
    """`push_ends` is a transfer's last status, or None for one that never ends."""

    NAME = OBEX

    def __init__(self):
        super().__init__()
        self.shares = {"map", "pbap"}
        self.vcards = b""
        self.push_ends = "complete"
        self.has_signal = True
        self.lists_outbox = True
        self.pushed = []
        self.modes = set()  # of each file and its folder
        self.refusals = 0
        self.mailbox = None  # the session, once it is in the right folder
        self._stuck = []
        self._owners, self._bodies = {}, {}
        self._numbers = count()

    def receive(self, data, folder="inbox", kind="sms-gsm"):
        path = f"{self.mailbox}/message{next(self._numbers)}"
        self._bodies[path] = data
        self.add(path, {f"{OBEX}.Message1": {"Folder": f"/telecom/msg/{folder}", "Type": kind}})

    def end_sessions(self, owner=None):
        for session in [path for path, who in self._owners.items() if owner in (None, who)]:
            del self._owners[session]
            self.mailbox = None if session == self.mailbox else self.mailbox
            self.remove(session)
            for path in [path for path in self.objects if path.startswith(f"{session}/")]:
                self.remove(path)

    client_left = end_sessions

    @method(f"{OBEX}.Client1.CreateSession", "sa{sv}", "o")
    def create_session(self, call, address, options):
        target = options["Target"].value
        access = {"map": MESSAGES, "pbap": PHONEBOOK}[target]
        if target not in self.shares or any(access in has for has in self.objects.values()):
            self.refusals += 1
            raise DBusError(f"{OBEX}.Error.Failed", "Forbidden")
        path = f"/org/bluez/obex/client/session{next(self._numbers)}"
        self._owners[path] = call.sender
        self.add(path, {f"{OBEX}.Session1": {"Destination": address}, access: {}})
        return [path]

    @method(f"{MESSAGES}.SetFolder", "s")
    def set_folder(self, call, folder):
        assert folder == "/telecom/msg"
        self.mailbox = call.path

    @method(f"{MESSAGES}.ListMessages", "sa{sv}", "a{oa{sv}}")
    def list_messages(self, call, folder, filters):
        if not self.lists_outbox or call.path != self.mailbox:
            raise DBusError(f"{OBEX}.Error.Failed", "Not Implemented")
        assert folder == "outbox"
        return [{f"{call.path}/message{handle}": {} for handle in self._stuck}]

    @method(f"{MESSAGES}.PushMessage", "ssa{sv}", "oa{sv}")
    def push_message(self, call, file, folder, options):
        assert (call.path, folder, options["Retry"].value) == (self.mailbox, "outbox", False)
        self.pushed.append(self._inspect(file).read_bytes())
        if not self.has_signal:
            self._stuck.append(next(self._numbers))
        return self._transfer(call.path, self.push_ends)

    @method(f"{OBEX}.Message1.Get", "sb", "oa{sv}")
    def get(self, call, file, attachments):
        return self._download(call.path.rpartition("/")[0], file, self._bodies[call.path])

    @method(f"{PHONEBOOK}.Select", "ss")
    def select(self, call, location, book):
        self.change(call.path, PHONEBOOK, Folder=f"{location}/{book}")

    @method(f"{PHONEBOOK}.PullAll", "sa{sv}", "oa{sv}")
    def pull_all(self, call, file, filters):
        assert self.objects[call.path][PHONEBOOK]["Folder"] == "int/pb"
        return self._download(call.path, file, self.vcards)

    def _download(self, session, file, data):
        return self._transfer(session, "complete", lambda: self._inspect(file).write_bytes(data))

    def _transfer(self, session, ending, work=lambda: None):
        path = f"{session}/transfer{next(self._numbers)}"

        def finish():
            work()
            self.change(path, TRANSFER, Status="active")
            if ending:
                self.change(path, TRANSFER, Status=ending)
                self.remove(path)

        self.add(path, {TRANSFER: {"Status": "queued"}})
        asyncio.get_running_loop().call_soon(finish)
        return [path, variants({"Status": "queued"})]

    def _inspect(self, file):
        file = Path(file)
        self.modes.add(tuple(stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)))
        return file
