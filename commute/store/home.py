"""Where one user's data lives."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from commute.model.errors import CommuteError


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
        except OSError as error:
            raise CommuteError(f"Cannot use {root} as a home folder: {error.strerror}.") from error
        return cls(root)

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
