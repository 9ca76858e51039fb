"""What a road's tags say of who may use it, which way and how fast."""

import re
from collections.abc import Mapping

from commute.apps.places.atlas.network import MODES, Mode

Tags = Mapping[str, str]

# In km/h, where no limit is mapped.
_DRIVING = {
    "motorway": 100, "trunk": 70, "primary": 50, "secondary": 45, "tertiary": 40,
    "motorway_link": 60, "trunk_link": 45, "primary_link": 40, "secondary_link": 35,
    "tertiary_link": 30, "unclassified": 32, "road": 28, "residential": 28, "service": 14,
    "living_street": 10,
}  # fmt: skip
_SHARE_OF_LIMIT, _MOST_OVER_USUAL = 0.85, 1.6
_CYCLING, _WALKING = 15.0, 4.8
_PATHS = {"cycleway", "path", "track", "bridleway", "footway", "pedestrian", "steps", "corridor"}
_RIDDEN = {"cycleway", "path", "track", "bridleway"}

_ACCESS: dict[Mode, tuple[str, ...]] = {  # the most particular first
    "car": ("motorcar", "motor_vehicle", "vehicle", "access"),
    "bicycle": ("bicycle", "vehicle", "access"),
    "foot": ("foot", "access"),
}
_ALLOWED = {"yes", "designated", "permissive", "destination", "customers"}
_FORBIDDEN = {"no", "private", "agricultural", "forestry", "delivery", "emergency", "bus", "psv"}
_BLOCKS = {"bollard", "block", "jersey_barrier", "cycle_barrier", "bus_trap", "stile", "planter"}
_LIMIT = re.compile(r"(\d+(?:\.\d+)?) ?(mph)?")


def is_way(tags: Tags) -> bool:
    return tags.get("highway") in _DRIVING or tags.get("highway") in _PATHS


def is_street(tags: Tags) -> bool:
    return tags.get("highway") in _DRIVING or tags.get("highway") == "pedestrian"


def is_motorway(tags: Tags) -> bool:
    return tags.get("highway", "").startswith("motorway")


def stops_cars(tags: Tags) -> bool:
    """Of a node."""
    access = _access(tags, "car")
    return "barrier" in tags and (
        access in _FORBIDDEN or (tags["barrier"] in _BLOCKS and access not in _ALLOWED)
    )


def speeds(tags: Tags) -> list[tuple[float, float]]:
    """For each of MODES, metres a second along the way and against it; 0 where forbidden."""
    return [
        (speed * along, speed * against)
        for mode in MODES
        for speed in [_speed(tags, mode) / 3.6]
        for along, against in [_directions(tags, mode)]
    ]


def _speed(tags: Tags, mode: Mode) -> float:
    road, access = tags["highway"], _access(tags, mode)
    if mode == "car":
        usual = 0 if access in _FORBIDDEN or tags.get("area") == "yes" else _DRIVING.get(road, 0)
        if (limit := _LIMIT.match(tags.get("maxspeed", ""))) and float(limit[1]):
            km_h = float(limit[1]) * (1.609 if limit[2] else 1)
            return min(_SHARE_OF_LIMIT * km_h, _MOST_OVER_USUAL * usual)
        return usual
    invited = tags.get(mode) in _ALLOWED
    fast = is_motorway(tags) or tags.get("motorroad") == "yes"
    if access in _FORBIDDEN or (fast and not invited):
        return 0
    ridden = mode == "bicycle" and (road in _DRIVING or road in _RIDDEN or invited)
    return _CYCLING if ridden and access != "dismount" else _WALKING  # a bicycle can be pushed


def _directions(tags: Tags, mode: Mode) -> tuple[bool, bool]:
    implied = tags.get("junction") in ("roundabout", "circular") or tags["highway"] == "motorway"
    oneway = tags.get("oneway", "yes" if implied else "no")
    if mode == "foot" or (mode == "bicycle" and tags.get("oneway:bicycle") == "no"):
        return True, True
    if oneway == "reversible":  # the map does not say which way it runs now
        return False, False
    return oneway not in ("-1", "reverse"), oneway not in ("yes", "true", "1")


def _access(tags: Tags, mode: Mode) -> str:
    return next((tags[key] for key in _ACCESS[mode] if key in tags), "")
