"""Which phone is the driver's."""

from dataclasses import asdict, dataclass
from typing import Self

from commute.store.database import Database

_KEY = "phone"


@dataclass(frozen=True)
class Paired:
    address: str
    name: str

    @classmethod
    def recall(cls, database: Database) -> Self | None:
        fields = database.recall(_KEY)
        return cls(**fields) if fields else None

    def remember(self, database: Database) -> None:
        database.remember(_KEY, asdict(self))

    @staticmethod
    def forget(database: Database) -> None:
        with database.erasing():
            database.remember(_KEY, None)
