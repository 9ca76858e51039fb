"""Makes an extract the home's map. If that fails, the map that it had is kept."""

import sqlite3
from contextlib import closing
from pathlib import Path

from commute.apps.places.atlas import folder
from commute.apps.places.atlas.atlas import Atlas, Summary
from commute.apps.places.osm import reader
from commute.apps.places.osm.writer import Writer
from commute.model.errors import CommuteError
from commute.store.home import Home


def add_map(home: Home, path: Path) -> Summary:
    file = reader.opened(path)
    relations = reader.read_relations(file, path)

    def build(draft: Path) -> None:
        with closing(sqlite3.connect(draft / folder.DATABASE)) as link:
            writer = Writer(link, relations)
            reader.read_features(file, path, writer)
            if not writer.has_roads:
                raise CommuteError(f"{path} has no roads: it is cut off, or is not a whole map.")
            writer.finish(draft, path.name)

    try:
        return Atlas(folder.replace(home, build)).summary
    except sqlite3.OperationalError as error:
        raise CommuteError(f"Cannot store the map in {home.root}: {error}.") from error
