import pytest

from commute.apps.music.library import Library
from commute.store.database import Database


class Inspected(Library):
    """A library with short ways to fill it and look inside."""

    def __init__(self, folder):
        super().__init__(Database(folder / "library.db"))
        self.table = folder / "catalogue.tsv"

    def fill(self, *rows, header="title|artist|album|genre|year|popularity"):
        self.table.write_text("\n".join((header, *rows)).replace("|", "\t"), encoding="utf-8")
        assert self.add([self.table]).problems == []

    def names(self, kind):
        return sorted(item.name for item in self.items() if item.kind == kind)

    def one(self, kind, name):
        [item] = [item for item in self.items() if (item.kind, item.name) == (kind, name)]
        return item

    def queue(self, kind, name, version=""):
        return [track.title for track in self.tracks(self.one(kind, name).key, version)]


@pytest.fixture
def library(tmp_path):
    return Inspected(tmp_path)
