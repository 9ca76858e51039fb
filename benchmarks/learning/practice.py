"""The practice set: a folder laid out like the measuring data, but all made up."""

import csv
import json
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy.io import wavfile

from benchmarks.learning.script import Author, Song
from benchmarks.learning.studio import Studio
from commute.model.audio import SAMPLE_RATE

SONGS = 60_000
SNR_DB = {"quiet": (15, 30), "road": (5, 15), "storm": (-3, 5)}


def make(folder: Path, count: int, seed: int = 1) -> None:
    author, studio = Author(seed), Studio(seed)
    songs = author.catalogue(SONGS)
    (folder / "spoken/audio").mkdir(parents=True, exist_ok=True)
    with (folder / "catalog.tsv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t")
        table.writerow(field.name for field in fields(Song))
        table.writerows(map(astuple, songs))
    with (folder / "spoken/requests.jsonl").open("w", encoding="utf-8", buffering=1) as file:
        for number, row in enumerate(track(author.requests(songs, count), "Speaking")):
            condition = author.random.choice(list(SNR_DB))
            clip = studio.record(row["said"], author.random.uniform(*SNR_DB[condition]))
            row |= {"condition": condition, "audio": f"audio/{number:04}.wav"}
            wavfile.write(folder / "spoken" / row["audio"], SAMPLE_RATE, np.int16(clip * 32767))
            print(json.dumps(row), file=file)
