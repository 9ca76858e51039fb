import asyncio
import json
import os
import random
import subprocess
import sys
from contextlib import closing

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from commute import Assistant
from commute.apps.calls.demo import CARDS
from commute.apps.music.demo import SONGS
from commute.devices.player import Playback
from commute.devices.playlist import Playable, Playlist
from commute.model.errors import CommuteError
from commute.model.map import SavePlace
from commute.model.phone import SendMessage
from commute.runtime.memory import Memory
from commute.runtime.outbox import Outbox
from commute.store.caches import shared_cache
from commute.store.database import Database
from commute.understand.exchanges import Exchanges, Turn
from tests.hardening.confinement import offline


def holding(home, *texts):
    """The files with any of these in their bytes, in any letter case."""
    contents = {path: path.read_bytes().lower() for path in home.root.rglob("*") if path.is_file()}
    wanted = [text.lower().encode() for text in texts]
    return [path.name for path, data in contents.items() if any(w in data for w in wanted)]


def send(database, texts, refused=()):
    async def transmit(number, text):
        if text in refused:
            raise CommuteError("No signal")

    outbox = Outbox(database, transmit, lambda report: None)
    for number, text in enumerate(texts):
        asyncio.run(outbox.send(SendMessage(number, "+12025550177", "Quintavius", text)))


@pytest.fixture
def assistant(home):
    """Keeps the database open, as a unit does, so that SQLite does not tidy its log away."""
    return Assistant(home.root)


def test_forget_leaves_no_byte_of_history_and_all_that_was_added(home, assistant, commute):
    database = assistant.database
    stored = set(database.rows("SELECT * FROM state"))
    assistant.library.record("track:guilty-pleasure", "played")
    assistant.contacts.record_call("+12025550188", "dialled")
    send(database, ["I lost the zqxjv"], refused=["I lost the zqxjv"])
    queue = Playlist().of((Playable("key", "Embarrassing Song", "", "", "/a", 1, 0),), False)
    Memory(database).keep_playback(Playback(queue), exactly=True)
    exchanges = Exchanges(None, database)
    exchanges.judge(Turn(text="play something", decision="act", at=0))
    exchanges.record("succeeded")
    assistant.places.carry_out(SavePlace("home", "Home", (51.123456, -3.0)))
    (home.root / "commute.db.damaged-1").write_text("an old zqxjv")
    history = "guilty-pleasure", "5550188", "zqxjv", "Quintavius", "Embarrassing Song"
    assert all(holding(home, text) for text in history)

    assert "damaged-1" in commute("forget")
    assert holding(home, *history) == [] and holding(home, "51.123456")
    commute("forget", "--places")
    assert holding(home, "51.123456") == []
    assert set(database.rows("SELECT * FROM state")) == stored
    assert assistant.is_indexed and assistant.ask("call Mum").choices[0].name == "Mum"


def test_a_sent_message_leaves_the_files_at_once(home, assistant):
    chance = random.Random(0)
    kept = ["unsent " * chance.randrange(1, 200) for _ in range(10)]
    sent = ["zqxjv " * chance.randrange(1, 300) for _ in range(10)]
    send(assistant.database, chance.sample(kept + sent, 20), refused=kept)
    assert holding(home, "zqxjv") == [] and holding(home, "unsent unsent")


def test_what_a_reader_kept_in_the_log_leaves_at_the_next_write(home, assistant):
    with closing(Database(home.database).rows("SELECT * FROM music_items")) as rows:
        next(rows)
        send(assistant.database, ["zqxjv"])
    assistant.database.remember("volume", 1)
    assert holding(home, "zqxjv") == []


def test_a_removed_contact_leaves_the_database_and_the_caches(home, assistant, commute, tmp_path):
    card = tmp_path / "one.vcf"
    card.write_text("BEGIN:VCARD\nVERSION:3.0\nFN:Zebedee Quill\nTEL:+12025550188\nEND:VCARD\n")
    commute("add", "contacts", card)
    assistant.contacts.record_call("+12025550188", "dialled")
    assert len(holding(home, "Zebedee")) > 1
    commute("remove", "contacts", card)
    assert holding(home, "Zebedee", "5550188") == []


def test_each_kind_of_content_is_listed_and_removed(home, commute):
    songs = commute("list", "music").splitlines()[0]
    for kind, listed, source, trace in (
        ("contacts", "Anna Lee", [CARDS], "555-0140"),
        ("manual", "pipit.pdf", [], "%PDF"),
        ("map", "millbrook", [], "Quarry Road"),
        ("music", SONGS.name, [songs], "Rock the Casbah"),
    ):
        assert listed in commute("list", kind) and holding(home, trace)
        commute("remove", kind, *source)
        assert listed not in commute("list", kind) and holding(home, trace) == []


def test_only_the_owner_can_read_a_home_that_others_could(home):
    home.spoken_forms.touch()
    for path in home.root, home.spoken_forms, home.settings, home.database, home.cache:
        path.chmod(0o755)
    assistant = Assistant(home.root)
    assistant.database.remember("volume", 1)
    everything = [home.root, *home.root.rglob("*")]
    assert [path for path in everything if path.stat().st_mode & 0o077] == []


def test_a_folder_with_other_uses_keeps_its_mode_and_commutes_files_are_private(tmp_path):
    (tmp_path / "notes.txt").touch(0o644)
    tmp_path.chmod(0o755)
    Assistant(tmp_path).library.add([SONGS])
    readable = [path for path in (tmp_path, *tmp_path.rglob("*")) if path.stat().st_mode & 0o077]
    assert readable == [tmp_path, tmp_path / "notes.txt"]


def test_one_spoken_request_downloads_all_that_is_ever_needed(home, tmp_path):
    """The hub client's own cache stands in for the hub, and is out of its reach the second time."""
    Assistant(home.root).prepare()
    (cache := tmp_path / "cache" / "commute").mkdir(parents=True)
    for slow in "whisper", "intents", "goals", "replies":
        (cache / slow).symlink_to(shared_cache() / slow)
    variables = os.environ | {"XDG_CACHE_HOME": str(cache.parent), "COMMUTE_HOME": str(home.root)}
    del variables["ORT_DISABLE_TELEMETRY"]
    first = "import commute, numpy; commute.Assistant().ask(numpy.zeros(1600, 'float32'))"
    later = """
import commute, json
from tests.cabin import spoken
assistant = commute.Assistant()
requests = (
    spoken("Play Rock the Casbah by The Clash"), "call Mum", "text Mum I'm running late",
    "what oil does it take", "find a petrol station",
)
print(json.dumps([assistant.ask(request).choices[0].kind for request in requests]))"""
    for script, hub in (first, HF_HUB_CACHE), (later, str(tmp_path / "no hub")):
        command = offline(sys.executable, "-c", script)
        printed = subprocess.check_output(command, env=variables | {"HF_HUB_CACHE": hub})
    assert json.loads(printed) == ["track", "contact", "message", "passage", "place"]
    assert not (cache.parent / "Microsoft").exists()  # ONNX Runtime's reports would wait there
