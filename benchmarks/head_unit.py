"""The head unit, timed from outside: `commute run` on a virtual screen, microphone and speaker.

    python -m benchmarks.head_unit HOME DATA [--requests 60] [--presses 30]

HOME holds DATA/music/catalog.tsv, and is copied and not changed. A press is timed from the key
to the pixel. An underrun is a gap in a steady tone, heard at the speaker. Memory is summed over
the unit's processes: the resident figure counts the libraries that they share more than once, and
the proportional one gives a part of them to this benchmark, so the unit's need lies between.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import av
import numpy as np

from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.decoding import read_audio
from commute.store.home import Home
from tests.ui.running import COMMUTE, Running
from tests.virtual_audio import SPEAKER_RATE, VirtualAudio
from tests.virtual_screen import VirtualScreen
from ui.screen.theme import NIGHT

SCREEN = (1024, 600)
CONDITIONS = ("quiet", "road", "storm")
NOISE_AFTER_S = 0.5  # from the last word to the end of the set's clips; the median of quiet ones
RELEASE_AFTER_S = 0.3
IDLE_S = 10
SCANNED_FILES = 2000
TONE = "Steady Test Tone"
GAP = SPEAKER_RATE // 1000  # this many zeros in a row are no part of a tone

Request = dict[str, Any]


@dataclass
class Rig:
    unit: Running
    screen: VirtualScreen
    audio: VirtualAudio
    keyboard: subprocess.Popen[str]

    def key(self, command: str, rail_shown: bool) -> float:
        """Seconds from an xdotool command until the rail is drawn, or gone: only the pages for
        listening and searching lack it."""
        assert self.keyboard.stdin
        started = time.perf_counter()
        print(command, file=self.keyboard.stdin, flush=True)
        self.await_rail(rail_shown)
        return time.perf_counter() - started

    def await_rail(self, shown: bool) -> None:
        wanted, deadline = NIGHT.surface if shown else NIGHT.background, time.monotonic() + 60
        while tuple(self.screen.pixels[-1, 0]) != wanted:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The screen did not answer: {self.unit.view}")
            time.sleep(0.002)

    def processes(self) -> list[Path]:
        found = [Path(f"/proc/{self.unit.process.pid}")]
        for process in found:
            for children in process.glob("task/*/children"):
                with suppress(FileNotFoundError):  # the thread has ended
                    found += [Path("/proc", pid) for pid in children.read_text().split()]
        return found


@contextmanager
def head_unit(home: Home, model: str) -> Iterator[tuple[Rig, float]]:
    """Also gives the seconds from the start of the command to being ready to listen."""
    home.settings.write_text(
        f"speech.model = '{model}'\nmusic.drives = []\n"
        f"screen = {{size = {list(SCREEN)}, theme = 'night'}}"
    )
    with VirtualScreen(SCREEN) as screen, VirtualAudio() as audio:
        started = time.perf_counter()
        with Running(home.root, "run", devices=[screen, audio]) as unit:
            unit.wait_until_ready()
            rig = Rig(unit, screen, audio, keyboard := keyboard_of(screen))
            with keyboard:
                rig.await_rail(shown=True)
                yield rig, time.perf_counter() - started


def keyboard_of(screen: VirtualScreen) -> subprocess.Popen[str]:
    """One xdotool for all the keys, so that starting it is not timed."""
    environment = os.environ | screen.environment
    return subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True, env=environment)


def cpu_share(rig: Rig) -> float:
    def seconds() -> float:
        stats = [(path / "stat").read_text().rpartition(")")[2].split() for path in rig.processes()]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    before = seconds()
    time.sleep(IDLE_S)
    return (seconds() - before) / IDLE_S


def megabytes(rig: Rig, measure: str) -> float:
    lines = (line for path in rig.processes() for line in (path / "smaps_rollup").open())
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) / 1024


def report_presses(rig: Rig, name: str, count: int, busy: Callable[[], bool] = bool) -> None:
    """Press `count` times, and go on for as long as `busy()`."""
    waits: list[float] = []
    with rig.audio.recording() as played:
        while len(waits) < count or busy():
            waits.append(1000 * rig.key("keydown --delay 0 space", rail_shown=False))
            rig.key("key Escape keyup space", rail_shown=True)
            time.sleep(random.uniform(0.2, 0.4))
        sound = played()
    edges = np.flatnonzero(np.diff(sound == 0, prepend=False, append=False))
    gaps = np.count_nonzero(edges[1::2] - edges[::2] >= GAP)
    print(
        f"Press to screen, {name}: median {median(waits):.0f} ms,"
        f" 95% {np.percentile(waits, 95):.0f} ms, worst {max(waits):.0f} ms of {len(waits)};"
        f" {gaps} underruns in {len(sound) / SPEAKER_RATE:.0f} s"
    )


@contextmanager
def recognising(rig: Rig, clip: Path) -> Iterator[None]:
    over = threading.Event()

    def keep_asking() -> None:
        with rig.unit.client() as client:
            while not over.is_set():
                assert client(ask={"audio": str(clip)})["result"]["heard"]

    asker = threading.Thread(target=keep_asking)
    asker.start()
    try:
        yield
    finally:
        over.set()
        asker.join()


def report_responsiveness(rig: Rig, home: Home, clip: Path, presses: int) -> None:
    time.sleep(IDLE_S)  # the voice loads after the recogniser
    print(f"CPU when idle: {cpu_share(rig):.1%} of a core")
    rig.unit.send("said", text=f"play {TONE}")
    rig.unit.wait_for(lambda: rig.unit.view.playing and rig.unit.view.playing.position_s > 4)
    rig.unit.send("commanded", intent="loop", slots={"mode": "one"})
    print(f"CPU when playing, with drawing: {cpu_share(rig):.1%} of a core")
    report_presses(rig, "idle", presses)
    with recognising(rig, clip):
        report_presses(rig, "during recognition", presses)
    drive = _fill_drive(home.root.with_name("drive"))
    with _adding(home, drive) as scan:
        report_presses(rig, "during a scan", presses, busy=lambda: scan.poll() is None)
    rig.unit.wait_for(lambda: {"type": "library_changed"} in rig.unit.events, seconds=600)


def speak(rig: Rig, clip: Audio) -> tuple[float, Request]:
    """The wait from letting go of the talk button to the result on the screen, and the result."""
    earlier = len(rig.unit.events)
    rig.key("keydown space", rail_shown=False)
    rig.audio.say(clip[: len(clip) - round((NOISE_AFTER_S - RELEASE_AFTER_S) * SAMPLE_RATE)])
    wait = rig.key("keyup --delay 0 space", rail_shown=True)
    understood = rig.unit.wait_for(
        lambda: [event for event in rig.unit.events[earlier:] if event["type"] == "understood"]
    )
    rig.unit.send("commanded", intent="show", slots={"page": "home"})
    time.sleep(1)  # for the prompt that was begun
    return wait, understood[0]["result"]


def report_requests(rig: Rig, requests: list[Request], ask_peer: Callable[[Audio], object]) -> None:
    """Each clip goes to the unit and then to the peer, so that both meet the same machine."""
    waits: dict[str, list[tuple[float, float]]] = {name: [] for name in (*CONDITIONS, "all")}
    right = 0
    for request in requests:
        clip = read_audio(request["path"])
        wait, result = speak(rig, clip)
        right += any(first["name"] == request["expect"]["name"] for first in result["choices"][:1])
        started = time.perf_counter()
        ask_peer(clip)
        for name in request["condition"], "all":
            waits[name].append((wait, time.perf_counter() - started))
    for name, pairs in waits.items():
        ours, peers = np.median(pairs, axis=0)
        print(
            f"Release to result, {name}: median {ours * 1000:.0f} ms, {ours / peers:.2f} of the"
            f" peer's {peers * 1000:.0f} ms ({len(pairs)} requests)"
        )
    print(f"First choice has the expected name: {right} of {len(requests)}")
    print(
        f"Memory of all {len(rig.processes())} processes: {megabytes(rig, 'Pss'):.0f} MB"
        f" proportional, {megabytes(rig, 'Rss'):.0f} MB resident,"
        f" {megabytes(rig, 'Anonymous'):.0f} MB anonymous"
    )


def sample(folder: Path, count: int) -> list[Request]:
    """As many from each noise condition."""
    lines = (folder / "requests.jsonl").read_text(encoding="utf-8").splitlines()
    requests = [request | {"path": folder / request["audio"]} for request in map(json.loads, lines)]
    random.Random(0).shuffle(requests)
    each = max(1, count // len(CONDITIONS))
    groups = [[r for r in requests if r["condition"] == name][:each] for name in CONDITIONS]
    return [request for trio in zip(*groups, strict=True) for request in trio]


def _write_tone(path: Path, seconds: int) -> None:
    rate = 44_100
    wave = 0.2 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)
    frame = av.AudioFrame.from_ndarray(np.tile(wave, (2, 1)).astype("f4"), "fltp", "stereo")
    frame.sample_rate = rate
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(path, "w") as file:
        stream = file.add_stream("mp3", rate)
        assert isinstance(stream, av.AudioStream)
        file.mux(stream.encode(frame) + stream.encode(None))


def _fill_drive(drive: Path) -> Path:
    _write_tone(song := drive / "Song.mp3", seconds=1)
    for number in range(SCANNED_FILES):
        album = drive / f"Band {number // 50}" / f"Record {number // 10}"
        album.mkdir(parents=True, exist_ok=True)
        shutil.copy(song, album / f"{number % 10 + 1:02} Tune {number}.mp3")
    return drive


def _adding(home: Home, folder: Path) -> subprocess.Popen[bytes]:
    command = [COMMUTE, "--home", home.root, "add", "music", folder]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("home", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--requests", type=int, default=60, help="spoken ones, for each model")
    parser.add_argument("--presses", type=int, default=30, help="in each state; 0 skips them")
    parser.add_argument("--models", nargs="+", default=["standard", "light"])
    options = parser.parse_args()

    from benchmarks.peer import Peer

    requests = sample(options.data.absolute() / "music" / "spoken", options.requests)
    peer = Peer(options.data / "music" / "catalog.tsv")
    peer.ask(read_audio(requests[0]["path"]))
    with tempfile.TemporaryDirectory(prefix="unit") as folder:
        skipped = shutil.ignore_patterns("*.sock", "demo")
        home = Home.at(shutil.copytree(options.home, Path(folder, "home"), ignore=skipped))
        _write_tone(Path(folder, "music", "Bench", "Tones", f"01 {TONE}.mp3"), seconds=300)
        if _adding(home, Path(folder, "music")).wait():
            raise SystemExit("The tone could not be added to the library.")
        for model in options.models:
            print(f"\nspeech.model = {model}")
            with head_unit(home, model):
                pass  # the first start may convert the model
            with head_unit(home, model) as (rig, start_s):
                print(f"Start to ready to listen: {start_s:.1f} s")
                report_requests(rig, requests, peer.ask)
        if options.presses:
            print(f"\nspeech.model = {options.models[0]}")
            with head_unit(home, options.models[0]) as (rig, _):
                report_responsiveness(rig, home, requests[0]["path"], options.presses)


if __name__ == "__main__":
    main()
