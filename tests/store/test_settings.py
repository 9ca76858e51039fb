import signal
import subprocess
import sys
from datetime import time

import pytest

from commute.model.errors import CommuteError
from commute.store.settings import Screen, Settings, save_setting


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_the_file_that_is_left_for_editing_holds_the_defaults_and_is_private(path):
    assert Settings.load(path) == Settings.load(path) == Settings()
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[speech]\nmodel = "huge"', "speech.model"),
        ("[sound]\nspeakr = 1", "sound.speakr: there is no such setting"),
        ('[wheel.keyboard]\nf1 = "honk"', "wheel.keyboard.f1"),
        ('[wheel.can]\nVoice = "talk"', "wheel.can.Voice: write it as Message.Signal=value"),
        ('[wheel.can]\n"A.B=1" = "talk"', "can.dbc"),
        ('[motion]\nsource = "can"', "motion.parked_when"),
        ('[control]\ntcp_port = 8765\ntoken = "secret"', "control.token"),
        ("version = 2", "version"),
        ("[screen\n", "line 1"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(path, text, named):
    path.write_text(text)
    with pytest.raises(CommuteError) as refusal:
        Settings.load(path)
    assert str(path) in str(refusal.value) and named in str(refusal.value)
    assert "secret" not in str(refusal.value)


def test_a_file_saved_by_notepad_is_read_and_its_paths_are_beside_it(path):
    path.write_bytes(b'\xef\xbb\xbf[can]\r\ndbc = "car.dbc"\r\n')
    assert Settings.load(path).can.dbc == path.parent / "car.dbc"


def test_saving_keeps_comments_and_refuses_a_bad_value(path):
    path.write_text("# mine\n")
    save_setting(path, ("wheel", "keyboard", "f1"), "talk")
    with pytest.raises(CommuteError, match=r"screen\.theme"):
        save_setting(path, ("screen", "theme"), "dusk")
    assert "# mine" in path.read_text()
    assert Settings.load(path).wheel.keyboard == Settings().wheel.keyboard | {"f1": "talk"}


def test_a_setting_is_kept_when_the_process_is_killed(path):
    program = f"""
import os, pathlib
from commute.store.settings import save_setting
save_setting(pathlib.Path({str(path)!r}), ("screen", "theme"), "night")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert Settings.load(path).screen.theme == "night"


def test_night_may_start_after_midnight():
    hours = [time(0), time(3), time(12), time(22)]
    assert [Screen().is_night(now) for now in hours] == [True, True, False, True]
    late = Screen(night_starts=time(1))
    assert [late.is_night(now) for now in hours] == [False, True, False, False]
