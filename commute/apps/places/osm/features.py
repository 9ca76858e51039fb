"""What tags make of a thing: a place to be found, and scenery to be drawn."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import shapely
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from shapely import Geometry

from commute.apps.places.atlas.plane import XY, metres, stretch
from commute.apps.places.atlas.records import Layer, Place, Sort
from commute.apps.places.categories import (
    BUS_STOP,
    CAR_PARK,
    CHARGER,
    STATION,
    TOWN_CENTRE,
    categories,
)
from commute.apps.places.osm.roads import Tags

OTHER_NAMES = ("brand", "name:en", "alt_name", "short_name", "official_name", "loc_name", "ref")
SAME_PLACE_M, SAME_STREET_M = 60, 250

_KEPT = (
    *OTHER_NAMES[:-1], "opening_hours", "phone", "contact:phone", "addr:housenumber", "addr:street",
    "fee", "charge",
)  # fmt: skip
_VENUES = ("amenity", "shop", "tourism", "leisure", "healthcare", "office", "craft", "historic")
_LANDMARKS = ("man_made", "natural", "landuse", "building")
_DISTRICT_SPANS_M = {
    "city": 1e5, "town": 5e4, "village": 15e3, "suburb": 9000, "quarter": 4000, "hamlet": 4000,
    "neighbourhood": 3000, "locality": 1500, "square": 1500, "island": 15e3,
}  # fmt: skip
_YES = ("yes", "designated")
_NOUNS = {"shop": " shop", "office": " office", "landuse": " area"}

_LINES: dict[str, tuple[Layer, float]] = {  # with the widest view that shows each
    "motorway": ("motorway", 1e5), "trunk": ("motorway", 1e5), "primary": ("main", 6e4),
    "secondary": ("main", 2e4), "tertiary": ("street", 12e3), "unclassified": ("street", 5000),
    "residential": ("street", 5000), "road": ("street", 5000), "living_street": ("lane", 2500),
    "pedestrian": ("lane", 2500), "service": ("lane", 1200), "track": ("path", 1200),
    "cycleway": ("path", 800), "path": ("path", 800), "footway": ("path", 400),
    "rail": ("rail", 3e4), "light_rail": ("rail", 1e4), "tram": ("rail", 3000),
    "river": ("river", 5e4), "canal": ("river", 8000), "coastline": ("river", 1e5),
}  # fmt: skip
_WATER = {"water", "riverbank", "reservoir", "basin", "dock"}
_GREEN = {
    "park", "garden", "golf_course", "pitch", "nature_reserve", "recreation_ground", "cemetery",
    "village_green", "forest", "wood", "grass", "meadow", "allotments", "common",
}  # fmt: skip


def place(key: str, tags: Tags, shape: Geometry) -> Place | None:
    if not (sort := sort_of(tags)):
        return None
    kinds = _kinds(tags)
    category = _category(tags, kinds)
    name = tags.get("name") or tags.get("brand") or category.capitalize()
    middle = shape.centroid if shape.covers(shape.centroid) else shape.representative_point()
    kept = {key: tags[key] for key in ("name", *_KEPT) if key in tags}
    return Place(key, name, sort, middle.coords[0], shape, category, tuple(kinds), kept)


def sort_of(tags: Tags) -> Sort | None:
    """None if it is not worth finding."""
    kinds = _kinds(tags)
    if BUS_STOP in kinds:
        return "stop"
    if not (tags.get("name") or tags.get("brand")):
        is_public = tags.get("access") not in ("private", "no", "customers", "permit")
        return "landmark" if is_public and categories().unnamed.intersection(kinds) else None
    if tags.get("place") in _DISTRICT_SPANS_M:
        return "district"
    if kinds or any(key in tags for key in _VENUES):
        return "venue"
    return "landmark" if any(key in tags for key in _LANDMARKS) else None


def _kinds(tags: Tags) -> list[str]:
    """A private car park, or a charger for bicycles, is not what a driver asks for."""
    is_for_cars = tags.get("motorcar", "no" if tags.get("bicycle") in _YES else "yes") != "no"
    is_usable = is_for_cars and tags.get("access") not in ("private", "no")
    return [kind for kind in categories().of(tags) if is_usable or kind not in (CAR_PARK, CHARGER)]


def _category(tags: Tags, kinds: Sequence[str]) -> str:
    if kinds and kinds[0] not in ("shop", TOWN_CENTRE):
        return kinds[0]
    key = next(key for key in ("place", *_VENUES, *_LANDMARKS) if key in tags)
    value = tags[key].split(";")[0].replace("_", " ")
    noun = _NOUNS.get(key, "") * (
        not value.endswith(("store", "shop", "centre", "agent", "agency"))
    )
    return key.replace("_", " ") if value == "yes" else value + noun


def without_doubles(places: Sequence[Place]) -> Iterator[Place]:
    """A shop is often mapped twice, as a point and as its building. The better known is kept."""
    kept: dict[tuple[str, bool, int, int], list[XY]] = defaultdict(list)
    for one in sorted(places, key=lambda one: (one.sort != "venue", -len(one.tags))):
        x, y = (int(n // 1000) for n in one.point)
        same = one.name, one.sort in ("venue", "landmark")
        cells = (kept.get((*same, x + i, y + j), ()) for i in (-1, 0, 1) for j in (-1, 0, 1))
        if all(metres(one.point, other) > SAME_PLACE_M for cell in cells for other in cell):
            kept[*same, x, y].append(one.point)
            yield one


def streets(name: str, ways: Sequence[tuple[int, Tags, Geometry]]) -> Iterator[Place]:
    """One for each group of ways with this name that lie together."""
    lines = [line for *_, line in ways]
    reach = SAME_STREET_M * stretch(lines[0].bounds[1])
    pairs = shapely.STRtree(lines).query(lines, "dwithin", reach)
    touching = sparse.coo_array(([1] * pairs.shape[1], pairs), (len(lines),) * 2)
    groups = defaultdict(list)
    for way, group in zip(ways, connected_components(touching)[1], strict=True):
        groups[group].append(way)
    for group in groups.values():
        shape = shapely.line_merge(shapely.MultiLineString([line for *_, line in group]))
        point = shapely.shortest_line(shape, shape.centroid).coords[0]
        number, tags, _ = max(group, key=lambda way: line_layer(way[1]) or ("", 0))
        kept = {key: tags[key] for key in ("name", "highway", *OTHER_NAMES) if key in tags}
        yield Place(f"s{number}", name, "street", point, shape, "street", (), kept)


def label_span_m(one: Place) -> float:
    """The widest view in which its name is worth the room."""
    if one.sort == "district":
        return _DISTRICT_SPANS_M.get(one.category, 1500)
    if one.sort == "street":
        return min((line_layer(one.tags) or ("", 0))[1] / 7, 3000)
    if one.sort != "venue":
        return 200 if "name" in one.tags and one.sort == "landmark" else 0
    size_m = math.sqrt(one.shape.area) / stretch(one.point[1])
    usual = 4000 if STATION in one.kinds else 750 + 30 * len(one.tags) + 200 * ("brand" in one.tags)
    return float(max(usual, min(10 * size_m, 4000)))


def line_layer(tags: Tags) -> tuple[Layer, float] | None:
    value = next((tags[k] for k in ("highway", "railway", "waterway", "natural") if k in tags), "")
    hidden = "railway" in tags and ("service" in tags or tags.get("tunnel") == "yes")
    return None if hidden or "footway" in tags else _LINES.get(value.removesuffix("_link"))


def area_layer(tags: Tags) -> tuple[Layer, float] | None:
    values = {tags.get(key) for key in ("natural", "landuse", "leisure", "waterway")}
    if tags.get("building", "no") != "no":
        return "building", 1200
    if values & _WATER:
        return "water", 1e5
    return ("green", 3e4) if values & _GREEN else None
