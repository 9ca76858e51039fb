import os
import subprocess

import numpy as np
from evdev import ecodes

from commute.store.settings import Settings
from tests.devices.test_controls import input_event
from tests.ui.running import COMMUTE, environment
from tests.virtual_audio import MICROPHONE_RATE


def doctor(home, audio):
    command = [COMMUTE, "--home", home, "doctor"]
    done = subprocess.run(command, env=environment(audio), capture_output=True, text=True)
    return done.returncode, done.stdout


def test_a_sound_car_passes(new_home, audio):
    home, hum = new_home(), 0.1 * np.sin(np.arange(300 * MICROPHONE_RATE) * 0.2)
    with audio.saying(hum), audio.recording() as played:
        status, report = doctor(home.root, audio)
        assert np.abs(played()).max() > 0.01
    assert status == 0, report
    assert "Microphone: its level reached 7" in report  # -23 dB, on a meter from -60 to -10


def test_each_fault_comes_with_its_mend(tmp_path, audio):
    (tmp_path / "settings.toml").write_text(
        f"""
        speech.models = "{tmp_path}"
        sound.speaker = "no such speaker"
        wheel.evdev."{tmp_path}/wheel".BTN_TRIGGER = "talk"
        """
    )
    status, report = doctor(tmp_path, audio)
    assert status == 1
    for advice in "sound.microphone", "sound.speaker", "group input", "add music", "speech.models":
        assert advice in report
    assert report.count("FAIL") == 5


def test_learning_a_button(tmp_path):
    os.mkfifo(wheel := tmp_path / "event0")
    (tmp_path / "settings.toml").write_text(f'[wheel.evdev."{wheel}"]')
    command = [COMMUTE, "--home", tmp_path, "doctor", "--learn", "talk"]
    with wheel.open("r+b", buffering=0) as device:  # which holds the press until it is read
        device.write(input_event(ecodes.EV_KEY, ecodes.KEY_OK, 1))
        assert f"KEY_OK on {wheel} is now talk" in subprocess.check_output(command, text=True)
    assert Settings.load(tmp_path / "settings.toml").wheel.evdev[str(wheel)] == {"KEY_OK": "talk"}
