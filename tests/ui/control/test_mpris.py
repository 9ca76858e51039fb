"""The real playerctl, on a private session bus."""

import subprocess
import tempfile
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.ui.docs import examples
from tests.ui.running import Running, environment


@pytest.fixture(scope="module")
def bus():
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bus"))
        command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={folder}/b"]
        daemon = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(daemon.terminate)
        address = daemon.stdout.readline().strip()
        yield SimpleNamespace(environment={"DBUS_SESSION_BUS_ADDRESS": address}, daemon=daemon)


@pytest.fixture(scope="module")
def playerctl(bus):
    def run(*words):
        command = ["playerctl", "--player=commute", *words]
        done = subprocess.run(command, env=environment(bus), capture_output=True, text=True)
        return done.stdout.strip()

    return run


@pytest.fixture(scope="module")
def unit(new_home, audio, bus, playerctl):
    home = new_home("sound.prompts = false")
    with Running(home.root, "run", "--headless", devices=[audio, bus]) as running:
        running.wait_for(lambda: playerctl("status") == "Stopped")
        running.send("said", text="play the album abbey road")
        running.wait_for(lambda: playerctl("status") == "Playing" and running.view.playing)
        yield running


def test_pausing_and_playing(unit, playerctl):
    steps = [("pause", True), ("pause", True), ("play", False), ("play-pause", True)]
    for command, paused in [*steps, ("play-pause", False), ("stop", True)]:
        playerctl(command)
        unit.wait_for(lambda paused=paused: unit.view.playing.paused == paused)
        status = "Paused" if paused else "Playing"
        unit.wait_for(lambda status=status: playerctl("status") == status)


def test_skipping_is_signalled_to_a_follower(unit, bus, playerctl):
    playerctl("stop")
    unit.wait_for(lambda: unit.view.playing.paused and unit.view.playing.position_s < 1)
    command = ["playerctl", "--follow", "metadata", "--format", "{{artist}}: {{title}}, {{album}}"]
    with subprocess.Popen(command, env=environment(bus), stdout=subprocess.PIPE, text=True) as tail:
        try:
            assert tail.stdout.readline() == "The Beatles: Come Together, Abbey Road\n"
            playerctl("next")
            assert tail.stdout.readline() == "The Beatles: Something, Abbey Road\n"
            playerctl("stop")
            playerctl("previous")
            assert tail.stdout.readline() == "The Beatles: Come Together, Abbey Road\n"
        finally:
            tail.terminate()


def test_seeking(unit, playerctl):
    playerctl("pause")
    for argument, seconds in ("12", 12), ("5+", 17), ("10-", 7):
        playerctl("position", argument)
        expected = pytest.approx(seconds, abs=0.5)
        unit.wait_for(lambda expected=expected: float(playerctl("position")) == expected)


def test_volume_repeat_and_shuffle(unit, playerctl):
    for setting, value in ("volume", "0.300000"), ("loop", "Track"), ("shuffle", "On"):
        playerctl(setting, value)
        unit.wait_for(lambda setting=setting, value=value: playerctl(setting) == value)
    unit.wait_for(lambda: unit.view.playing.shuffle)
    assert (unit.view.volume, unit.view.playing.repeat) == (30, "one")


def test_the_examples_in_the_docs_work(unit, bus):
    script = examples("control.md", "sh")[0]
    assert b"The Beatles: " in subprocess.check_output(["sh", "-ec", script], env=environment(bus))


def test_the_unit_outlives_the_bus(unit, bus):
    bus.daemon.terminate()
    bus.daemon.wait()
    unit.send("commanded", intent="volume", slots={"level": 10})
    unit.wait_for(lambda: unit.view.volume == 10)
    assert "Traceback" not in unit.output
