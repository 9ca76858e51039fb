"""Whatever a file holds, its reader gives something usable or a reason."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commute.apps.messages.templates import read_templates
from commute.apps.music.library import Library
from commute.apps.music.readers.catalogue import read_catalogue
from commute.apps.music.readers.m3u import read_playlist
from commute.devices.phone import bmessage
from commute.devices.phone.numbers import diallable
from commute.model.errors import CommuteError
from commute.model.result import Result
from commute.runtime.requests import answer
from commute.store.database import Database
from commute.store.settings import TEMPLATE, Settings
from lm.spoken import SpokenForms
from tests.sounds import write_tone

ODD = (
    "\n", "\r\n", "\r", "\t", ",", ";", '"', "'", " ", "\0", "\ufeff", "\x85", "/", "\\", "..", "~",
    "~nobody-at-all", "=", "#", "(", ")", "[", "]", "{", "}", " - ", "é", "²", "٣", "🚗", "-1", "0",
    "1e308", "nan", "99999", "1,193", "3:35", "9" * 5000, "x" * 300,
)  # fmt: skip


def jumble(*pieces, most=20):
    piece = st.sampled_from(pieces or ODD) | st.sampled_from(ODD) | st.text(max_size=3)
    return st.lists(piece, max_size=most).map("".join)


def saved(texts):
    encodings = st.sampled_from(["utf-8", "utf-16", "cp1252"])
    return st.builds(str.encode, texts, encodings, st.just("replace"))


@st.composite
def spoilt(draw, original, insertions):
    start = draw(st.integers(0, len(original)))
    return original[:start] + draw(insertions) + original[start + draw(st.integers(0, 8)) :]


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def write(name, content):
        (folder / name).write_bytes(content)
        return folder / name

    return write


HEADER = "title\tartist\talbum\tgenre\tyear\tplays\tdisc\tpath\tduration\tplaylist\n"
cells = jumble("feat. ", "(Live)", " & ", "Remix", "1999", most=3).map(
    lambda c: c.replace("\t", "")
)
tables = st.lists(st.lists(cells, min_size=10, max_size=10).map("\t".join), max_size=3)
playlists = jumble("#EXTM3U", "#PLAYLIST:", "file://", "http://", "%00", "%ff", "C:", "a.mp3", "\n")


@given(saved(tables.map(lambda rows: HEADER + "\n".join(rows)) | jumble("title", "artist", "\n")))
def test_a_catalogue(write, content):
    try:
        contents = read_catalogue(write("table.csv", content))
    except ValueError as error:
        assert str(error).startswith(("it ", "line "))
        return
    for recording in contents.recordings:
        assert recording.title and 0 <= (recording.popularity or 0) <= 100
        assert math.isfinite(recording.duration_s)


@given(saved(playlists))
def test_a_playlist(write, content):
    with suppress(ValueError):
        [playlist] = read_playlist(write("list.m3u", content)).playlists
        assert playlist.name and all(entry.startswith("/") for entry in playlist.entries)


@pytest.fixture(scope="module")
def tones(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tones")
    names = "a.mp3", "a.flac", "a.m4a", "a.wav", "a.ogg", "a.wma"
    tags = {"title": "Title", "artist": "Artist", "track": "1/2", "date": "1999"}
    return {name: write_tone(folder / name, 0.01, **tags).read_bytes()[:2000] for name in names}


@given(rows=tables, playlist=saved(playlists), data=st.data())
def test_no_file_stops_a_scan(write, tones, rows, playlist, data):
    name = data.draw(st.sampled_from(sorted(tones)))
    paths = [
        write(name, data.draw(spoilt(tones[name], st.binary(max_size=8)))),
        write("table.tsv", (HEADER + "\n".join(rows)).encode()),
        write("list.m3u", playlist),
    ]
    library = Library(Database(paths[0].with_name("library.db")))
    report = library.add(paths)
    assert set(report.failed) <= {path for path, _ in report.problems}
    assert all(item.name for item in library.items())


@given(saved(jumble("Sade", " = ", "shah day", "\n")), jumble("Sade", most=4))
def test_spoken_forms(write, content, name):
    try:
        forms = SpokenForms(path := write("forms.txt", content))
    except ValueError as error:
        assert str(path) in str(error)
    else:
        assert all(forms.readings(name))


@given(saved(jumble("{time}", "{place}", "{", "}", "See you at ", "\n")))
def test_reply_templates(write, content):
    with suppress(CommuteError):
        assert all(template.strip() for template in read_templates(write("replies.txt", content)))


@settings(max_examples=150)
@given(saved(spoilt(TEMPLATE, jumble(most=2))))
def test_settings(write, content):
    try:
        assert Settings.load(path := write("settings.toml", content)).version == 1
    except CommuteError as error:
        assert str(path) in str(error)


@given(spoilt(bmessage.write("+12025550143", "Hello"), saved(jumble("BEGIN:MSG", "TYPE:MMS"))))
def test_a_message_from_the_phone(content):
    with suppress(CommuteError):
        assert len(bmessage.read(content).text) <= bmessage.MAX_CHARACTERS


@given(jumble("+1", "555", ";ext=", "*", "tel:", most=5))
def test_a_phone_number(written):
    with suppress(CommuteError):
        assert set(diallable(written)) <= set("+*#0123456789")


KEYS = [
    "text",
    "audio",
    "audio_base64",
    "touch",
    "reply_to",
    "strokes",
    "position",
    "time",
    "moving",
    "before",
]
values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | jumble(most=2),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["kind", "name", "from", "text"]), inner)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(KEYS), values, max_size=2))
def test_a_request(tmp_path_factory, keys):
    nothing, folder = Result("", "none", "reject"), tmp_path_factory.getbasetemp()
    with suppress(CommuteError):
        assert answer(lambda *_: nothing, {"text": "pause"} | keys, folder) == nothing
