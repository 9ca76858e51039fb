"""The replies that are spoken, and their recordings."""

import random
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from benchmarks.hearings import save_clip
from benchmarks.learning.studio import RecordedCar, Studio
from benchmarks.marking import read_lines
from benchmarks.measuring import WORK
from commute.model.audio import Audio
from commute.model.context import Context, Message

FOLDER = WORK / "replies"
SAMPLE = 100
RATIOS = (10, 0)  # of speech to noise, in dB
REPLYING = Context(reply_to=Message("Alex Morgan", "", "5550100"))


@dataclass(frozen=True)
class Reply:
    text: str
    spoken: str


class RoadStudio(RecordedCar):
    """With recorded noise, where the weights are fitted in synthetic noise.

    A text is always recorded the same way, so that the labels fit the next run too.
    """

    def __init__(self, noises: Path) -> None:
        super().__init__(seed=5, noises=noises)
        for voice in self.piper.values():
            voice.config.noise_scale = voice.config.noise_w_scale = 0

    def record(self, text: str, snr_db: float) -> Audio:
        self.random = np.random.default_rng(list(f"{snr_db} {text}".encode()))
        return super().record(text, snr_db)


def written(name: str) -> list[Reply]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [Reply(line, line) for line in lines if not line.startswith("#")]


def real(data: Path) -> list[Reply]:
    rows = random.Random(0).sample(read_lines(data / "text/messages.jsonl"), SAMPLE)
    return [Reply(row["text"], row.get("spoken") or row["text"]) for row in rows]


def clip(reply: Reply, snr_db: int, noises: Path | None = None) -> Path:
    """Recorded once, and kept."""
    name = sha256(repr((reply.spoken, snr_db, bool(noises))).encode()).hexdigest()[:16]
    path = FOLDER / "clips" / f"{name}.wav"
    if not path.exists():
        save_clip(path, _studio(noises).record(reply.spoken, snr_db))
    return path


@cache
def _studio(noises: Path | None) -> Studio:
    return RoadStudio(noises) if noises else Studio(seed=4)
