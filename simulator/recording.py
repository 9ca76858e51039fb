"""One attempt at one step, on disk: events.jsonl, and driving.csv in the form of any other log.

Both are only ever added to. An attempt is finished once its "end" is on the disk, after all else.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from commute.model.errors import CommuteError
from simulator.course import Sign
from simulator.measures.log import Log, read_log

Record = dict[str, Any]  # has "t", in seconds on the step's clock, and "type"

VERSION = 1
EVENTS, DRIVING = "events.jsonl", "driving.csv"

_TAIL_BYTES = 4096


class Recorder:
    def __init__(self, folder: Path, columns: Sequence[str]) -> None:
        self.folder = folder
        self._events = _create(folder / EVENTS)
        self._driving = _create(folder / DRIVING) if columns else None
        self._format = ",".join(["%.4f"] * len(columns)) + "\n"
        if self._driving:
            self._driving.write(",".join(columns) + "\n")

    def note(self, record: Record) -> None:
        if record["type"] == "end" and self._driving:
            _settle(self._driving)
        self._events.write(json.dumps(record) + "\n")
        self._events.flush()

    def add(self, rows: Sequence[Sequence[float]]) -> None:
        if self._driving and rows:
            self._driving.write("".join(self._format % tuple(row) for row in rows))
            self._driving.flush()

    def close(self) -> None:
        for file in filter(None, (self._driving, self._events)):
            with file:
                _settle(file)


@dataclass(frozen=True)
class Recording:
    folder: Path

    @property
    def is_finished(self) -> bool:
        try:
            with (self.folder / EVENTS).open("rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
                return bool(json.loads(file.read().splitlines()[-1])["type"] == "end")
        except (FileNotFoundError, IndexError, ValueError):
            return False

    @cached_property
    def records(self) -> list[Record]:
        """In order of time. A last line that was cut short is left out."""
        path = self.folder / EVENTS
        try:
            records = [json.loads(line) for line in path.read_bytes().split(b"\n")[:-1]]
            version = records[0]["version"]
        except (OSError, ValueError, LookupError) as error:
            raise CommuteError(f"The recording {path} is damaged: {error}.") from error
        if version != VERSION:
            raise CommuteError(f"{path} is of version {version}, and this reads {VERSION}.")
        return [records[0], *sorted(records[1:], key=lambda record: record["t"])]

    @property
    def start(self) -> Record:
        return self.records[0]

    @property
    def signs(self) -> list[Sign]:
        return [Sign(*sign) for sign in self.start["signs"]]

    @cached_property
    def log(self) -> Log | None:
        """None if there was no driving, or no telemetry came."""
        path = self.folder / DRIVING
        if not path.exists():
            return None
        with path.open("rb") as file:
            return read_log(path) if [file.readline() for _ in range(3)][-1] else None

    def of_type(self, *types: str) -> list[Record]:
        return [record for record in self.records if record["type"] in types]


def _create(path: Path) -> TextIO:
    path.touch(0o600, exist_ok=False)
    return path.open("w", encoding="utf-8")


def _settle(file: TextIO) -> None:
    file.flush()
    os.fsync(file.fileno())
