"""Requests about what was touched, and requests that describe music without naming it."""

import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute import Assistant
from commute.apps.music.binding import Binder
from commute.apps.music.concepts import Concept, parse
from commute.model.context import Context
from commute.model.result import Choice
from commute.understand.request import Request
from lm.spoken import SpokenForms

CATALOGUE = """title,artist,album,year,number,genre
Second Wind,The Kestrels,High Country,1975,2,Folk
Daybreak,The Kestrels,High Country,1975,1,Folk
Dusk,The Kestrels,High Country,1975,3,Folk
Tin Roof,The Kestrels,Lowlands,1979,1,Folk
Marsh Light,The Kestrels,Lowlands,1979,2,Folk
This,Neon Parade,Voltage,1984,1,Pop
The Last Song,Neon Parade,Voltage,1984,2,Pop
"""
DUSK = Choice("", "track", "Dusk", "The Kestrels", probability=0.8)
PLAYING = Choice("", "track", "The Last Song", "Neon Parade", probability=0.15)
TOUCH = Context(salient=(DUSK, PLAYING))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    assistant = Assistant(home := tmp_path_factory.mktemp("small"))
    (home / "songs.csv").write_text(CATALOGUE)
    assistant.library.add([home / "songs.csv"])
    return assistant


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        ("play this", "track", "Dusk"),
        ("play this album", "album", "High Country"),
        ("more by them", "artist", "The Kestrels"),
        ("could I hear a few more songs by this band", "artist", "The Kestrels"),
        ("more like this", "genre", "1970s Folk"),
        ("the first song on the album that this is from", "track", "Daybreak"),
        ("play their latest album", "album", "Lowlands"),
        ("play track two of this album", "track", "Second Wind"),
        ("the kestrels album from 1979", "album", "Lowlands"),
        ("play the kestrels album from nineteen seventy five", "album", "High Country"),
        ("play neon parade's first album", "album", "Voltage"),
        ("play the last song on lowlands please", "track", "Marsh Light"),
        ("put on the album that tin roof is on", "album", "Lowlands"),
        ("play the last song by neon parade", "track", "The Last Song"),
    ],
)
def test_finds(small, text, kind, name):
    result = small.ask(text, TOUCH)
    assert (result.decision, result.choices[0].kind, result.choices[0].name) == ("act", kind, name)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("who sings this", "Dusk is by The Kestrels"),
        ("which album is it on", "Dusk is on High Country"),
        ("when did this come out", "Dusk is from 1975"),
    ],
)
def test_answers(small, text, answer):
    result = small.ask(text, TOUCH)
    assert (result.intent, result.decision, result.answer) == ("whats_playing", "act", answer)


def test_with_no_touch_this_is_what_is_playing(small):
    assert small.ask("more by them", Context(salient=(PLAYING,))).choices[0].name == "Neon Parade"


def test_an_unknown_title_is_not_taken_for_this(small):
    assert small.ask("play zorblat quux", TOUCH).decision == "reject"


def test_with_nothing_to_point_at_it_asks(small):
    result = small.ask("more by them")
    assert (result.decision, result.question) == ("choose", "Which artist?")


@pytest.mark.parametrize("text", ["play track nine of lowlands", "the kestrels album from 1999"])
def test_a_description_that_fits_nothing_is_not_acted_on(small, text):
    assert small.ask(text).decision != "act"


def test_each_stage_of_a_description_is_explained(small):
    scores = small.ask("the first song on this album", TOUCH).choices[0].scores
    assert scores.keys() >= {"text", "reference", "relation", "intent", "app"}


def test_the_graph_of_a_nested_description():
    graphs = parse(SpokenForms().words("Play the first song on the album that this is from"))
    assert Concept("track", place=0, of=Concept("album", of=Concept())) in graphs


class Doubtful:
    """A hearing in which the right words came a close second."""

    no_speech = 0.0
    hypotheses = (("who sinks this", -1.0), ("who sings this", -1.6))


def test_a_touch_primes_the_words_that_are_about_it(small):
    request = Request.heard(Doubtful(), TOUCH)
    assert small.interpreter.primed(request).text == "who sings this"


KINDS = st.sampled_from(["track", "album", "artist"])
STEPS = st.lists(st.tuples(KINDS, st.sampled_from([None, None, 0, -1])), min_size=1, max_size=3)


@given(st.lists(st.tuples(STEPS, st.floats(0.1, 1)), min_size=1, max_size=3), st.randoms())
def test_the_search_gives_what_an_exhaustive_one_does_and_the_best_first(small, parses, chance):
    grounds = [
        (item, chance.uniform(0.01, 0.3)) for item in chance.sample(list(small.library.items()), 3)
    ]
    binder, graphs, every = Binder(small.library, lambda *_: grounds), [], []
    for steps, weight in parses:
        graph, found = Concept(), [(item, weight * p) for item, p in grounds]
        for kind, place in steps:
            graph = Concept(kind, of=graph, place=place)
            found = [(other, p * q) for item, p in found for other, q in binder.step(item, graph)]
        graphs.append((graph, {"text": weight}))
        every += [(round(p, 9), item.key) for item, p in found]
    bindings = list(binder(graphs))
    assert sorted((round(b.probability, 9), b.item.key) for b in bindings) == sorted(every)
    assert [b.probability for b in bindings] == sorted(
        (b.probability for b in bindings), reverse=True
    )
    assert all(math.prod(b.stages.values()) == pytest.approx(b.probability) for b in bindings)


@pytest.mark.parametrize(
    ("text", "checks"),
    list(
        product(
            ["the first song on the album that this is from", "play dusk", "no, tin roof"], range(6)
        )
    ),
)
def test_cut_off_at_any_step_the_ranking_is_valid(small, monkeypatch, text, checks):
    context = TOUCH.after(small.ask("play daybreak"))
    asked = iter(range(10_000))
    monkeypatch.setattr(Request, "is_late", property(lambda _: next(asked) >= checks))
    probabilities = [meaning.probability for meaning in small.ask(text, context).meanings]
    assert probabilities and probabilities == sorted(probabilities, reverse=True)
    assert probabilities[-1] >= 0 and sum(probabilities) <= 1 + 1e-6
