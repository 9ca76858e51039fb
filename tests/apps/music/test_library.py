import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest

from commute.apps.music.library import Habit, Library
from commute.model.errors import CommuteError
from commute.store.database import Database


def test_adding_a_table_again_updates_it(library):
    library.fill("A|X||||10", "B|X", "B|X")
    key = library.one("track", "A").key
    library.fill("C|X", "A|X||||20")
    assert library.queue("artist", "X") == ["A", "C"]
    assert (library.one("track", "A").key, library.one("track", "A").popularities) == (key, (20,))


def test_a_table_that_goes_bad_loses_nothing(library):
    library.fill("A|X")
    library.table.write_text("")
    assert library.add([library.table]).failed == [library.table]
    assert library.names("track") == ["A"]


def test_the_revision_follows_what_is_findable(library, tmp_path):
    empty = library.revision
    library.fill("A|X", "B|Y")
    revision = library.revision
    library.fill("B|Y", "A|X")
    library.record(library.one("track", "A").key, "played")
    library.add([shutil.copy(library.table, tmp_path / "copy.tsv")])
    assert empty != revision == library.revision
    other = Library(Database(tmp_path / "other.db"))
    other.add([library.table])
    assert list(other.items()) == list(library.items())
    assert other.revision != revision


def test_removing_keeps_the_history(library):
    library.fill("A|X")
    key = library.one("track", "A").key
    library.record(key, "played")
    assert library.remove(library.table) == 1
    assert list(library.items()) == library.tracks(key) == library.recent(4) == []
    with pytest.raises(CommuteError, match="Nothing in the library came from"):
        library.remove(library.table)
    library.add([library.table])
    assert [choice.key for choice in library.recent(4)] == [key]


def test_habits(library):
    library.fill("A|X", "B|X", "C|X")
    a, b, c = (library.one("track", name).key for name in "ABC")
    for key, outcome in [(a, "played"), (a, "chosen"), (b, "played"), (c, "cancelled")]:
        library.record(key, outcome)
    assert library.habits() == {a: Habit(1, 1, 0), b: Habit(1, 0, 0), c: Habit(0, 0, 1)}
    assert [choice.name for choice in library.recent(4)] == ["B", "A"]
    assert [choice.name for choice in library.frequent(1)] == ["A"]


def test_browsing_by_name(library):
    library.fill(*(f"Song|{name}" for name in ["The Cure", "Édith", "abba", "Blur", "Dido"]))
    pages = [[choice.name for choice in library.browse("artist", at, 3)] for at in (0, 3, 6)]
    assert pages == [["abba", "Blur", "The Cure"], ["Dido", "Édith"], []]
    assert library.count("artist") == 5


def test_an_add_cut_short_at_any_write_is_finished_by_the_next(library, monkeypatch):
    write_many = Database.write_many
    for last_write in count():
        library.fill("Old|X")
        library.table.write_text("title\tartist\nNewer\tY\n")
        writes = count()

        def failing(database, *arguments, writes=writes, last_write=last_write):
            if next(writes) == last_write:
                raise SystemExit
            write_many(database, *arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Database, "write_many", failing)
            try:
                library.add([library.table])
                break
            except SystemExit:
                pass
        library.add([library.table])
        assert sorted(item.name for item in library.items()) == ["Newer", "Y"]
    assert last_write > 5


def test_playing_goes_on_while_another_process_adds(library, tmp_path):
    library.fill("A|X")
    key = library.one("track", "A").key
    (tmp_path / "more.csv").write_text("title\n" + "\n".join(f"Song {n}" for n in range(12_000)))
    script = """
import pathlib
from commute.apps.music.library import Database, Library
Library(Database(pathlib.Path("library.db"))).add(["more.csv"])"""
    plays = 0
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as adding:
        while adding.poll() is None:
            assert library.tracks(key)[0].title == "A"
            library.record(key, "played")
            plays += 1
            with suppress(subprocess.TimeoutExpired):
                adding.wait(0.02)
    assert (adding.returncode, library.count("track")) == (0, 12_001)
    assert library.habits()[key].played == plays
