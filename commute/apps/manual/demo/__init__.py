"""The sample manual, which is model-written and of a car that does not exist.

benchmarks.manual.typesetting makes it from its Markdown.
"""

from pathlib import Path

from commute.apps.manual.shelf import Shelf
from commute.store.database import Database
from commute.store.home import Home

MANUAL = Path(__file__).with_name("pipit.pdf")

SAMPLE_REQUESTS = (
    "How do I change a tyre?",
    "What oil does it take?",
    "How do I jump start the car?",
)


def install(home: Home) -> None:
    shelf = Shelf(home, Database(home.database))
    if MANUAL.resolve() not in (book.path for book in shelf.books()):
        shelf.add(MANUAL)
