"""The demo's town."""

import random
import tempfile
import tomllib
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from math import sin
from pathlib import Path
from typing import Any

from commute.apps.places.atlas import folder
from commute.apps.places.demo.sketch import Metres, Sketch, position
from commute.store.home import Home

PLAN = Path(__file__).with_name("town.toml")
CAR = position(-170, 0)
REQUESTS = (
    "Take me to the nearest pharmacy",
    "Is the Copper Kettle open?",
    "Can I get to Harvest Market before it closes?",
    "Which buses run along High Street?",
)


def install(home: Home) -> None:
    """Quick when it is already there."""
    from commute.apps.places.atlas.atlas import Atlas

    source = f"millbrook-{sha256(PLAN.read_bytes()).hexdigest()[:8]}.osm"
    if (current := folder.current(home)) and Atlas(current).summary.source == source:
        return
    from commute.apps.places.osm.importer import add_map

    with tempfile.TemporaryDirectory() as scratch:
        town().write(path := Path(scratch) / source)
        add_map(home, path)


def town() -> Sketch:
    plan, sketch = tomllib.loads(PLAN.read_text("utf-8")), Sketch()
    for east, north, tags in plan["places"]:
        sketch.node((east, north), tags)
    ways = _roads(sketch, plan)
    track = [(east, 520.0) for east in range(-1500, 1800, 100)]
    ways["Valley Line"] = [sketch.way(track, "railway=rail")]
    for name, tags in plan["lines"].items():
        sketch.relation([("way", way, "") for way in ways[name]], f"type=route|{tags}")
    sketch.area([(east, north) for east, north in plan["park"]], "leisure=park|name=Weavers' Green")
    bank = [(620 + 50 * sin(north / 200), north) for north in range(-1500, 1500, 40)]
    sketch.area([*bank, *((east + 70, north) for east, north in bank[::-1])], "natural=water")
    _houses(sketch, plan)
    return sketch


def _roads(sketch: Sketch, plan: dict[str, Any]) -> dict[str, list[int]]:
    ways: dict[str, list[int]] = {}

    def road(name: str, points: Sequence[Metres], more: str = "") -> None:
        tags = f"highway=residential|name={name}|{plan['road_tags'].get(name, '')}|{more}"
        ways.setdefault(name, []).append(sketch.way(points, tags))

    for name, east in plan["avenues"].items():
        road(name, [(east, north) for north in range(-450, 451, 50)])
    for name, north in plan["streets"].items():
        road(name, [(east, north) for east in range(-600, 401, 50)])
        if bridge := plan["bridges"].get(name):
            road(name, [(east, north) for east in range(400, 901, 50)], bridge)
    return ways


def _houses(sketch: Sketch, plan: dict[str, Any]) -> None:
    chance = random.Random(0)
    (park_west, park_south), _, (park_east, park_north), _ = plan["park"]
    blocks = pairwise(list(plan["avenues"].values())[:-1])
    plots = [
        (left, side) for a, b in blocks for left in range(a + 16, b - 30, 29) for side in (-1, 1)
    ]
    for street, north in plan["streets"].items():
        for number, (left, side) in enumerate(plots, 1):
            front, back = north + 13 * side, north + chance.randint(27, 38) * side
            right = left + chance.randint(18, 25)
            if not (park_west - 20 < left < park_east and park_south < front < park_north):
                corners = [(left, front), (right, front), (right, back), (left, back)]
                sketch.area(corners, f"building=yes|addr:street={street}|addr:housenumber={number}")
