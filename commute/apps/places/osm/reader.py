"""Reads an extract with pyosmium. It is told apart by its first bytes, and not by its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import osmium
import shapely

from commute.apps.places.atlas.plane import point_at, project
from commute.apps.places.osm import features
from commute.apps.places.osm.relations import Relations
from commute.apps.places.osm.roads import Tags
from commute.apps.places.osm.writer import Writer
from commute.model.errors import CommuteError

MAX_BYTES = 250_000_000
MAX_TAG_CHARACTERS = 255
FULL_BLOCK = 8000  # things, in a PBF file that osmium wrote
STRAY_WAYS = 10  # a whole map has fewer, by mistake

_FORMATS = {
    rb".{4}\n\tOSMHeader": "pbf",
    rb"(\xef\xbb\xbf)?\s*(<\?xml.*?)?<osm[\s>]": "osm",
    rb"BZh": "osm.bz2",
    rb"\x1f\x8b": "osm.gz",
}
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def opened(path: Path) -> osmium.io.File:
    return osmium.io.File(str(path.absolute()), _format_of(path))


def read_relations(file: osmium.io.File, path: Path) -> Relations:
    relations, count = Relations(), 0
    with _explained(path):
        relation: Any
        for relation in osmium.FileProcessor(file, osmium.osm.RELATION):
            members = [(member.type, member.ref, member.role) for member in relation.members]
            relations.add(_tags(relation), members)
            count += 1
        if _format_of(path) == "pbf" and _ends_early(file, count):
            raise CommuteError(
                f"Cannot read {path}: it seems to be cut off, before its turn restrictions and bus"
                " lines end. Download it again. If it is whole, make it XML with `osmium cat`."
            )
    return relations


def read_features(file: osmium.io.File, path: Path, writer: Writer) -> None:
    things = osmium.FileProcessor(file).with_areas().with_filter(osmium.filter.EmptyTagFilter())
    with _explained(path):
        thing: Any
        for thing in things:
            tags = _tags(thing)
            if thing.is_node() and thing.location.valid():
                writer.node(thing.id, tags, point_at((thing.lat, thing.lon)))
            elif thing.is_way() and (
                "highway" in tags or "railway" in tags or features.line_layer(tags)
            ):
                for nodes, points in _pieces(thing.nodes):
                    writer.way(thing.id, tags, nodes, points)
            elif thing.is_area() and writer.wants_area(tags) and (shape := _polygons(thing)):
                writer.area(f"{'w' if thing.from_way() else 'r'}{thing.orig_id()}", tags, shape)


def _format_of(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise CommuteError(f"Cannot read {path}: it is not a file.")
        with path.open("rb") as file:
            start, size = file.read(2000), path.stat().st_size
    except OSError as error:
        raise CommuteError(f"Cannot read {path}: {str(error.strerror).lower()}.") from error
    form = next((form for sign, form in _FORMATS.items() if re.match(sign, start, re.S)), None)
    if not form:
        why = "it is not an OpenStreetMap extract (.osm.pbf or .osm)" if size else "it is empty"
        raise CommuteError(f"Cannot read {path}: {why}.")
    if size > MAX_BYTES:
        raise CommuteError(
            f"{path} is over {MAX_BYTES // 10**6} MB. Cut out your region with `osmium extract`."
        )
    return form


def _ends_early(file: osmium.io.File, relations: int) -> bool:
    """PBF has no closing mark, so a file that is cut between two blocks reads cleanly.

    But relations come last, and a way with no tags is there only to be a member of one.
    """
    if relations:
        return relations % FULL_BLOCK == 0
    ways: Any = osmium.FileProcessor(file, osmium.osm.WAY)
    return sum(not way.tags for way in ways) >= STRAY_WAYS


def _tags(thing: Any) -> Tags:
    return {
        key: value if value.isalnum() else _CONTROLS.sub(" ", value).strip()
        for key, whole in thing.tags
        for value in [whole[:MAX_TAG_CHARACTERS]]
    }


def _pieces(nodes: Any) -> Iterator[tuple[Any, Any]]:
    """A way that leaves the extract has nodes with no location."""
    for inside, run in groupby(nodes, lambda node: node.location.valid()):
        if inside and len(rows := [(node.ref, (node.lat, node.lon)) for node in run]) > 1:
            numbers, positions = zip(*rows, strict=True)
            yield np.array(numbers), project(positions)


def _polygons(area: Any) -> shapely.Geometry:
    def ring(nodes: Any) -> Any:
        return project([(node.lat, node.lon) for node in nodes])

    parts = [
        shapely.Polygon(ring(outer), [ring(inner) for inner in area.inner_rings(outer)])
        for outer in area.outer_rings()
    ]
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise CommuteError(f"Cannot read {path}: it is cut off or damaged ({error}).") from error
