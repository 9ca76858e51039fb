"""Typed search beside rank-bm25, and search and indexing on a catalogue many times the size."""

import csv
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import typer
from rank_bm25 import BM25Okapi
from rapidfuzz.utils import default_process

from benchmarks.measuring import print_table, spoken_requests
from benchmarks.peer import read_catalogue
from commute import Assistant

NAMES = ("title", "artist", "album")


def main(data: Path, times: int = 10) -> None:
    songs = read_catalogue(data / "music/catalog.tsv")
    texts = [row["said"] for row in spoken_requests(data) if row["expect"]][::3]
    with TemporaryDirectory() as folder:
        sizes = {f"{len(rows):,} tracks": rows for rows in (songs, multiplied(songs, times))}
        table = {name: _index(Path(folder, name), rows) for name, rows in sizes.items()}
        for name, row in table.items():
            assistant = Assistant(Path(folder, name))
            row["typed request ms"] = median(assistant.ask(text).elapsed_ms for text in texts)
    small, large = table.values()
    table["Ratio"] = {column: large[column] / small[column] for column in small}

    baseline = BM25Okapi([default_process(" ".join(s[n] for n in NAMES)).split() for s in songs])
    elapsed = []
    for text in texts:
        started = time.perf_counter()
        baseline.get_top_n(default_process(text).split(), songs, 4)
        elapsed.append(1000 * (time.perf_counter() - started))
    table[f"rank-bm25, {len(songs):,} tracks"] = {"typed request ms": median(elapsed)}
    print_table("Catalogue", table)


def multiplied(songs: list[dict], times: int) -> list[dict]:
    """Each copy renames everything by swapping words for others of the catalogue's."""
    words = sorted({word for song in songs for name in NAMES for word in song[name].split()})
    rows = list(songs)
    for copy in range(1, times):
        chance = random.Random(copy)
        renamed: dict[str, str] = {}
        for song in songs:
            for name in (song[column] for column in NAMES if song[column] not in renamed):
                renamed[name] = " ".join([chance.choice(words), *name.split()[1:]])
            rows.append(
                song | {"id": f"{song['id']}-{copy}"} | {c: renamed[song[c]] for c in NAMES}
            )
    return rows


def _index(home: Path, songs: list[dict]) -> dict[str, float]:
    home.mkdir()
    with (catalogue := home / "songs.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, list(songs[0]))
        table.writeheader()
        table.writerows(songs)
    command = [Path(sys.executable).with_name("commute"), "--home", home, "add", "music", catalogue]
    started = time.perf_counter()
    # GNU time, as a child's own peak would include this process's, from before the exec.
    subprocess.run(
        ["/usr/bin/time", "-f%M", "-o", home / "peak", *command],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    seconds = time.perf_counter() - started
    return {"add music, s": seconds, "its peak memory, MB": int((home / "peak").read_text()) / 1024}


if __name__ == "__main__":
    typer.run(main)
