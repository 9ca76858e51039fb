"""A study's folder. How far anyone has got is read from the recordings, and kept nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from commute.model.errors import CommuteError
from simulator.plan import CODE, Step, plan
from simulator.protocol import SHIPPED, Protocol, read_protocol
from simulator.recording import Recording

PROTOCOL = "protocol.toml"


@dataclass(frozen=True)
class Study:
    root: Path
    protocol: Protocol
    source: bytes  # of the protocol, as it was when the study was opened

    @classmethod
    def open(cls, root: Path) -> Self:
        root = (root.parent if root.name == PROTOCOL else root).absolute()
        if not (root / PROTOCOL).exists():
            raise CommuteError(f"{root} has no {PROTOCOL}. Make one with `commute study new`.")
        return cls(root, read_protocol(root / PROTOCOL), (root / PROTOCOL).read_bytes())

    @classmethod
    def create(cls, root: Path, template: str) -> Self:
        """From the name of a shipped protocol, or the path of any other."""
        shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
        source = shipped.get(template, Path(template))
        if not source.is_file():
            raise CommuteError(f"There is no protocol {template}. Use: {', '.join(shipped)}.")
        read_protocol(source)
        target = root / PROTOCOL
        if target.exists() and target.read_bytes() != source.read_bytes():
            raise CommuteError(f"{root} already holds another study.")
        private_folder(root)
        target.touch(0o600)
        target.write_bytes(source.read_bytes())
        return cls.open(root)

    @property
    def recordings(self) -> Path:
        return self.root / "recordings"

    @property
    def participants(self) -> list[str]:
        return sorted(p.name for p in self.recordings.glob("*/") if CODE.fullmatch(p.name))

    def glances(self, participant: str) -> Path:
        return self.root / "glances" / f"{participant}.csv"

    def steps(self, participant: str) -> list[Step]:
        steps = plan(self.protocol, participant)
        done = self._first_finished(participant)
        if done and done.start["design"] != self.protocol.design:
            raise CommuteError(
                f"{self.root / PROTOCOL} has changed since {participant} drove. Put it back as in"
                f" {self.recordings / participant / PROTOCOL}, or start a new study."
            )
        return steps

    def check_ready_for_people(self) -> None:
        """Refuse now what would otherwise spoil the report, after someone has given their time."""
        for participant in self.participants:
            self.steps(participant)
            if (done := self._first_finished(participant)) and done.start["simulated"]:
                raise CommuteError(
                    f"{self.root} holds simulated drivers. Start a study for people with"
                    f" `commute study new DIR --protocol {self.root / PROTOCOL}`."
                )

    def attempts(self, participant: str, step: Step) -> list[Recording]:
        """Oldest first."""
        folders = (self.recordings / participant).glob(f"{step.number:03}-[0-9][0-9][0-9]/")
        return [Recording(folder) for folder in sorted(folders)]

    def is_done(self, participant: str, step: Step) -> bool:
        return any(attempt.is_finished for attempt in self.attempts(participant, step)[-1:])

    def result(self, participant: str, step: Step) -> Recording | None:
        """The attempt that counts: the last one that was finished."""
        return next((a for a in reversed(self.attempts(participant, step)) if a.is_finished), None)

    def new_attempt(self, participant: str, step: Step) -> Path:
        folder = private_folder(private_folder(self.recordings) / participant)
        (folder / PROTOCOL).touch(0o600)
        (folder / PROTOCOL).write_bytes(self.source)
        last = max((int(a.folder.name[-3:]) for a in self.attempts(participant, step)), default=0)
        return private_folder(folder / f"{step.number:03}-{last + 1:03}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = error.filename or self.root
            raise CommuteError(f"Cannot write {place}: {error.strerror}.") from error

    def _first_finished(self, participant: str) -> Recording | None:
        begun = map(Recording, sorted((self.recordings / participant).glob("*-*/")))
        return next((recording for recording in begun if recording.is_finished), None)


def private_folder(path: Path) -> Path:
    try:
        path.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommuteError(f"Cannot make the folder {path}: {error.strerror}.") from error
    return path
