"""The address book."""

from commute.store.database import Database


class Contacts:
    def __init__(self, database: Database) -> None:
        self._database = database
