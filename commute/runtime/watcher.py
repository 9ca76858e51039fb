"""Keeps up with drives that come and go, content added from outside, and the time of day."""

import subprocess
import sys
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from commute.devices.drives import mounted_under
from commute.devices.feed import TICK_S, Send
from commute.model.events import ClockRead, Event, FaultChanged, LibraryChanged, Noticed
from commute.runtime import scan
from commute.runtime.assistant import Assistant
from commute.runtime.workers import contained

_LOOK_EVERY_S = 2.0


class Watcher:
    def __init__(
        self,
        assistant: Assistant,
        open_index: Callable[[], None],
        send: Send,
        stop: threading.Event,
    ) -> None:
        self._open_index = open_index
        self._assistant = assistant
        self._send = send
        self._stop = stop
        self._drives: set[Path] = set()
        self._revision = assistant.revision
        self._opened = self._editions()
        self._reports: tuple[Event, ...] = ()

    def run(self) -> None:
        while not self._stop.is_set():
            with contained():
                self._report()
                self._catch_up()
            self._stop.wait(_LOOK_EVERY_S)

    def _report(self) -> None:
        missing = self._assistant.library.missing_drives()
        fault = f"The music drive {missing[0]} is not connected" if missing else ""
        night = self._assistant.settings.screen.is_night(datetime.now().time())
        before, self._reports = self._reports, (FaultChanged("drive", fault), ClockRead(night))
        for report in self._reports:
            if report not in before:
                self._send(report)

    def _catch_up(self) -> None:
        assistant = self._assistant
        drives = mounted_under(assistant.settings.music.drives)
        new, self._drives = drives - self._drives, drives
        before = self._revision
        if not new and assistant.revision == before:
            return
        self._revision = assistant.revision
        if not self.scan(sorted(new)):
            self._send(Noticed("What was added could not be indexed: try commute add again"))
        elif assistant.revision == self._revision != before:
            self._open_index()
            self._send(LibraryChanged())
            opened, self._opened = self._opened, self._editions()
            if changed := [what for what, now in self._opened.items() if now != opened[what]]:
                self._send(Noticed(f"Updated: {', '.join(changed)}"))
        # If the content changed during the scan, the index may be behind: the next look sees to it.

    def _editions(self) -> dict[str, str]:
        """Each app's revision, by what the driver calls its content."""
        assistant = self._assistant
        return {
            "music": assistant.music.revision,
            "contacts": assistant.calls.revision,
            "replies": assistant.messages.revision,
            "manual": assistant.manual.revision,
            "map": assistant.places.revision,
        }

    def scan(self, drives: list[Path]) -> bool:
        """Add the drives and bring the index up to date, in a child process."""
        command = [sys.executable, "-P", "-m", scan.__name__, self._assistant.home.root, *drives]
        with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                self._report()
                if self._stop.wait(TICK_S):
                    process.kill()
        return process.returncode == 0
