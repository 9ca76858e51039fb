"""The `commute` command as a user starts it, watched through its control socket."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import unix_connect

from commute.model.view import View
from tests.virtual_audio import wait_for
from ui.screen.layout import arrange, pixels_per_dp
from ui.screen.scene import Box

COMMUTE = Path(sys.executable).with_name("commute")

_VIEW = TypeAdapter(View)


def environment(*devices):
    """With these virtual devices, and no way to the user's own desktop."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS")
    variables = {name: value for name, value in os.environ.items() if name not in desktop}
    for device in devices:
        variables |= device.environment
    return variables


class Client:
    """Sends a message and reads the next one."""

    def __init__(self, connection):
        self.connection = connection

    def __call__(self, **message):
        self.connection.send(json.dumps(message))
        return self.read()

    def read(self):
        return json.loads(self.connection.recv(timeout=120))

    def send(self, type, **fields):
        assert self(send={"type": type, **fields}) == {"ok": True}


class Running:
    """A context manager for `commute run` or `commute demo`. `view` keeps up, and `views` and
    `events` hold all so far."""

    def __init__(self, home, *arguments, devices, program=COMMUTE):
        self.socket = Path(home, "demo" if "demo" in arguments else "", "control.sock")
        self.command = [program, "--home", home, *arguments]
        self.environment = environment(*devices)
        self.view = None
        self.views = []
        self.events = []

    def __enter__(self):
        with ExitStack() as stack:
            self._output = stack.enter_context(tempfile.TemporaryFile("w+"))
            self.process = stack.enter_context(
                subprocess.Popen(
                    self.command, env=self.environment, stdout=self._output, stderr=self._output
                )
            )
            stack.callback(self.process.terminate)
            self.wait_for(lambda: "Commute is running" in self.output, seconds=300)
            watcher = stack.enter_context(self.client())
            watcher(subscribe=["view", "events"])
            threading.Thread(target=self._watch, args=[watcher.connection], daemon=True).start()
            self.wait_for(lambda: self.view)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    @property
    def output(self):
        return os.pread(self._output.fileno(), 2**20, 0).decode()

    @contextmanager
    def client(self):
        with unix_connect(str(self.socket), open_timeout=60) as connection:
            yield Client(connection)

    def send(self, type, **fields):
        with self.client() as client:
            client.send(type, **fields)

    def wait_for(self, condition, seconds=60):
        try:
            return wait_for(lambda: self._alive() and condition(), seconds)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.view}\n{self.output}") from None

    def wait_until_ready(self):
        self.wait_for(lambda: self.view.ready, seconds=500)  # the first time converts the model

    def touch(self, screen, name):
        """Tap the place where a row or a control is drawn."""
        scale = pixels_per_dp(*screen.size)
        scene = arrange(self.view, Box(0, 0, *(pixels / scale for pixels in screen.size)))
        middle = next(target.box.centred(0, 0) for target in scene.targets if target.name == name)
        screen.tap(middle.x * scale, middle.y * scale)

    def _alive(self):
        assert self.process.poll() is None, "the unit has exited"
        return True

    def _watch(self, connection):
        with suppress(ConnectionClosed):
            for message in map(json.loads, connection):
                if "view" in message:
                    self.view = _VIEW.validate_python(message["view"])
                    self.views.append(self.view)
                else:
                    self.events.append(message["event"])
