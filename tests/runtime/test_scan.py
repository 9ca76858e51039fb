import shutil
import subprocess
import sys

from commute import Assistant
from commute.runtime import scan


def test_a_drive_with_no_music_is_not_missed(tmp_path):
    drive, home = tmp_path / "stick", tmp_path / "home"
    drive.mkdir()
    (drive / "holiday.jpg").write_bytes(b"")
    subprocess.run([sys.executable, "-m", scan.__name__, home, drive], check=True)
    shutil.rmtree(drive)
    assert Assistant(home).library.missing_drives() == []
