import gzip
import re
from itertools import cycle, islice

import osmium
import pytest
from typer.testing import CliRunner

from commute.apps.places import demo
from commute.apps.places.atlas import folder
from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.demo.sketch import Sketch
from commute.apps.places.osm import reader
from commute.apps.places.osm.importer import add_map
from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli import app


@pytest.fixture(scope="module")
def extracts(tmp_path_factory):
    """The demo's town, as XML and as PBF."""
    xml = tmp_path_factory.mktemp("extracts") / "town.osm"
    demo.town().write(xml)
    return xml.read_bytes(), as_pbf(xml)


def as_pbf(xml):
    with osmium.SimpleWriter(str(pbf := xml.with_suffix(".osm.pbf"))) as writer:
        for thing in osmium.FileProcessor(str(xml)):
            writer.add(thing)
    return pbf.read_bytes()


def added(folder_, content):
    (path := folder_ / "download").write_bytes(content)
    return add_map(Home.at(folder_ / "home"), path)


def test_every_format_gives_the_same_map_whatever_its_name(tmp_path, extracts):
    xml, pbf = extracts
    first, *others = (added(tmp_path, content) for content in (pbf, xml, gzip.compress(xml)))
    assert others == [first, first]
    assert (first.places, first.streets, first.bus_lines, first.rail_lines) == (26, 15, 2, 1)
    assert len(list((tmp_path / "home/map").glob("[0-9]*"))) == 1


def test_a_bad_file_is_named_and_the_map_is_kept(tmp_path, extracts):
    xml, pbf = extracts
    added(tmp_path, pbf)
    before = folder.current(home := Home.at(tmp_path / "home"))
    only_nodes = pbf[: pbf.index(b"OSMData", pbf.index(b"OSMData") + 1) - 6]
    for content, why in [
        (b"", "empty"),
        (b"<html>Not found</html>", "not an OpenStreetMap extract"),
        (gzip.compress(b"a song"), "cut off or damaged"),
        (xml[:-200], "cut off or damaged"),
        (pbf[:500] + bytes(50) + pbf[550:], "cut off or damaged"),
        (only_nodes, "no roads"),
        *((pbf[:size], "cut off") for size in (20, 100, len(pbf) // 2, len(pbf) - 1)),
    ]:
        with pytest.raises(CommuteError, match=why):
            added(tmp_path, content)
    for path, why in (tmp_path, "not a file"), (tmp_path / "gone", "no such file"):
        with pytest.raises(CommuteError, match=why):
            add_map(home, path)
    assert folder.current(home) == before
    assert Atlas(before).summary.places


@pytest.mark.parametrize("blocks_lost", [1, 2], ids=["some relations", "every relation"])
def test_a_cut_between_blocks_after_the_roads_is_noticed(tmp_path, blocks_lost):
    sketch = Sketch()
    sketch.way([(0, 0), (100, 0)], "highway=residential")
    borders = [sketch.way([(n, 10), (n, 20)], "") for n in range(reader.STRAY_WAYS)]
    for border in islice(cycle(borders), reader.FULL_BLOCK + 1):
        sketch.relation([("way", border, "outer")], "type=site")
    sketch.write(xml := tmp_path / "whole.osm")
    added(tmp_path, pbf := as_pbf(xml))
    starts = [header.start() - 6 for header in re.finditer(b"OSMData", pbf)]
    with pytest.raises(CommuteError, match="cut off, before its turn restrictions"):
        added(tmp_path, pbf[: starts[-blocks_lost]])


def test_a_file_past_the_limit_is_refused(tmp_path, extracts, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 1000)
    with pytest.raises(CommuteError, match="osmium extract"):
        added(tmp_path, extracts[1])


def test_odd_tags_stay_text_and_a_shop_mapped_twice_is_one(tmp_path):
    sketch = Sketch()
    sketch.way([(0, 0), (100, 0)], "highway=residential|maxspeed=fast")
    sketch.node((50, 20), 'amenity=cafe|name=Bob\'s\n<b>"%s"</b>|opening_hours=mornings')
    sketch.node((20, 20), "shop=bakery|name=Twice")
    sketch.area([(10, 10), (30, 10), (30, 30)], "building=yes|name=Twice")
    sketch.write(path := tmp_path / "odd.osm")
    summary = add_map(home := Home.at(tmp_path), path)
    (cafe,) = Atlas(folder.current(home)).of_kind("café", summary.centre, 4)
    assert (summary.places, cafe.name) == (2, 'Bob\'s <b>"%s"</b>')


def test_the_commands_add_list_and_remove_a_map(tmp_path, extracts):
    def run(*words):
        return CliRunner().invoke(app, ["--home", str(tmp_path), *map(str, words)])

    (path := tmp_path / "town.osm.pbf").write_bytes(extracts[1])
    assert "Places: 26." in run("add", "map", path).output
    assert "town.osm.pbf, © OpenStreetMap contributors" in run("list", "map").output
    (folder.current(Home.at(tmp_path)) / folder.DATABASE).write_bytes(b"")
    assert "damaged" in str(run("list", "map").exception)
    assert "forgotten" in run("remove", "map").output
    assert "no map" in run("list", "map").output
