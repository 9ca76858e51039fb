"""The home that these benchmarks ask in, and the car's place and time."""

from datetime import datetime
from pathlib import Path

from benchmarks.hearings import remembered
from benchmarks.measuring import WORK
from benchmarks.places.recordings import clip
from commute import Assistant
from commute.apps.music import demo
from commute.apps.places.atlas import folder
from commute.apps.places.osm.importer import add_map
from commute.model.context import Context
from commute.store.home import Home
from commute.understand.request import Request

NOW = datetime(2023, 6, 6, 14, 10)


def assistant_in(data: Path) -> Assistant:
    """With the demo's music, so that songs compete for each request."""
    home = Home.at(WORK / "newport")
    demo.install(home)
    if not folder.current(home):
        add_map(home, data / "map/newport.osm.pbf")
    assistant = Assistant(home.root)
    assistant.refresh()
    return assistant


def request(assistant: Assistant, text: str, strokes=(), *, spoken: bool, take: int = 0) -> Request:
    context = Context(strokes=strokes, position=assistant.places.centre, time=NOW)
    if spoken:
        return Request.heard(remembered(assistant, clip(text, take)), context)
    return Request.typed(text, context)
