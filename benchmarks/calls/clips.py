"""Sets of spoken requests, each with its own address book, kept between runs."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.calls.script import Author
from benchmarks.hearings import save_clip
from benchmarks.learning.studio import RecordedCar, Studio
from benchmarks.marking import read_lines
from benchmarks.measuring import WORK
from commute import Assistant
from commute.apps.music.demo import SONGS

SNR_DB = 10


@dataclass(frozen=True)
class Clips:
    name: str
    seed: int
    present: int
    absent: int
    numbers: int = 0

    def spoken(self, noises: Path | None = None) -> list[dict]:
        """In recorded noise, or else in synthetic."""
        folder = WORK / "calls" / self.name
        if not (script := folder / "requests.jsonl").exists():
            studio = RecordedCar(self.seed, noises) if noises else Studio(self.seed)
            rows = [r | {"audio": f"{n:03}.wav"} for n, r in enumerate(self.written())]
            for row in rows:
                save_clip(folder / row["audio"], studio.record(row["said"], SNR_DB))
            script.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return [row | {"audio": folder / row["audio"]} for row in read_lines(script)]

    def written(self) -> Iterator[dict]:
        author = Author(self.seed)
        yield from (author.present() for _ in range(self.present))
        yield from (author.absent() for _ in range(self.absent))
        yield from (author.number() for _ in range(self.numbers))

    def assistant(self, also: tuple[str, ...] = ()) -> Assistant:
        """With the book, the sample songs to mislead it, and no call history to help."""
        assistant = Assistant(WORK / "calls" / f"{self.name}-home")
        cards = assistant.home.root / "contacts.vcf"
        cards.write_text(Author(self.seed, also).vcards(), "utf-8")
        assistant.contacts.add([cards])
        assistant.library.add([SONGS])
        assistant.refresh()
        return assistant


PRACTICE = Clips("practice", seed=1, present=400, absent=100, numbers=40)
TEST = Clips("test", seed=2, present=300, absent=50)
PEOPLE = Clips("people", seed=3, present=0, absent=0)
