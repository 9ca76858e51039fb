"""The whole unit but its screen: the real recogniser, and PyAudio on virtual devices."""

import shutil
import subprocess
import sys
import threading
import wave

import numpy as np
import pytest

from commute import Assistant
from commute.apps.music import demo
from commute.apps.music.demo.tunes import write_tune
from commute.apps.music.library import Library
from commute.devices import drives
from commute.devices.microphone import measure_level
from commute.devices.mixer import DUCK_DB
from commute.model import events
from commute.model.errors import CommuteError
from commute.model.events import Commanded, Pressed, Released, Said, Touched
from commute.runtime.unit import Unit
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import save_setting
from tests.cabin import road_noise, spoken
from tests.virtual_audio import SPEAKER_RATE, VirtualAudio, wait_for

CASBAH = ("Rock the Casbah", "The Clash")
HALF_SECOND = SPEAKER_RATE // 2


@pytest.fixture
def audio(monkeypatch):
    with VirtualAudio() as audio:
        for name, value in audio.environment.items():
            monkeypatch.setenv(name, value)
        yield audio


@pytest.fixture(scope="module")
def indexed(demo_home, tmp_path_factory):
    assistant = Assistant(tmp_path_factory.mktemp("indexed"))
    assistant.library.add(demo_home.root.glob("samples/*/songs.tsv"))
    assistant.refresh()
    return assistant.home


@pytest.fixture
def home(indexed, tmp_path):
    """With the sample library, and a history and settings of its own."""
    return Home.at(shutil.copytree(indexed.root, tmp_path / "home"))


@pytest.fixture
def unit(home, audio):
    with Unit(home) as unit:
        yield unit


def title(unit):
    return unit.view.playing and unit.view.playing.title


def play(unit, request, expected):
    wait_for(lambda: unit.view.ready, 600)
    unit.send(Said(request))
    wait_for(lambda: title(unit) == expected and unit.view.page == "playing")


def converse(unit, audio, sound):
    """Hold the button for the length of `sound`, and give what was understood."""
    wait_for(lambda: unit.view.ready, 600)
    seen = []
    unsubscribe = unit.subscribe_events(seen.append)
    unit.send(Pressed("talk"))
    wait_for(lambda: events.TimerFired("hold") in seen)
    wait_for(lambda: any(isinstance(event, events.LevelMeasured) for event in seen))
    audio.say(np.pad(sound, (0, 8000)))
    unit.send(Released("talk"))
    (understood,) = wait_for(lambda: [e for e in seen if isinstance(e, events.Understood)])
    unsubscribe()
    return understood.result


def test_a_spoken_request_is_heard_at_the_speaker_and_cancel_takes_it_back(unit, audio, home):
    play(unit, "play creep by radiohead", "Creep")
    with audio.recording() as played:
        converse(unit, audio, spoken("Play Rock the Casbah by The Clash"))
        wait_for(lambda: demo.identify(played()[-HALF_SECOND:], SPEAKER_RATE) == CASBAH)
    unit.send(Pressed("cancel"))
    wait_for(lambda: title(unit) == "Creep")
    assert unit.view.playing.position_s > 0
    library = Library(Database(home.database))
    wait_for(lambda: sorted(library.habits().values()) == [(1, 0, 0), (1, 0, 1)])


def test_noise_does_nothing_and_thank_you_can_still_be_asked_for(unit, audio):
    assert converse(unit, audio, road_noise(1.5, 0.05)).decision == "reject"
    assert not unit.view.playing
    assert converse(unit, audio, spoken("Play Thank You")).choices[0].name == "Thank You"


def test_a_question_is_answered_without_a_press_and_the_queue_is_replaced(unit, audio):
    play(unit, "play creep by radiohead", "Creep")
    unit.send(Said("play hallelujah"))
    wait_for(lambda: unit.view.page == "choices" and unit.view.listening)
    second = unit.view.rows[1]
    audio.say(np.pad(spoken("The second one"), 8000))
    wait_for(lambda: unit.view.page == "playing")
    assert title(unit).startswith(second.title) and unit.view.playing.artist in second.subtitle


def test_ducking_leaves_the_volume_alone_and_one_set_meanwhile_holds(home, audio, tmp_path):
    tone = tmp_path / "Testers" / "Tones" / "01 Steady Tone.wav"
    tone.parent.mkdir(parents=True)
    with wave.open(str(tone), "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(np.resize(np.int16([0, 0, 16384, 16384, 0, 0, -16384, -16384]), 4_000_000))
    Library(Database(home.database)).add([tmp_path / "Testers"])

    with Unit(home) as unit, audio.recording() as played:

        def latest_peak():
            """A median, since a busy machine leaves gaps in the sound."""
            stretches = np.resize(played()[-SPEAKER_RATE // 5 :], (20, SPEAKER_RATE // 100))
            return np.median(stretches.std(axis=1)) * 2**0.5

        def wait_for_volume(volume, decibels=0):
            peak = 0.5 * (volume / 100) ** 2 * 10 ** (decibels / 20)
            wait_for(lambda: latest_peak() == pytest.approx(peak, rel=0.05))

        unit.send(Commanded("volume", {"level": 30}))
        play(unit, "play steady tone", "Steady Tone")
        for _ in range(3):
            wait_for_volume(30)
            unit.send(Pressed("talk"))
            wait_for_volume(30, DUCK_DB)
            unit.send(Pressed("cancel"))
        wait_for_volume(30)
        unit.send(Pressed("talk"))
        wait_for_volume(30, DUCK_DB)
        unit.send(Said("Volume fifty"))
        wait_for_volume(50)


def test_devices_that_vanish_are_reported_and_picked_up_again(unit, audio, capfd):
    play(unit, "play rock the casbah", CASBAH[0])
    unit.send(Commanded("loop", {"mode": "one"}))
    audio.unplug()
    wait_for(lambda: set(unit.view.faults) == {"No microphone", "No speaker"})
    audio.plug_in()
    wait_for(lambda: not unit.view.faults)
    with audio.recording() as played:
        wait_for(lambda: len(played()) > HALF_SECOND)
        wait_for(lambda: demo.identify(played()[-HALF_SECOND:], SPEAKER_RATE) == CASBAH)
    converse(unit, audio, spoken("Play Creep by Radiohead"))
    wait_for(lambda: title(unit) == "Creep")
    assert "ALSA" not in capfd.readouterr().err


def test_with_no_devices_the_demos_sample_goes_through_the_recogniser(home, audio):
    audio.unplug()
    with Unit(home, demo=True) as unit:
        assert unit.view.rows[0].title == "Play Rock the Casbah by The Clash"
        unit.send(Touched("row:1"))
        wait_for(lambda: title(unit) == CASBAH[0] and unit.view.playing.position_s > 0, 300)
        assert set(unit.view.faults) == {"No microphone", "No speaker"}


def test_the_queue_position_and_volume_come_back_after_a_kill(home, audio):
    program = """
import sys, time
from commute.model.events import *
from commute.runtime.unit import Home, Unit
from tests.virtual_audio import wait_for
with Unit(Home.at(sys.argv[1])) as unit:
    unit.send(Said("play the album abbey road"))
    wait_for(lambda: unit.view.playing)
    for event in Commanded("next"), Commanded("pause"), Sought(3.5), Pressed("volume_up"):
        unit.send(event)
    wait_for(lambda: unit.view.volume == 55)
    print(wait_for(lambda: unit.view.playing.position_s == 3.5 and unit.view.playing), flush=True)
    time.sleep(600)
"""
    database = Database(home.database)
    with subprocess.Popen(
        [sys.executable, "-c", program, home.root], stdout=subprocess.PIPE
    ) as run:
        try:
            before = run.stdout.readline().decode().strip()
            wait_for(
                lambda: database.recall("volume") and "3.5" in str(database.recall("position"))
            )
        finally:
            run.kill()
    with Unit(home) as unit:
        assert (str(wait_for(lambda: unit.view.playing)), unit.view.volume) == (before, 55)
        unit.send(Commanded("previous"))
        wait_for(lambda: str(unit.view.playing) != before)
        assert unit.view.playing.album == "Abbey Road"


def test_a_drive_is_added_when_mounted_and_missed_when_gone(home, audio, tmp_path, monkeypatch):
    drive = tmp_path / "media" / "stick"
    song = drive / "Glass Otters" / "Tides" / "01 Paper Lighthouse.flac"
    song.parent.mkdir(parents=True)
    write_tune(song, 440)
    save_setting(home.settings, ("music", "drives"), [str(drive.parent)])
    monkeypatch.setattr(drives, "MOUNT_TABLE", tmp_path / "mounts")
    drives.MOUNT_TABLE.write_text("")
    with Unit(home) as unit:
        seen = []
        unit.subscribe_events(seen.append)
        play(unit, "play creep by radiohead", "Creep")
        drives.MOUNT_TABLE.write_text(f"/dev/sdb1 {drive} vfat ro 0 0\n")
        wait_for(lambda: events.LibraryChanged() in seen, 300)
        assert unit.ask("play paper lighthouse").choices[0].artist == "Glass Otters"

        shutil.rmtree(drive)
        wait_for(lambda: unit.view.faults == (f"The music drive {drive} is not connected",))
        unit.send(Said("play paper lighthouse"))
        wait_for(lambda: unit.view.notice == "Paper Lighthouse is on a drive that is not connected")
        assert title(unit) == "Creep"


def test_a_catalogue_added_from_outside_is_found_and_says_that_it_has_no_files(
    unit, home, tmp_path
):
    seen = []
    unit.subscribe_events(seen.append)
    play(unit, "play creep by radiohead", "Creep")
    (tmp_path / "more.csv").write_text("title,artist\nPaper Lighthouse,Glass Otters\n")
    Library(Database(home.database)).add([tmp_path / "more.csv"])
    wait_for(lambda: events.LibraryChanged() in seen, 300)
    unit.send(Said("play paper lighthouse"))
    wait_for(
        lambda: unit.view.notice == "Paper Lighthouse is in the catalogue, but has no audio file"
    )
    assert title(unit) == "Creep"


def test_the_microphones_level_can_be_read_alone(audio):
    speaking = threading.Thread(target=audio.say, args=(road_noise(3, 0.1),))
    speaking.start()
    assert any(level > 0.5 for level in measure_level("", 3))
    speaking.join()
    with pytest.raises(CommuteError, match='No microphone named "trumpet"'):
        next(measure_level("trumpet", 1))
