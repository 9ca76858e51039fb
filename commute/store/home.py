"""Where one user's data lives."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from commute.model.errors import CommuteError
from commute.store.disk import keep_private, obstacle

_OWN_NAMES = re.compile(
    r"(commute\.db|settings\.toml|manuals|unit\.l).*|cache|demo|map|samples"
    r"|control\.sock|game-wheel\.json|replies\.txt|spoken-forms\.txt"
)


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def at(cls, path: Path | str | None = None) -> Self:
        """The home at `path`, else at COMMUTE_HOME, else in the XDG data folder; made if new."""
        named = path or os.environ.get("COMMUTE_HOME") or user_data_path("commute")
        root = Path(named).expanduser().absolute()
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            _make_private(root)
        except OSError as error:
            raise CommuteError(f"Cannot use {root} as a home folder: {error.strerror}.") from error
        return cls(root)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep any other unit off this home. The kernel frees the lock however the process ends."""
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self.root / "unit.lock", mode=0o600, blocking=False))
            except Timeout:
                raise CommuteError(f"Commute is already running on {self.root}.") from None
            except OSError as error:
                if not obstacle(self.root):  # where nothing is saved, two units do no harm
                    raise CommuteError(f"Cannot write in {self.root}: {error.strerror}.") from error
            yield

    @property
    def database(self) -> Path:
        return self.root / "commute.db"

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def spoken_forms(self) -> Path:
        return self.root / "spoken-forms.txt"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def socket(self) -> Path:
        return self.root / "control.sock"


def _make_private(root: Path) -> None:
    """A folder that has other uses, such as /tmp, keeps its mode, and so do the others' files."""
    entries = list(root.iterdir())
    own = [path for path in entries if _OWN_NAMES.fullmatch(path.name)]
    if own == entries and not root.stat().st_mode & stat.S_ISVTX:
        own.append(root)
    for path in own:
        keep_private(path)
