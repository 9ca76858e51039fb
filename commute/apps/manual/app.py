"""The manual of the car."""

from collections.abc import Sequence
from pathlib import Path

from commute.model.result import Meaning
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.request import Request


class Manual:
    examples = Path(__file__).with_name("examples.toml")
    revision = ""
    is_indexed = True

    def __init__(self, home: Home, settings: Settings, database: Database) -> None:
        self._home = home

    def refresh(self) -> None:
        pass

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        return []
