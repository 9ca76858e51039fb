"""A home with content for every app."""

from pathlib import Path

from benchmarks.calls.script import Author
from benchmarks.measuring import assistant_for
from commute import Assistant
from commute.apps.manual.shelf import Shelf
from commute.apps.places.osm.importer import add_map


def with_every_app(data: Path) -> Assistant:
    """The catalogue, 2,000 made-up contacts, a made-up car's manual and the map of Newport."""
    assistant = assistant_for(data / "music/catalog.tsv", name="everything")
    home = assistant.home
    if not (book := home.root / "contacts.vcf").exists():
        Shelf(home, assistant.database).add(Path(__file__).parent / "manual/tarnwick.md")
        add_map(home, data / "map/newport.osm.pbf")
        book.write_text(Author(seed=1).vcards(), "utf-8")
    assistant.contacts.add([book])
    assistant.refresh()
    return assistant
