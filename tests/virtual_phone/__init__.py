"""A Bluetooth phone on two private buses: the real ofonod, and stand-ins for BlueZ's daemons."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from tests.virtual_audio import wait_for
from tests.virtual_phone.bluetoothd import Bluetoothd
from tests.virtual_phone.obexd import Obexd

ADDRESS = "00:00:5E:00:53:01"
OTHER_ADDRESS = "00:00:5E:00:53:02"

# It lists no services, so nothing of the machine's own can be started through it.
_BUS = """<busconfig>
  <listen>unix:path={socket}</listen>
  <policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>"""


class VirtualPhone:
    """A context manager. Processes that have `environment` use its buses and no others."""

    def __enter__(self):
        with ExitStack() as self._stack:
            self._root = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="bus")))
            (runtime := self._root / "runtime").mkdir()
            self.runtime = runtime
            self.environment = {
                "DBUS_SYSTEM_BUS_ADDRESS": (system := self._start_bus("system")),
                "DBUS_SESSION_BUS_ADDRESS": (session := self._start_bus("session")),
                "XDG_RUNTIME_DIR": str(runtime),
                "PULSE_SERVER": f"unix:{self._root}/no-sound-server",
            }
            self._start_loop()
            self.bluez, self.obexd = Bluetoothd(), Obexd()
            for daemon, address in (self.bluez, system), (self.obexd, session):
                self.do(daemon.start, address)
                self._stack.callback(self.do, daemon.stop)
            self.handset = self.do(self.bluez.add_phone, ADDRESS, "Test phone")
            self.start_ofono()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def do(self, action, *arguments):
        """Run a method of a stand-in on their thread."""

        async def act():
            result = action(*arguments)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    def start_ofono(self):
        self.bluez.profile = None
        ofonod = shutil.which("ofonod", path=f"{os.environ['PATH']}:/usr/sbin")
        assert ofonod, "these tests need Debian's ofono"
        self.ofonod = self._spawn(
            [ofonod, "--nodetach", "--plugin=hfp_bluez5,hfpmodem"],
            env=self.environment,
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: self.bluez.profile)

    def leave(self):
        self.handset.near = False
        self.do(self.handset.disconnect)
        self.do(self.obexd.end_sessions)

    def _start_bus(self, name):
        (config := self._root / f"{name}.conf").write_text(_BUS.format(socket=self._root / name))
        command = ["dbus-daemon", f"--config-file={config}", "--print-address", "--nosyslog"]
        return self._spawn(command, stdout=subprocess.PIPE, text=True).stdout.readline().strip()

    def _spawn(self, command, **options):
        process = self._stack.enter_context(subprocess.Popen(command, **options))
        self._stack.callback(process.kill)
        return process

    def _start_loop(self):
        self._loop = asyncio.new_event_loop()

        def run():
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.get_loop().run_forever()

        (thread := threading.Thread(target=run, daemon=True)).start()
        self._stack.callback(thread.join)
        self._stack.callback(self._loop.call_soon_threadsafe, self._loop.stop)
