"""`commute study run` as a lab uses it: two real windows, the real head unit, and keys."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from simulator.replay import Replay
from simulator.report.figures import SIMULATED
from simulator.report.page import write_report
from simulator.report.results import gather
from tests.simulator.studies import MANUAL, study_in
from tests.ui.running import COMMUTE, environment
from tests.virtual_audio import wait_for
from tests.virtual_screen import VirtualScreen
from ui.road.window import SIZE

# Its one song is the first row of the home page, so "select" plays it.
SONG = {"music": ["songs.csv"], "tasks": [{"play": "Hey Jude"}], "conditions": [MANUAL]}


@pytest.fixture(scope="module")
def screen():
    with VirtualScreen(SIZE) as virtual:
        yield virtual


@pytest.fixture
def folder(tmp_path, demo_home):
    tune = next(demo_home.root.glob("samples/*/000.flac"))
    (tmp_path / "songs.csv").write_text(f"title,path\nHey Jude,{tune}\n")
    return tmp_path


class Lab:
    def __init__(self, process, output, screen):
        self.process, self._output, self._screen = process, output, screen
        self._read = 0

    def expect(self, text):
        """Wait for the experimenter's terminal to say this, after what it was last seen to say."""

        def said():
            running = self.process.poll() is None
            printed = Path(self._output.name).read_text("utf-8", errors="replace")
            assert running or text in printed[self._read :], printed
            return printed.find(text, self._read) + 1

        self._read = wait_for(said, 300)

    def type(self, line):
        self.process.stdin.write(f"{line}\n")
        self.process.stdin.flush()

    def begin(self, step, holding=()):
        self.expect(f"step {step}")
        self._screen.xdotool("mousemove", 5, 5)  # only the road is under it
        for key in holding:
            self._screen.xdotool("keydown", key)
        self._screen.xdotool("key", "Return")
        self.expect("under way")


@contextmanager
def running(folder, screen, audio):
    command = [COMMUTE, "--home", folder / "home", "study", "run", folder, "p01"]
    with (
        tempfile.NamedTemporaryFile() as output,
        subprocess.Popen(
            command,
            env=environment(screen, audio),
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            text=True,
        ) as process,
    ):
        try:
            yield Lab(process, output, screen)
        finally:
            process.terminate()


def waiting(kind, number, of):
    return f"{number} of {of} ({kind}, manual): waiting"


def test_a_task_and_a_questionnaire_are_done_with_keys(folder, screen, audio):
    """With no driving, so that the trial waits for the task however slow the machine is."""
    pacing = {"pause_s": 0.5, "limit_s": 3600, "tasks_per_trial": 1}
    extras = {"detection": {}, "workload": True, "pacing": pacing}
    study = study_in(folder, driving={"task": "standing"}, **SONG, **extras)
    with running(folder, screen, audio) as lab:
        lab.begin(waiting("trial", 1, 2))
        lab.expect("Play Hey Jude")
        screen.xdotool("key", "e", "Return")
        lab.expect("completed")
        lab.expect("Saved")
        lab.begin(waiting("workload", 2, 2))
        screen.xdotool("key", "Right", "Up", *["Return"] * 6)
        lab.expect("finished every step")
        lab.type("q")
        assert lab.process.wait(60) == 0

    trial, workload = gather(study, None).steps
    assert (trial.measures["completion_rate"], workload.measures["tlx_mental"]) == (1, 60)
    assert trial.recording.of_type("response")
    assert Replay.of(study, "P01", 1).view(0)["page"] == "home"
    assert SIMULATED not in write_report(study).read_text(encoding="utf-8")
    assert not list(folder.glob("recordings/**/*.wav"))
    assert {path.stat().st_mode & 0o077 for path in folder.glob("recordings/**/*")} == {0}


def test_keys_drive_and_a_run_that_is_killed_goes_on_from_the_same_step(folder, screen, audio):
    driving = {"task": "following", "duration_s": 3600}
    brief = {"practice_s": 1, "pacing": {"pause_s": 0.5}}
    study = study_in(folder, driving=driving, **SONG, **brief)
    steps = study.steps("P01")
    with running(folder, screen, audio) as lab:
        lab.begin("1 of 3 (practice): waiting", holding=["w", "Right"])
        lab.begin(waiting("practice", 2, 3))
        screen.xdotool("keyup", "w", "keyup", "Right")
        lab.begin(waiting("trial", 3, 3))
        lab.expect("Play Hey Jude")
        wait_for(lambda: int(screen.pixels[10, 10, 2]) > int(screen.pixels[10, 10, 0]) + 80)  # sky
        lab.process.kill()
    with FileLock(folder / "units" / "P01" / "unit.lock", timeout=120):  # its unit has ended too
        kept = {path: path.read_bytes() for path in folder.glob("recordings/P01/*/*")}
    log = study.result("P01", steps[0]).log
    assert (log["steering_deg"].max(), log["lateral_m"][-1] > 0.2) == (32, True)
    assert log["speed_mps"][-1] > log["speed_mps"][0] + 1
    assert np.diff(log["time_s"]) == pytest.approx(1 / 30, abs=1e-3)
    [cut] = study.attempts("P01", steps[2])
    assert not cut.is_finished
    assert cut.log["time_s"][-1] >= cut.of_type("task_started")[0]["t"] - 0.05

    with running(folder, screen, audio) as lab:
        lab.begin(waiting("trial", 3, 3))
        lab.type("p")
        lab.expect("paused")
        lab.type("r 1")
        lab.begin("1 of 3 (practice): waiting")
        lab.expect(waiting("trial", 3, 3))
    assert {path: path.read_bytes() for path in kept} == kept
    finished = [[attempt.is_finished for attempt in study.attempts("P01", s)] for s in steps]
    assert finished == [[True, True], [True], [False, False]]


VIRTUAL_WHEEL = """
import ctypes, json
from simulator.protocol import Driving
from ui.road.window import RoadWindow
window = RoadWindow(Driving())
sdl = ctypes.CDLL(next(line.split()[-1] for line in open("/proc/self/maps") if "libSDL2-2" in line))
sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
wheel = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(2, 3, 6, 1)))
for number, _ in enumerate(window.frames()):
    if number == 2:
        sdl.SDL_JoystickSetVirtualAxis(wheel, 0, -20000)
        sdl.SDL_JoystickSetVirtualButton(wheel, 4, 1)
        sdl.SDL_JoystickSetVirtualHat(wheel, 0, 1)
    if number == 5:
        break
print(json.dumps([window.axes["0 axis 0"], sorted(window.held)]))
"""


def test_a_wheels_axes_and_buttons_reach_the_window(screen):
    printed = subprocess.check_output(
        [sys.executable, "-c", VIRTUAL_WHEEL], env=environment(screen)
    )
    assert json.loads(printed) == [-20000, ["0 button 4", "0 hat 0 up"]]
