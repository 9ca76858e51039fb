"""Thousands of random turns on the real unit, to find faults: python -m benchmarks.long_drive

It has the demo's content, the pretend phone, and a microphone and speaker in memory that can be
unplugged. The driver never pauses, and the guard against double presses is shortened to match.
"""

import argparse
import logging
import random
import re
import tempfile
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import numpy as np

from benchmarks.measuring import print_table
from commute.apps.music import demo
from commute.devices.microphone import BLOCK
from commute.devices.phone.pretend import PretendPhone
from commute.devices.sound import RATE
from commute.devices.stream import BLOCK_S
from commute.dialog import pages
from commute.model import events
from commute.model.audio import Audio
from commute.model.map import Located
from commute.model.phone import Call, CallChanged
from commute.runtime import samples
from commute.runtime.unit import Unit
from commute.store.home import Home
from tests.cabin import spoken
from tests.cable import Cable

STUCK_S = 60
REST_S = 3  # before memory is measured, for work under way to end
SETTINGS = 'sound.prompts = false\nmusic.drives = []\nmotion.source = "socket"\n'
SPOKEN = ("Play Yellow Submarine", "Call Mum", "How do I change a tyre?")
ASIDES = (
    "yes", "yes please", "no", "the other one", "the second one", "next", "pause", "resume",
    "louder", "quieter", "what's playing", "read it", "answer", "hang up", "help", "zoom in",
    "nice weather today", "play zorblat quux", "text Anna Lee see you at six", "redial",
)  # fmt: skip
CALLERS = ("+12025550130", "+12025550136", "+12025550199", "")
SHARES = {
    "request": 23, "press": 28, "touch": 25, "cancel": 12, "call": 3, "message": 3, "unplug": 0.7,
    "confirm": 2, "motion": 2, "recover": 3, "speak": 0.3,
}  # fmt: skip

log = logging.getLogger("commute")


class Driver:
    """Each name in SHARES is a kind of turn. One that never ends raises TimeoutError."""

    def __init__(self, unit: Unit, phone: PretendPhone, cable: Cable, seed: int) -> None:
        self.unit, self.phone, self.cable, self.chance = unit, phone, cable, random.Random(seed)
        with ProcessPoolExecutor(1, get_context("spawn")) as voice:  # not in the unit's memory
            self.clips = list(voice.map(spoken, SPOKEN))
        self._songs = demo.SONGS.read_text("utf-8").splitlines()[1:]
        self._latest: deque[events.Event] = deque(maxlen=1000)
        self._call: Call | None = None
        self._changed = threading.Condition()
        unit.subscribe_events(self._note)

    def request(self) -> None:
        song = "play " + self.chance.choice(self._songs).split("\t")[0]
        texts = self.chance.choice([samples.REQUESTS, ASIDES, [song]])
        self._send(events.Said(self.chance.choice(texts)))
        if self.chance.random() < 0.1:
            self.cancel()
        self.wait_for(lambda: self.unit.view.page != "thinking")

    def press(self) -> None:
        button = self.chance.choice(get_args(events.Button))
        self._send(events.Pressed(button))
        self._send(events.Released(button))

    def touch(self) -> None:
        view = self.unit.view
        targets = [*(row.target for row in view.rows), *view.controls, "browse", "phone", "map"]
        self._send(events.Touched(self.chance.choice(targets)))

    def cancel(self) -> None:
        self._send(events.Pressed("cancel"))

    def confirm(self) -> None:
        self._send(events.Said(self.chance.choice(("call Mum", "text Mum I'm running late"))))
        self.wait_for(lambda: self.unit.view.page != "thinking" and not self.unit.view.guarded)
        self._send(events.Touched("confirm"))

    def call(self) -> None:
        self.phone.ring(self.chance.choice(CALLERS))

    def message(self) -> None:
        self.phone.receive(self.chance.choice(CALLERS), f"At {self.chance.randrange(1, 13)}?")

    def unplug(self) -> None:
        self.cable.plugged = self.chance.random() < 0.7

    def motion(self) -> None:
        self._send(events.MotionSensed(moving=self.chance.random() < 0.5))

    def recover(self) -> None:
        """From anywhere, hanging up and cancelling must lead to a quiet unit that obeys."""
        deadline = time.monotonic() + STUCK_S
        while True:
            if call := self._call:
                self._send(events.Commanded("decline" if call.state == "ringing" else "hang_up"))
            self.cancel()
            self._send(events.Commanded("show", {"page": "home"}))
            if self.unit.view.page == "home" and not (self.unit.view.listening or self._call):
                return
            if time.monotonic() > deadline:
                raise TimeoutError(self.unit.view)
            time.sleep(0.005)

    def speak(self, clip: Audio | None = None) -> None:
        self.mend()
        self._send(events.Pressed("talk"))
        self.cable.say(np.pad(self.chance.choice(self.clips) if clip is None else clip, 8000))
        self.wait_for(lambda: not self.cable.unheard)
        self._send(events.Released("talk"))
        self.wait_for(lambda: self.unit.view.page not in ("listening", "thinking"))

    def mend(self) -> None:
        self.cable.plugged = True
        self.wait_for(lambda: not self.unit.view.faults)
        self.recover()

    def arrive(self) -> None:
        """After it all, a song that is asked for must come out of the speaker."""
        self.mend()
        self._send(events.Commanded("volume", {"level": 50}))
        self._send(events.Said("play Rock the Casbah by The Clash"))
        song = ("Rock the Casbah", "The Clash")
        self.wait_for(lambda: demo.identify(self.cable.played, RATE) == song)

    def wait_for(self, condition: Callable[[], object], seconds: float = STUCK_S) -> None:
        deadline = time.monotonic() + seconds
        with self._changed:
            while not condition():
                if time.monotonic() > deadline:
                    raise TimeoutError(self.unit.view)
                self._changed.wait(BLOCK_S)

    def _send(self, event: events.Event) -> None:
        self._latest.clear()
        self.unit.send(event)
        self.wait_for(lambda: any(seen is event for seen in self._latest))

    def _note(self, event: events.Event) -> None:
        with self._changed:
            if isinstance(event, CallChanged):
                self._call = event.call
            self._latest.append(event)
            self._changed.notify()


class Crashes(logging.Handler):
    """The unit contains a bug, and logs it."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        print(record.getMessage())


def drive(home: Home, turns: int, seed: int = 0) -> Iterator[dict[str, float]]:
    """Running totals, after each fifth of the turns."""
    phone, crashes, done = PretendPhone(), Crashes(logging.ERROR), Counter()
    cable = Cable(meanwhile=np.zeros(BLOCK, np.float32))
    with (
        patch.object(pages, "GUARD_S", 0.001),
        patch.object(log, "handlers", [crashes]),
        patch.object(threading, "excepthook", partial(log.error, "%s")),
        Unit(home, microphone=cable, speaker=cable, phone=phone) as unit,
    ):
        driver = Driver(unit, phone, cable, seed)
        driver.wait_for(lambda: unit.view.ready or unit.view.faults, 600)
        assert unit.view.ready, unit.view.faults
        unit.send(Located(*samples.CAR))
        for clip in driver.clips:  # so that everything is loaded before memory is first measured
            driver.speak(clip)
        for turn, kind in enumerate(
            driver.chance.choices([*SHARES], [*SHARES.values()], k=turns), 1
        ):
            getattr(driver, kind)()
            done[kind] += 1
            if turn % (turns // 5) == 0:
                time.sleep(REST_S)
                yield {
                    "Turns": turn,
                    "Requests in text": done["request"] + done["confirm"],
                    "Spoken": done["speak"],
                    "Calls made": len(phone.dialled),
                    "Messages sent": len(phone.sent),
                    "Crashes": crashes.count,
                    "Memory (MB)": _memory_mb("VmRSS"),
                    "Less mapped files": _memory_mb("RssAnon"),
                }
        driver.arrive()


def _memory_mb(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments, rows, started = parser.parse_args(), {}, time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        samples.install(home := Home.at(folder))
        home.settings.write_text(SETTINGS)
        try:
            for row in drive(home, arguments.turns, arguments.seed):
                turns = row.pop("Turns")
                rows[f"{turns:,}"] = row | {"Seconds": time.monotonic() - started}
        finally:
            print_table("Turns", rows, decimals=0)
    if row["Crashes"]:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
