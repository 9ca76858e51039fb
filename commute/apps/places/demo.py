"""The demo's town, Millbrook. It is made up, and lies in the open sea where no real map reaches."""

import math
import random
import tempfile
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from pathlib import Path
from xml.etree import ElementTree

from commute.apps.places.atlas import folder
from commute.model.context import Position
from commute.model.map import METRES_PER_DEGREE
from commute.store.home import Home

Metres = tuple[float, float]  # east and north of the middle of the town

SOURCE = "millbrook-1.osm"
MIDDLE = 47.0, -20.0
REQUESTS = (
    "Take me to the nearest pharmacy",
    "Is the Copper Kettle open?",
    "Can I get to Harvest Market before it closes?",
    "Which buses run along High Street?",
)

_AVENUES = {  # by how far east
    -600: "Orchard Road", -400: "Chapel Lane", -200: "Weaver Street", 0: "Station Road",
    200: "Market Street", 400: "Mill Lane", 900: "Meadow Way",
}  # fmt: skip
_STREETS = {  # by how far north
    -450: "Quarry Road", -300: "Elm Street", -150: "Church Street", 0: "High Street",
    150: "Baker Street", 300: "Park Avenue", 450: "Railway Terrace",
}  # fmt: skip
_ROAD_TAGS = {
    "High Street": "highway=primary|maxspeed=50",
    "Station Road": "highway=secondary|maxspeed=50",
    "Park Avenue": "highway=tertiary",
    "Market Street": "oneway=yes|maxspeed=30",
}
_BRIDGES = {0: "bridge=yes", -450: "bridge=yes|name=Quarry Bridge|toll=yes|charge=2 EUR"}
_SHOP_HOURS = "opening_hours=Mo-Sa 09:00-17:30; Su off"
_PLACES: dict[str, tuple[float, float, str]] = {
    "The Copper Kettle": (-60, 22, "amenity=cafe|opening_hours=Mo-Su 07:30-18:00|phone=+44 1632 960101"),
    "Bean There": (-130, -22, "amenity=cafe|opening_hours=Mo-Fr 07:00-15:00"),
    "Luigi's": (120, 22, "amenity=restaurant|cuisine=italian;pizza|opening_hours=Tu-Su 12:00-14:30,18:00-23:00|phone=+44 1632 960102"),
    "Golden Lantern": (222, -90, "amenity=restaurant|cuisine=chinese|opening_hours=17:00-01:00|phone=+44 1632 960103"),
    "The Miller's Arms": (422, 60, "amenity=pub|opening_hours=11:00-23:00"),
    "Harvest Market": (-300, -176, "shop=supermarket|opening_hours=Mo-Sa 07:00-22:00; Su 10:00-16:00|phone=+44 1632 960104"),
    "Wellway Pharmacy": (60, -22, f"amenity=pharmacy|brand=Wellway|{_SHOP_HOURS}|phone=+44 1632 960105"),
    "Wellway Pharmacy;": (-480, 322, "amenity=pharmacy|brand=Wellway|opening_hours=24/7|phone=+44 1632 960106"),
    "Crust and Crumb": (-100, 172, "shop=bakery|opening_hours=Mo-Sa 06:30-14:00"),
    "Dog Ear Books": (178, 90, f"shop=books|{_SHOP_HOURS}"),
    "Nuts and Bolts": (-422, -80, f"shop=hardware|{_SHOP_HOURS}"),
    "Millbrook Library": (22, -230, "amenity=library|opening_hours=Mo-Fr 10:00-19:00"),
    "Millbrook Museum": (300, 172, "tourism=museum|opening_hours=We-Su 10:00-17:00"),
    "Regal Cinema": (-222, 80, "amenity=cinema"),
    "Riverside Hotel": (422, -230, "tourism=hotel|opening_hours=24/7|phone=+44 1632 960107"),
    "Millbrook Hospital": (930, 200, "amenity=hospital|opening_hours=24/7"),
    "Elm Street School": (-100, -325, "amenity=school"),
    "Swift Fuel": (-520, 24, "amenity=fuel|opening_hours=06:00-23:00"),
    "Swift Fuel;": (870, -420, "amenity=fuel|opening_hours=24/7"),
    "Market Car Park": (280, -30, "amenity=parking|fee=yes|charge=1.50 EUR/hour"),
    "Town Bank": (-290, 22, f"amenity=bank|atm=yes|{_SHOP_HOURS}"),
    "Millbrook Central": (0, 505, "railway=station"),
    "Meadow Halt": (900, 505, "railway=halt"),
    "Market Cross": (170, 9, "highway=bus_stop"),
    "Millbrook": (100, 380, "place=town"),
}  # fmt: skip
_PARK = (-390, 160), (-210, 160), (-210, 290), (-390, 290)
_LINES = {
    "route=bus|ref=1|from=Orchard Road|to=Meadow Way": ("High Street",),
    "route=bus|ref=7|from=Quarry Road|to=Millbrook Central": ("Station Road",),
    "route=train|name=Valley Line": ("Valley Line",),
}


def position(east: float, north: float) -> Position:
    """The town's grid is bent a little, as real ones are."""
    east, north = east + 0.1 * north + 25 * math.sin(north / 300), north + 30 * math.sin(east / 400)
    latitude, longitude = MIDDLE
    across = METRES_PER_DEGREE * math.cos(math.radians(latitude))
    return round(latitude + north / METRES_PER_DEGREE, 7), round(longitude + east / across, 7)


CAR = position(-170, 0)


def install(home: Home) -> None:
    """Quick when it is already there."""
    from commute.apps.places.atlas.atlas import Atlas

    if (current := folder.current(home)) and Atlas(current).summary.source == SOURCE:
        return
    from commute.apps.places.osm.importer import add_map

    with tempfile.TemporaryDirectory() as scratch:
        town().write(path := Path(scratch) / SOURCE)
        add_map(home, path)


class Sketch:
    """A map in OpenStreetMap's XML. Ways that share a point meet there. Tags are "a=b|c=d"."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._root = ElementTree.Element("osm", version="0.6")
        self._nodes: dict[Metres, int] = {}

    def node(self, at: Metres, tags: str = "") -> int:
        if at not in self._nodes:
            latitude, longitude = map(str, position(*at))
            self._nodes[at] = self._add("node", tags, [], lat=latitude, lon=longitude)
        return self._nodes[at]

    def way(self, points: Sequence[Metres], tags: str) -> int:
        return self._add("way", tags, [("nd", {"ref": str(self.node(at))}) for at in points])

    def relation(self, members: Sequence[tuple[str, int, str]], tags: str) -> int:
        """A member is its type, its number and its role."""
        listed = [("member", {"type": t, "ref": str(n), "role": role}) for t, n, role in members]
        return self._add("relation", tags, listed)

    def write(self, path: Path) -> None:
        self._root[:] = sorted(self._root, key=lambda thing: "nwr".index(thing.tag[0]))
        ElementTree.ElementTree(self._root).write(path, "utf-8", xml_declaration=True)

    def _add(
        self, kind: str, tags: str, parts: Sequence[tuple[str, Mapping[str, str]]], **where: str
    ) -> int:
        number = next(self._numbers)
        thing = ElementTree.SubElement(self._root, kind, {"id": str(number), **where})
        for name, attributes in parts:
            ElementTree.SubElement(thing, name, dict(attributes))
        for key, value in dict(tag.split("=", 1) for tag in tags.split("|") if tag).items():
            ElementTree.SubElement(thing, "tag", k=key, v=value)
        return number


def town() -> Sketch:
    sketch = Sketch()
    for name, (east, north, tags) in _PLACES.items():
        sketch.node((east, north), f"name={name.rstrip(';')}|{tags}")
    ways = _roads(sketch)
    track = [(east, 520.0) for east in range(-1500, 1800, 100)]
    ways["Valley Line"] = [sketch.way(track, "railway=rail")]
    for tags, names in _LINES.items():
        members = [("way", way, "") for name in names for way in ways[name]]
        sketch.relation(members, f"type=route|{tags}")
    sketch.way([*_PARK, _PARK[0]], "leisure=park|name=Weavers' Green")
    bank = [(620 + 50 * math.sin(north / 200), north) for north in range(-1500, 1500, 40)]
    sketch.way(
        [*bank, *((east + 70, north) for east, north in bank[::-1]), bank[0]], "natural=water"
    )
    _houses(sketch)
    return sketch


def _roads(sketch: Sketch) -> dict[str, list[int]]:
    ways: dict[str, list[int]] = {}

    def road(name: str, points: Sequence[Metres], more: str = "") -> None:
        tags = f"highway=residential|name={name}|{_ROAD_TAGS.get(name, '')}|{more}"
        ways.setdefault(name, []).append(sketch.way(points, tags))

    for east, name in _AVENUES.items():
        road(name, [(east, north) for north in range(-450, 451, 50)])
    for north, name in _STREETS.items():
        road(name, [(east, north) for east in range(-600, 401, 50)])
        if north in _BRIDGES:
            road(name, [(east, north) for east in range(400, 901, 50)], _BRIDGES[north])
    return ways


def _houses(sketch: Sketch) -> None:
    chance = random.Random(0)
    for north, street in _STREETS.items():
        numbers = count(1)
        for west, east in pairwise(list(_AVENUES)[:-1]):
            for left in range(west + 16, east - 30, 29):
                for side in -1, 1:
                    front, back = north + 13 * side, north + chance.randint(27, 38) * side
                    address = f"addr:street={street}|addr:housenumber={next(numbers)}"
                    if not (
                        _PARK[0][0] - 20 < left < _PARK[1][0] and _PARK[0][1] < front < _PARK[2][1]
                    ):
                        right = left + chance.randint(18, 25)
                        corners = [(left, front), (right, front), (right, back), (left, back)]
                        sketch.way([*corners, corners[0]], f"building=yes|{address}")
