"""Each scorer against rank-bm25, or against its formula summed the slow way."""

import math
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rank_bm25 import BM25Okapi

from index.baselines import Lmir, TfIdf, WordStatistics
from index.bm25f import Bm25f
from index.build import Bm25fSettings, build
from index.document import Document
from index.emissions import Model, Weights
from index.grammar import Grammar, Step
from index.hmmir import Hmmir, Walks
from index.index import Index
from index.query import Query
from lm.confusions import Confusions
from lm.lattice import Lattice
from lm.phones import pronounce

SONGS = [
    ("stick season", "noah kahan"),
    ("rock the casbah", "clash"),
    ("stand by me", "ben king"),
    ("king of pain", "police"),
    ("new york new york", "sinatra"),
    ("hello", "adele"),
    ("rock lobster", "athens five"),
]
ALL = np.arange(len(SONGS))
CONFUSIONS = Confusions.load()
GRAMMAR = Grammar(
    {"song": [Step(cue="play"), Step(field="name"), Step("by", "artist", 0.5)]},
    {"play": {"play": 3, "put on": 1, "": 1}, "by": {"by": 9, "": 1}},
)
ENGLISH = {"the": 0.05, "by": 0.004, "me": 0.003, "play": 0.0004}
words = st.sampled_from(
    ["play", "by", "rock", "king", "new", "york", "hello", "no", "can", "clash"]
)
texts = st.lists(words, min_size=1, max_size=4).map(tuple)


def indexed(folder, songs, **options):
    documents = [
        Document(
            str(number),
            "song",
            song[0],
            dict(zip(("name", "artist"), zip(song), strict=False)),
            -2.0,
        )
        for number, song in enumerate(songs)
    ]
    build(folder, documents, lambda name: [tuple(name.split())], Bm25fSettings(**options))
    return Index(folder)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("index"), SONGS, weights={"artist": 0.5})


@pytest.fixture(scope="module")
def titles(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("titles"), [song[:1] for song in SONGS], weights={})


def typed(text, index):
    return Query.of(Lattice.of(tuple(text)), index)


def bags():
    return [Counter(" ".join(song).split()) for song in SONGS]


@given(texts)
def test_bm25f_on_one_field_is_rank_bm25(titles, text):
    oracle = BM25Okapi([title.split() for title, _ in SONGS], k1=1.2, b=0.75)
    scores = Bm25f(titles, CONFUSIONS, phone_weight=0).score(typed(text, titles), ALL)
    assert scores == pytest.approx(oracle.get_scores(text), abs=1e-4)


def test_bm25f_weighs_fields_before_it_saturates(index):
    def expected(field, song, weight):
        mean = np.mean([len(other[field].split()) for other in SONGS])
        frequency = weight / (0.25 + 0.75 * len(SONGS[song][field].split()) / mean)
        return math.log(5.5 / 2.5) * frequency * 2.2 / (frequency + 1.2)

    scores = Bm25f(index, CONFUSIONS, phone_weight=0).score(typed(["king"], index), ALL)
    assert scores[2:4] == pytest.approx([expected(1, 2, 0.5), expected(0, 3, 1)], rel=1e-4)


def test_bm25f_weighs_a_lattice_by_its_posteriors(index):
    scorer = Bm25f(index, CONFUSIONS, phone_weight=0)
    rock, king = (scorer.score(typed([word], index), ALL) for word in ("rock", "king"))
    mixed = scorer.score(Query.of(Lattice(({"rock": 0.7, "king": 0.3},)), index), ALL)
    assert mixed == pytest.approx(0.7 * rock + 0.3 * king, rel=1e-4)


def test_phones_recall_a_name_that_shares_no_word(index):
    assert Bm25f(index, CONFUSIONS).score(typed(["stix", "ease", "in"], index), ALL).argmax() == 0


def test_a_capped_term_keeps_its_best_documents(tmp_path):
    songs = [("rock and roll all night",), ("rock",), ("rock on",), *[("hello",)] * 6]
    index = indexed(tmp_path, songs, weights={}, max_postings=2)
    scores = Bm25f(index, CONFUSIONS, phone_weight=0).score(typed(["rock"], index), np.arange(3))
    assert scores[0] == 0 < scores[2] < scores[1]


@given(texts, st.booleans())
def test_lmir_is_the_smoothed_likelihood(index, text, one_field):
    everything = sum(bags(), Counter())

    def likelihood(bag):
        general = (everything[word] / everything.total() + 1e-9 for word in text)
        own = (bag[word] / bag.total() for word in text)
        return sum(math.log(0.8 * a + 0.2 * b) for a, b in zip(own, general, strict=True))

    by_field = [max(likelihood(Counter(field.split())) for field in song) for song in SONGS]
    expected = by_field if one_field else list(map(likelihood, bags()))
    scores = Lmir(WordStatistics(index), one_field).score(typed(text, index), ALL)
    assert scores == pytest.approx(expected)


@given(texts)
def test_tfidf_is_the_cosine(index, text):
    spread = Counter(word for bag in bags() for word in bag)

    def vector(bag):
        weights = np.array([bag[word] * math.log(len(SONGS) / n) for word, n in spread.items()])
        return weights / (np.linalg.norm(weights) or 1)

    expected = [vector(bag) @ vector(Counter(text)) for bag in bags()]
    assert TfIdf(WordStatistics(index)).score(typed(text, index), ALL) == pytest.approx(expected)


@cache
def edit_odds(said, heard, dropped=0):
    """The best alignment's log odds, by trying them all. At most two phones drop in a row."""
    ways = [] if said or heard else [0]
    if said and heard:
        ways.append(CONFUSIONS.substitution[said[0], heard[0]] + edit_odds(said[1:], heard[1:]))
    if said and dropped < 2:
        ways.append(CONFUSIONS.deletion[said[0]] + edit_odds(said[1:], heard, dropped + 1))
    if heard:
        ways.append(CONFUSIONS.insertion[heard[0]] + edit_odds(said, heard[1:]))
    return max(ways, default=-math.inf)


@cache
def sound(*words):
    return b"".join(pronounce(words))


def slow_hmmir(text, song, weights):
    """Equation 3: every way of cutting the words into filler, cues and fields, added up."""

    def chance(words):
        return CONFUSIONS.chance[list(sound(*words))].sum()

    def english(word):
        gain = max(math.log(ENGLISH.get(word, 1e-99)) - chance([word]), 0)
        return math.exp(chance([word]) + weights.frequency * gain)

    def by_sound(said, heard):
        likelihood = math.exp(edit_odds(sound(*said), sound(*heard)) + chance(heard))
        return likelihood / math.prod(map(english, heard))

    def filler(heard):
        return weights.filler_run * weights.filler_word ** len(heard) if heard else 1

    def left_off(words):
        return (
            math.exp(-weights.partial - weights.partial_phone * len(sound(*words))) if words else 1
        )

    def field(name, heard):
        name, document = name.split(), " ".join(song).split()
        runs = [(a, b) for a in range(len(name)) for b in range(a + 1, len(name) + 1)]
        phonetic = max(
            left_off(name[:a]) * left_off(name[b:]) * by_sound(name[a:b], heard) for a, b in runs
        )
        equation_4 = math.prod(
            weights.field * name.count(word) / len(name) / english(word)
            + weights.document * document.count(word) / len(document) / english(word)
            + weights.english
            for word in heard
        )
        return bool(heard) * (weights.phonetic * phonetic + weights.bag * equation_4)

    def cue(name, heard, after):
        if not heard:
            return GRAMMAR.probability(name, "") * (not after)
        phrases = filter(None, GRAMMAR.cues[name])
        return filler(after) * sum(
            GRAMMAR.probability(name, p) * by_sound(p.split(), heard) for p in phrases
        )

    def cuts(words, count):
        if count == 1:
            return [(words,)]
        return [
            (words[:n], *rest) for n in range(len(words) + 1) for rest in cuts(words[n:], count - 1)
        ]

    total = 0
    for before, play, after_play, name, after_name, by, after_by, artist, after in cuts(text, 9):
        start = (
            filler(before)
            * cue("play", play, after_play)
            * field(song[0], name)
            * filler(after_name)
        )
        skipped = not (by or after_by or artist or after)
        end = skipped + cue("by", by, after_by) * field(song[1], artist) * filler(after)
        total += start * 0.5 * end
    return math.log(total)


@settings(max_examples=12)
@given(texts, st.sampled_from([Weights(), Weights(bag=1, phonetic=0)]))
def test_hmmir_is_the_sum_over_hidden_fields(index, text, weights):
    scorer = Hmmir(Model(index, GRAMMAR, CONFUSIONS, ENGLISH, weights))
    expected = [slow_hmmir(text, song, weights) for song in SONGS]
    assert scorer.score(typed(text, index), ALL) == pytest.approx(expected, abs=0.15)


def test_hmmir_on_a_lattice_lies_between_its_best_path_and_the_sum_of_its_paths(index):
    scorer = Hmmir(Model(index, GRAMMAR, CONFUSIONS, ENGLISH, Weights()))
    slots = ({"play": 1.0}, {"rock": 0.6, "hello": 0.4}, {"by": 0.5, "": 0.5}, {"clash": 1.0})
    paths = [
        scorer.score(typed(filter(None, path), index), ALL)
        + sum(math.log(s[w]) for s, w in zip(slots, path, strict=True))
        for path in product(*slots)
    ]
    scores = scorer.score(Query.of(Lattice(slots), index), ALL)
    assert (scores > np.max(paths, axis=0) - 0.1).all()
    assert (scores < np.logaddexp.reduce(paths) + math.log(2) + 0.1).all()  # a gap has two sides


def test_the_likeliest_walk_crosses_word_joins_and_names_the_part_said(index):
    model = Model(index, GRAMMAR, CONFUSIONS, ENGLISH, Weights())
    walks = Walks(model, typed("um play season by no can".split(), index), ALL)  # noqa: SIM905
    assert walks.scores.argmax() == 0
    assert [
        (s.field or s.cue, " ".join(s.said), s.whole) for s in walks.segments(np.array([0]))[0]
    ] == [
        (None, "um", True),
        ("play", "play", True),
        ("name", "season", False),
        ("by", "by", True),
        ("artist", "noah kahan", True),
    ]
