"""On a real disk, in memory, that is full or read-only."""

import socket
import subprocess
import sys

import pytest
from websockets.sync.client import connect

from commute.apps.music import demo
from commute.store.database import Database
from tests.hardening.confinement import on_disk
from tests.ui.running import COMMUTE, Client, environment
from tests.virtual_audio import SPEAKER_RATE, VirtualAudio, wait_for

TOKEN = "t" * 16
CASBAH = ("Rock the Casbah", "The Clash")

states = pytest.mark.parametrize("state", ["full", "read-only"])


def last_of(sound):
    return sound[-SPEAKER_RATE // 2 :]


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "disk").mkdir()
    return tmp_path / "disk"


@states
def test_what_a_power_cut_left_in_the_log_is_read_and_each_write_is_refused(state, disk, home):
    (still_open := Database(home.database)).remember("last", "words")
    script = f"""
import pathlib, sys
from typer.testing import CliRunner
from commute.apps.calls.demo import CARDS
from commute.store.database import Database
from ui.cli import app
assert Database(pathlib.Path(sys.argv[1], "commute.db")).recall("last") == "words"
for command in (
    ["add", "music", {str(demo.SONGS)!r}], ["remove", "contacts", str(CARDS)],
    ["remove", "manual"], ["forget"], ["list", "music"],
):
    result = CliRunner().invoke(app, ["--home", sys.argv[1], *command])
    print(repr(result.exception or result.output))"""
    command = on_disk(state, disk, still_open.path.parent, sys.executable, "-c", script, disk)
    *refusals, listing = subprocess.check_output(command, text=True).splitlines()
    refusal = f"CommuteError('The disk is {state}, so nothing can be saved in {disk}.')"
    assert refusals == [refusal] * 4
    assert "Songs in the library" in listing


def test_a_disk_that_fills_during_an_add_is_named_and_loses_nothing(disk, tmp_path):
    (original := tmp_path / "small").mkdir()
    Database(original / "commute.db").remember("kept", True)
    table = tmp_path / "songs.csv"
    table.write_text("title\n" + "".join(f"Song {n} {'la ' * 100}\n" for n in range(8000)))
    script = """
import pathlib, subprocess, sys
from commute.store.database import Database
commute, home, table = sys.argv[1:]
assert subprocess.run([commute, "--home", home, "add", "music", table]).returncode == 1
assert Database(pathlib.Path(home, "commute.db")).recall("kept")"""
    command = (sys.executable, "-c", script, COMMUTE, disk, table)
    ran = subprocess.run(on_disk("roomy", disk, original, *command, megabytes=2), stderr=-1)
    assert ran.returncode == 0, ran.stderr
    assert b"disk is full" in ran.stderr and ran.stderr.count(b"\n") == 1


@states
def test_the_unit_says_so_and_plays_what_is_asked_for(state, disk, home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with home.settings.open("a") as settings:
        settings.write(f"sound.prompts = false\nmusic.drives = []\ncontrol.tcp_port = {port}\n")
        settings.write(f"control.token = '{TOKEN}'\n")
    command = on_disk(state, disk, home.root, COMMUTE, "--home", disk, "run", "--headless")
    with (
        VirtualAudio() as audio,
        subprocess.Popen(command, env=environment(audio), stderr=subprocess.PIPE) as unit,
    ):
        try:
            said = [line := unit.stderr.readline()]
            while b"Commute is running" not in line:
                said.append(line := unit.stderr.readline())
                assert line, said
            headers = {"Authorization": f"Bearer {TOKEN}"}
            with connect(f"ws://127.0.0.1:{port}", additional_headers=headers, proxy=None) as link:
                client = Client(link)
                client.send("said", text="play Rock the Casbah")
                client(subscribe=["view"])
                while not ((view := client.read()["view"])["playing"] and view["faults"]):
                    pass
            assert f"The disk is {state}, so nothing can be saved in {disk}." in view["faults"]
            with audio.recording() as played:
                wait_for(lambda: len(played()) > SPEAKER_RATE // 2)
                wait_for(lambda: demo.identify(last_of(played()), SPEAKER_RATE) == CASBAH)
        finally:
            unit.terminate()
