"""A made-up city of 100,000 places: its import, its answers beside music's, and dragging its map.

python -m benchmarks.places.city DATA
"""

import math
import os
import random
import sys
import time
from collections.abc import Iterable
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import osmium
from faker import Faker
from osmium.osm.mutable import Node, Way

from benchmarks.measuring import WORK, assistant_for, print_table, spoken_requests
from commute import Assistant
from commute.apps.places.atlas import folder
from commute.apps.places.osm.importer import add_map
from commute.model.context import Context
from commute.model.map import Camera, MapView
from commute.model.view import View
from commute.store.home import Home
from commute.store.settings import Screen, Settings
from tests.virtual_screen import VirtualScreen

PLACES, BLOCKS, BLOCK_M = 100_000, 300, 80
ASKED = 40  # of each sort of request
SCREEN, DRAG_DP_S, FRAME_S, FRAMES = (1280, 720), 500, 1 / 40, 160
_KINDS = {
    "Cafe": ("amenity", "cafe"), "Grill": ("amenity", "restaurant"), "Arms": ("amenity", "pub"),
    "Pharmacy": ("amenity", "pharmacy"), "Market": ("shop", "supermarket"),
    "Books": ("shop", "books"), "Hotel": ("tourism", "hotel"), "Motors": ("shop", "car_repair"),
}  # fmt: skip


def main(data: Path) -> None:
    home, places = Home.at(WORK / "city"), _places()
    if not folder.current(home):
        write_city(path := home.root / "city.osm.pbf")
        started = time.perf_counter()
        add_map(home, path)
        Assistant(home.root).refresh()
        print(f"Imported and indexed in {time.perf_counter() - started:.0f} s.")
    city, music = Assistant(home.root), assistant_for(data / "music/catalog.tsv")
    car = _position(BLOCKS / 2, BLOCKS / 2)
    here = Context(position=car)
    some = random.Random(1).sample(places, ASKED)
    taps = [Context(position=car, strokes=(((*at, 0),),)) for *_, at in some]
    rows = {
        "music, 73,802 tracks": _timed(
            music, ((row["said"], Context()) for row in spoken_requests(data)[:ASKED])
        ),
        "where is NAME": _timed(city, ((f"where is {name}", here) for name, *_ in some)),
        "the same, misspelled": _timed(
            city, ((f"where is {name[:2]}{name[3:]}", here) for name, *_ in some)
        ),
        "take me to NAME": _timed(city, ((f"take me to {name}", here) for name, *_ in some)),
        "take me to a pharmacy": _timed(city, [("take me to a pharmacy", here)] * ASKED),
        "is this open": _timed(city, (("is this open", tap) for tap in taps)),
    }
    print_table("Typed request", rows, 0)
    print_table("Dragging a map so many metres across", _dragged(home, car))


def _timed(assistant: Assistant, requests: Iterable[tuple[str, Context]]) -> dict[str, float]:
    first, *rest = requests
    assistant.ask(*first)
    results = [assistant.ask(*request) for request in rest]
    answered = 100 * np.mean([result.decision != "reject" for result in results])
    return _spread([result.elapsed_ms for result in results], "") | {"answered, %": answered}


def _dragged(home: Home, car: tuple[float, float]) -> dict[str, dict[str, float]]:
    """A finger goes round and round, in a real window with no graphics card."""
    with VirtualScreen(SCREEN) as screen:
        os.environ.update(screen.environment)
        from ui.screen.window import Window

        window = Window(Settings(screen=Screen(size=SCREEN)), lambda _: None, home)
        from kivy.base import EventLoop, runTouchApp

        runTouchApp(embedded=True)

        def frame() -> float:
            started = time.perf_counter()
            window.paint()
            EventLoop.idle()
            spent = time.perf_counter() - started
            time.sleep(max(FRAME_S - spent, 0))
            return 1000 * spent

        rows = {}
        for span_m in 700, 3000, 20_000:
            window.show(View("map", map=MapView(Camera(car, span_m), car), moving=False))
            started = time.perf_counter()
            while frame() and not window.map.is_settled:
                pass
            first_ms = 1000 * (time.perf_counter() - started)
            window.map.touch_down(600, 300)
            frames = []
            for angle in np.arange(FRAMES) * FRAME_S * DRAG_DP_S / 200:
                window.map.touch_move(400 + 200 * math.cos(angle), 300 + 200 * math.sin(angle))
                frames.append(frame())
            window.map.touch_up(600, 300)
            rows[f"{span_m:,}"] = _spread(frames, "frame, ") | {"first picture, ms": first_ms}
        window.kivy.close()
    return rows


def _spread(times_ms: list[float], of: str) -> dict[str, float]:
    median, slow = np.percentile(times_ms, [50, 95])
    return {f"{of}median ms": median, f"{of}95th percentile ms": slow}


@cache
def _places() -> list[tuple[str, tuple[str, str], tuple[float, float]]]:
    (fake := Faker(["en_US", "en_GB"])).seed_instance(0)
    chance, kinds = random.Random(0), list(_KINDS.items())
    firsts, lasts = ([draw() for _ in range(2000)] for draw in (fake.first_name, fake.last_name))
    return [
        (f"{chance.choice(firsts)} {chance.choice(lasts)} {noun}", tag, _position(east, north))
        for noun, tag in chance.choices(kinds, k=PLACES)
        for east, north in [[chance.randrange(BLOCKS - 1) + chance.uniform(0.2, 0.8) for _ in "xy"]]
    ]


def write_city(path: Path) -> None:
    """A grid of streets, with a building round each place."""
    path.unlink(missing_ok=True)
    places, numbers, ways = _places(), count(1), []
    with osmium.SimpleWriter(str(path)) as writer:

        def node(position: tuple[float, float], tags: dict | None = None) -> int:
            writer.add_node(Node(id=(number := next(numbers)), location=position[::-1], tags=tags))
            return number

        grid = np.array([[node(_position(x, y)) for x in range(BLOCKS)] for y in range(BLOCKS)])
        for noun, lines in ("Street", grid), ("Avenue", grid.T):
            for number, line in enumerate(lines.tolist(), 1):
                road = "residential" if number % 15 else "primary"
                tags = {"highway": road, "name": f"{places[number][0].split()[1]} {noun}"}
                ways += [(line[at : at + 11], tags) for at in range(0, BLOCKS - 1, 10)]
        for name, tag, (north, east) in places:
            node((north, east), dict([tag], name=name, opening_hours="Mo-Sa 09:00-18:00"))
            corners = (-1, -1), (-1, 1), (1, 1), (1, -1)
            ring = [node((north + 7e-5 * up, east + 1e-4 * across)) for up, across in corners]
            ways.append(([*ring, ring[0]], {"building": "yes"}))
        for number, (nodes, tags) in enumerate(ways, 1):
            writer.add_way(Way(id=number, nodes=nodes, tags=tags))


def _position(east: float, north: float) -> tuple[float, float]:
    """From blocks."""
    return 45 + north * BLOCK_M / 111_320, -30 + east * BLOCK_M / 78_700


if __name__ == "__main__":
    main(Path(sys.argv[1]))
