"""Kills Commute at random while it writes, then checks the home: python -m benchmarks.power_cuts

A kill leaves the kernel's page cache as it is. So this tries the order of the writes, and not
whether a memory card keeps what it was told to flush.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import shutil
import signal
import tempfile
import time
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.measuring import print_table
from commute.apps.calls.contacts import Contacts
from commute.apps.manual.demo import MANUAL
from commute.apps.manual.shelf import Shelf
from commute.apps.music.library import Library
from commute.apps.places.atlas import folder as maps
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.demo import town
from commute.apps.places.osm.importer import add_map
from commute.model.errors import CommuteError
from commute.model.phone import SendMessage, UnsentChanged
from commute.runtime.assistant import Assistant
from commute.runtime.outbox import Outbox
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings, save_setting
from tests.sounds import write_tone

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(
    [
        "benchmarks.measuring", "commute.apps.manual.readers.pdf", "commute.runtime.outbox",
        "index.build", "tests.sounds", "tomlkit", "wordfreq",
    ]
)  # fmt: skip


class Job:
    """Some steps, each of which is acknowledged when it returns."""

    steps = 2

    def __init__(self, files: Path) -> None:
        self.files = files

    def write_files(self, step: int) -> None:
        """What the step reads."""

    def do(self, home: Home, step: int) -> None:
        raise NotImplementedError

    def holds(self, home: Home, step: int) -> bool:
        raise NotImplementedError


class Scans(Job):
    songs = 220  # more than one commit holds

    def write_files(self, step: int) -> None:
        tone = write_tone(self.files / "tone.flac", seconds=0.01)
        self.source(step).mkdir()
        for song in range(self.songs):
            os.link(tone, self.source(step) / f"Band {step} - Song {song}.flac")

    def source(self, step: int) -> Path:
        return self.files / f"music-{step}"

    def do(self, home: Home, step: int) -> None:
        Library(Database(home.database)).add([self.source(step)])

    def holds(self, home: Home, step: int) -> bool:
        library = Library(Database(home.database))
        songs = [i for i in library.items() if (i.kind, i.artist) == ("track", f"Band {step}")]
        return len(songs) == self.songs and all(library.tracks(song.key) for song in songs[::20])


class Catalogues(Scans):
    songs = 1500

    def write_files(self, step: int) -> None:
        rows = "".join(f"Song {song},Band {step}\n" for song in range(self.songs))
        self.source(step).write_text(f"title,artist\n{rows}")

    def source(self, step: int) -> Path:
        return self.files / f"songs-{step}.csv"


class AddressBooks(Job):
    steps, cards = 3, 100

    def write_files(self, step: int) -> None:
        card = "BEGIN:VCARD\nVERSION:3.0\nFN:Person {0}\nTEL:+1202555{0:04}\nEND:VCARD\n"
        numbers = range(step * self.cards, (step + 1) * self.cards)
        (self.files / f"{step}.vcf").write_text("".join(map(card.format, numbers)))

    def do(self, home: Home, step: int) -> None:
        Contacts(Database(home.database)).add([self.files / f"{step}.vcf"])

    def holds(self, home: Home, step: int) -> bool:
        return Contacts(Database(home.database)).count() >= (step + 1) * self.cards


class Manuals(Job):
    def write_files(self, step: int) -> None:
        (self.files / f"{step}.pdf").write_bytes(MANUAL.read_bytes() + b"\n" * step)

    def do(self, home: Home, step: int) -> None:
        Shelf(home, Database(home.database)).add(self.files / f"{step}.pdf")

    def holds(self, home: Home, step: int) -> bool:
        shelf, original = Shelf(home, Database(home.database)), self.files / f"{step}.pdf"
        copies = [shelf.pdf(book.digest) for book in shelf.books() if book.path == original]
        return [copy and copy.read_bytes() for copy in copies] == [original.read_bytes()]


class Maps(Job):
    """Each replaces the one before."""

    def write_files(self, step: int) -> None:
        town().write(self.files / f"{step}.osm")

    def do(self, home: Home, step: int) -> None:
        add_map(home, self.files / f"{step}.osm")

    def holds(self, home: Home, step: int) -> bool:
        current = maps.current(home)
        return current is not None and Atlas(current).summary.source >= f"{step}.osm"


class Indexes(Job):
    """The second replaces the first."""

    titles = ("Yellow Submarine", "Rock the Casbah")

    def write_files(self, step: int) -> None:
        (self.files / f"indexed-{step}.csv").write_text(f"title\n{self.titles[step]}\n")

    def do(self, home: Home, step: int) -> None:
        assistant = Assistant(home.root)
        assistant.library.add([self.files / f"indexed-{step}.csv"])
        assistant.refresh()

    def holds(self, home: Home, step: int) -> bool:
        choices = Assistant(home.root).ask(f"play {self.titles[step]}").choices
        return [choice.name for choice in choices[:1]] == [self.titles[step]]


class Sends(Job):
    """The phone is a file, and refuses every third message the first time.

    At each step the driver retries what surely did not go, and then sends a new message.
    """

    steps = 9

    def do(self, home: Home, step: int) -> None:
        async def transmit(number: str, text: str) -> None:
            if text == str(step) and step % 3 == 0:
                raise CommuteError("No signal")
            await asyncio.sleep(0.02)
            with (home.root / "phone").open("a") as phone:
                print(text, file=phone)
            await asyncio.sleep(0.02)

        async def drive() -> None:
            outbox = Outbox(Database(home.database), transmit, lambda report: None)
            for message in self._waiting(home):
                if not message.uncertain:
                    await outbox.retry(message.key)
            if not self.holds(home, step):
                await outbox.send(SendMessage(id=step, number="1", name="Mum", text=str(step)))

        asyncio.run(drive())

    def holds(self, home: Home, step: int) -> bool:
        (home.root / "phone").touch()
        gone = Counter((home.root / "phone").read_text().split())
        kept = {message.text: message.uncertain for message in self._waiting(home)}
        assert max(gone.values(), default=0) <= 1, "a message was sent twice"
        assert all(kept.get(text, True) for text in gone), "a sent message is offered as unsent"
        return str(step) in gone or str(step) in kept

    def _waiting(self, home: Home) -> list:
        reports: list[UnsentChanged] = []
        Outbox(Database(home.database), None, reports.append).report_waiting()
        return [message for report in reports for message in report.messages]


class SettingChanges(Job):
    steps = 5

    def do(self, home: Home, step: int) -> None:
        save_setting(home.settings, ("wheel", "keyboard", str(step)), "talk")

    def holds(self, home: Home, step: int) -> bool:
        return Settings.load(home.settings).wheel.keyboard.get(str(step)) == "talk"


JOBS = {
    "scanning a folder": Scans,
    "adding a catalogue": Catalogues,
    "adding contacts": AddressBooks,
    "adding a manual": Manuals,
    "adding a map": Maps,
    "building an index": Indexes,
    "sending messages": Sends,
    "changing a setting": SettingChanges,
}


def survive(kind: type[Job], kills: int, folder: Path, seed: int = 0) -> Counter[str]:
    """Each kill is in a new home. A run that ends before its kill is not counted."""
    job, root, chance = kind(folder.resolve()), folder / "home", random.Random(seed)
    for step in range(job.steps):
        job.write_files(step)
    counts = Counter({"Kills": 0, "Steps acknowledged before them": 0, "Faults": 0})
    length_s, _ = _run(job, root, kill_after_s=None)
    while counts["Kills"] < kills:
        took_s, acknowledged = _run(job, root, chance.uniform(0, length_s))
        if acknowledged == job.steps:
            length_s = took_s
            continue
        (restart := _processes.Process(target=_restart, args=(job, root, acknowledged))).start()
        restart.join()
        counts["Kills"] += 1
        counts["Steps acknowledged before them"] += acknowledged
        counts["Faults"] += restart.exitcode != 0
    return counts


def _run(job: Job, root: Path, kill_after_s: float | None) -> tuple[float, int]:
    """How long it lasted, and how many steps it acknowledged."""
    shutil.rmtree(root, ignore_errors=True)
    ours, theirs = _processes.Pipe(duplex=False)
    with ours, theirs:
        (worker := _processes.Process(target=_work, args=(job, root, theirs))).start()
        acknowledged, started = ours.recv(), time.monotonic()
        worker.join(kill_after_s)
        worker.kill()
        worker.join()
        assert worker.exitcode in (0, -signal.SIGKILL), "it failed before any kill"
        while ours.poll():
            acknowledged = ours.recv()
    return time.monotonic() - started, acknowledged


def _work(job: Job, root: Path, acknowledge: Connection) -> None:
    acknowledge.send(0)
    for step in range(job.steps):
        job.do(Home.at(root), step)
        acknowledge.send(step + 1)


def _restart(job: Job, root: Path, acknowledged: int) -> None:
    """It must start, have all that it acknowledged, and finish the step that was cut short."""
    assistant = Assistant(root)
    home = assistant.home
    assert not assistant.database.set_aside, "the database was damaged"
    assert all(job.holds(home, step) for step in range(acknowledged)), "something was lost"
    job.do(home, acknowledged)
    assert all(job.holds(home, step) for step in range(acknowledged + 1)), "it cannot go on"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=25, help="for each of the eight jobs")
    parser.add_argument("--job", action="append", choices=JOBS, help="run only this one")
    arguments, rows = parser.parse_args(), {}
    for name in arguments.job or JOBS:
        with tempfile.TemporaryDirectory() as folder:
            rows[name] = survive(JOBS[name], arguments.kills, Path(folder))
    print_table("Killed while", rows, decimals=0)
    if any(row["Faults"] for row in rows.values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
