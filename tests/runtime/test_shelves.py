import random
import string

import pytest

from commute.apps.music.library import Library
from commute.apps.music.names import sort_form
from commute.model import effects, events
from commute.runtime import shelves
from commute.store.database import Database
from tests.dialog.driver import Driver

_chance = random.Random(0)
ARTISTS = sorted({"".join(_chance.choices(string.ascii_lowercase, k=7)) for _ in range(16_000)})


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelves")
    table = folder / "catalogue.csv"
    table.write_text("title,artist\n" + "".join(f"Song,{name}\n" for name in ARTISTS))
    library = Library(Database(folder / "library.db"))
    library.add([table])
    return library


def leads_to(row, name):
    if row.icon != "letters":
        return row.title == name
    first, _, last = row.title.lower().partition(" – ")
    return first <= sort_form(name) and sort_form(name)[: len(last or first)] <= (last or first)


@pytest.mark.parametrize("name", [ARTISTS[0], *_chance.sample(ARTISTS, 10), ARTISTS[-1]])
def test_any_of_16000_artists_is_a_few_taps_away_by_the_labels_alone(library, name):
    car = Driver().send(events.Touched("browse"), events.Touched("row:1"))
    for _ in range(9):
        for order in car.did(effects.Fetch):
            car.send(events.Listed(order.ticket, shelves.fetch(library, order)))
        (target,) = [row.target for row in car.view.rows if leads_to(row, name)] or ["page_down"]
        if car.send(events.Touched(target)).did(effects.Start):
            break
    assert [order.choice.name for order in car.did(effects.Start)] == [name]


def test_suggestions_are_from_the_history_and_made_up_with_examples(library):
    (played,) = library.browse("artist", 5, 1)
    library.record(played.key, "played")
    choices = shelves.fetch(library, effects.Fetch(0, "suggested", 0, None)).choices
    assert choices[0] == played and [choice.kind for choice in choices[1:]] == ["track"]
