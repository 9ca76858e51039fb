"""The real window with no unit behind it: it shows the Views it is given, and reports Events.

Kivy has one window a process, so this file is also the program that holds it.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from commute.store.home import Home
from commute.store.settings import Screen, Settings, Wheel
from tests.virtual_screen import VirtualScreen
from ui.screen.window import Window


class Easel:
    def __init__(self, screen, pipe, process):
        self.screen = screen
        self._pipe = pipe
        self._process = process

    def show(self, view):
        """Returns once it is on the screen, with the Events that were sent before that."""
        self._pipe.send(view)
        return list(iter(self.event, "shown"))

    @contextmanager
    def frozen(self):
        """All that is done meanwhile reaches the window in one frame."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def event(self):
        assert self._pipe.poll(60), "the window sent nothing"
        return self._pipe.recv()


@contextmanager
def easel(size, home=None):
    """`home` holds the map, if there is to be one."""
    ours, theirs = Pipe()
    command = [sys.executable, "-m", "tests.ui.screen.easel", *map(str, (theirs.fileno(), *size))]
    with VirtualScreen(size) as screen, ours, tempfile.TemporaryDirectory() as empty:
        environment = os.environ | screen.environment | {"PYTHONPATH": os.pathsep.join(sys.path)}
        environment["COMMUTE_HOME"] = str(home.root if home else empty)
        with theirs:
            window = subprocess.Popen(command, env=environment, pass_fds=[theirs.fileno()])
        with window:
            try:
                yield Easel(screen, ours, window)
            finally:
                window.terminate()


def main(descriptor, *size):
    pipe = Connection(descriptor)
    wheel = Wheel(keyboard=Wheel().keyboard | {"audionext": "next", "volumeup": "volume_up"})
    window = Window(Settings(screen=Screen(size=size), wheel=wheel), pipe.send, Home.at())
    from kivy.clock import Clock

    def after_frames(count):
        """The first frame paints the View, and the second is sure that X has it."""
        if not window.map.is_settled:
            Clock.schedule_once(lambda _: after_frames(2))
        elif count:
            window.kivy.canvas.ask_update()
            Clock.schedule_once(lambda _: after_frames(count - 1))
        else:
            pipe.send("shown")

    def follow():
        while True:
            window.show(pipe.recv())
            Clock.schedule_once(lambda _: after_frames(2))

    threading.Thread(target=follow, daemon=True).start()
    window.run()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
