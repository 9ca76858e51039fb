"""Routes on a ladder: two long roads, north and south, joined by three rungs."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from shapely import LineString

from commute.apps.places.atlas import folder
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import point_at
from commute.apps.places.atlas.router import HASTE, Router
from commute.apps.places.demo.sketch import Sketch, position
from commute.apps.places.osm.importer import add_map
from commute.store.home import Home

JUNCTIONS = dict(zip("abcdef", [(x, y) for y in (0, 200) for x in (0, 300, 900)], strict=True))
WAYS = "ab", "bc", "de", "ef", "ad", "be", "cf"
ON_AB, ON_EF = (200, 0), (400, 200)


@pytest.fixture
def ladder(tmp_path):
    def route(start=ON_AB, end=ON_EF, mode="car", rules=(), bollard=None, avoiding=(), **tags):
        """The ways that it takes, and its seconds."""
        sketch = Sketch()
        if bollard:
            sketch.node(bollard, "barrier=bollard")
        ways = {}
        for name in WAYS:
            (x, y), (to_x, to_y) = ends = [JUNCTIONS[end] for end in name]
            ends.insert(1, ((x + to_x) / 2, (y + to_y) / 2))
            ways[name] = sketch.way(ends, f"highway=residential|{tags.get(name, '')}")
        for rule, first, via, last in map(str.split, rules):
            middle = ("way", ways[via]) if via in ways else ("node", sketch.node(JUNCTIONS[via]))
            members = ("way", ways[first], "from"), (*middle, "via"), ("way", ways[last], "to")
            sketch.relation(members, f"type=restriction|restriction={rule}")
        sketch.write(tmp_path / "ladder.osm")
        add_map(home := Home.at(tmp_path), tmp_path / "ladder.osm")
        points = [point_at(position(*start)), point_at(position(*end))]
        if not (found := Router(Atlas(folder.current(home)), mode, avoiding).through(points)):
            return None, None
        names = {number: name for name, number in ways.items()}
        return " ".join(names[b] for a, b in pairwise([0, *found.roads]) if a != b), found.seconds

    return route


@pytest.mark.parametrize(
    ("map_", "ways"),
    [
        ({}, "ab be ef"),
        ({"be": "oneway=yes"}, "ab be ef"),
        ({"be": "oneway=-1"}, "ab ad de ef"),
        ({"be": "oneway=-1", "mode": "foot"}, "ab be ef"),
        ({"be": "oneway=-1|oneway:bicycle=no", "mode": "bicycle"}, "ab be ef"),
        ({"be": "access=private"}, "ab ad de ef"),
        ({"be": "access=no|motorcar=yes"}, "ab be ef"),
        ({"be": "highway=footway"}, "ab ad de ef"),
        ({"be": "highway=motorway", "mode": "foot"}, "ab ad de ef"),
        ({"be": "maxspeed=3 mph"}, "ab ad de ef"),
        ({"bollard": (300, 100)}, "ab ad de ef"),
        ({"bollard": (300, 100), "mode": "bicycle"}, "ab be ef"),
        ({"rules": ["no_left_turn ab b be"]}, "ab ad de ef"),
        ({"rules": ["only_straight_on ab b bc"]}, "ab ad de ef"),
        ({"rules": ["no_left_turn ab b be"], "mode": "foot"}, "ab be ef"),
        ({"rules": ["no_right_turn ab be ef"]}, "ab ad de ef"),
        ({"rules": ["no_right_turn ab be ef"], "end": (200, 200)}, "ab be de"),
        ({"rules": ["no_right_turn ab be ef"], "start": (400, 0)}, "bc be ef"),
        ({"rules": ["no_right_turn ab be ef"], "end": (300, 150)}, "ab be"),
        ({"rules": ["only_left_turn ab be de"]}, "ab ad de ef"),
        ({"be": "toll=yes", "avoiding": ["tolls"]}, "ab ad de ef"),
        ({"be": "highway=motorway", "avoiding": ["motorways"]}, "ab ad de ef"),
        ({"end": (100, 0)}, "ab"),
        ({"end": (100, 0), "ab": "oneway=yes"}, "ab be de ad ab"),
        ({"end": (5000, 5000)}, None),
    ],
)
def test_a_route_obeys_the_map(ladder, map_, ways):
    assert ladder(**map_)[0] == ways


def test_a_toll_that_cannot_be_avoided_adds_nothing_to_the_time(ladder):
    tolls = dict.fromkeys(("ad", "be", "cf"), "toll=yes")
    ways, seconds = ladder(**tolls)
    assert ladder(avoiding=["tolls"], **tolls) == (ways, pytest.approx(seconds))


def test_a_route_is_within_its_haste_of_dijkstras(town):
    atlas = town.places.guide.atlas
    graph, router = atlas.graphs["car"], Router(atlas, "car")
    turns = csr_array((graph.costs, graph.columns, graph.rows), (len(graph.heads),) * 2)
    arcs = np.flatnonzero(np.isfinite(graph.seconds) & graph.connected.repeat(2))
    for first, last in np.random.default_rng(0).choice(arcs[arcs % 2 == 0], (30, 2)):
        middles = [LineString(atlas.segments.line(arc)).centroid.coords[0] for arc in (first, last)]
        least = min(
            dijkstra(turns, indices=a)[b] + (graph.seconds[a] - graph.seconds[b]) / 2
            for a, b in product((first, first + 1), (last, last + 1))
            if a in arcs and b in arcs
        )
        assert least - 0.1 <= router.through(middles).seconds <= HASTE * least + 0.1


def test_time_comes_from_the_limit_and_the_part_of_the_road_that_is_used(ladder):
    _, seconds = ladder((350, 0), (550, 0), bc="maxspeed=36")
    assert seconds == pytest.approx(200 / (0.85 * 10), rel=0.02)
