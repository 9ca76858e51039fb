"""Places on an offline map, as the interpreter and the running unit see them."""

import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from commute.apps.places.atlas import folder
from commute.model.context import Position
from commute.model.errors import CommuteError
from commute.model.map import MapEffect, SavePlace
from commute.model.result import Meaning
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.loading import loading
from commute.understand.request import Request

if TYPE_CHECKING:
    from commute.apps.places.guide import Guide


class Places:
    """With no map it loads nothing."""

    examples = Path(__file__).with_name("examples.toml")

    def __init__(self, home: Home, settings: Settings, database: Database) -> None:
        self._home, self._preferences, self._database = home, settings.places, database
        self._guide: Guide | None = None
        self._opening = threading.Lock()

    @property
    def revision(self) -> str:
        current = folder.current(self._home)
        return current.name if current else ""

    @property
    def has_map(self) -> bool:
        return bool(self.revision)

    @property
    def centre(self) -> Position | None:
        """The middle of the map's places."""
        guide = self.guide
        return guide.centre if guide else None

    @property
    def is_indexed(self) -> bool:
        guide = self.guide
        return not guide or guide.is_indexed

    def refresh(self) -> None:
        if guide := self.guide:
            guide.prepare()

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        guide = self.guide
        return guide.interpret(request, intents) if guide and request.hypotheses else []

    def named(self, request: Request) -> Sequence[Meaning]:
        guide = self.guide
        return guide.named(request) if guide and request.hypotheses else []

    def carry_out(self, effect: MapEffect) -> bool:
        """False if there is no navigation program to hand a destination to."""
        if isinstance(effect, SavePlace):
            self._database.remember(f"place.{effect.saved}", effect.position)
            return True
        if not (program := self._preferences.navigator):
            return False
        quiet = subprocess.DEVNULL
        try:
            started = subprocess.Popen(
                [*program, effect.address], stdin=quiet, stdout=quiet, stderr=quiet,
                start_new_session=True,
            )  # fmt: skip
        except (OSError, ValueError) as error:
            raise CommuteError(f"Cannot start the navigation program {program[0]}.") from error
        threading.Thread(target=started.wait, daemon=True).start()
        return True

    @property
    @loading()
    def guide(self) -> "Guide | None":
        """To the map as it now is."""
        with self._opening:
            if self._guide and not self._guide.atlas.folder.exists():
                self._guide = None  # it has been replaced or removed
            if not self._guide and (current := folder.current(self._home)):
                from commute.apps.places.guide import Guide  # with Shapely and SciPy

                self._guide = Guide(self._home, current, self._preferences, self._saved)
            return self._guide

    def _saved(self, name: str) -> Position | None:
        saved = self._database.recall(f"place.{name}")
        return (saved[0], saved[1]) if saved else None
