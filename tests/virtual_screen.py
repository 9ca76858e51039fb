"""A private X server, with a keyboard, a finger and a camera."""

import os
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np


class VirtualScreen:
    """A context manager. A window of the same size, opened with `environment`, fills it."""

    def __init__(self, size=(800, 480)):
        self.size = size

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="xvfb")
        self._server = subprocess.Popen(
            [
                *("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor"),
                *("-screen", "0", "{}x{}x24".format(*self.size), "-fbdir", self._folder.name),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.environment = {"DISPLAY": f":{int(self._server.stdout.readline())}"}
        dump = np.memmap(Path(self._folder.name) / "Xvfb_screen0", np.uint8, "r")  # in XWD format
        header = struct.unpack_from(">25I", dump)
        start = header[0] + 12 * header[19]  # after the header and the colour map
        self._bgrx = dump[start:].reshape(self.size[1], self.size[0], 4)
        return self

    def __exit__(self, *_):
        with self._server:
            self._server.terminate()
        self._folder.cleanup()

    @property
    def pixels(self):
        """Rows of RGB, which go on changing with the screen."""
        return self._bgrx[..., 2::-1]

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | self.environment, check=True)

    def tap(self, x, y):
        self.xdotool("mousemove", round(x), round(y), "click", 1)
