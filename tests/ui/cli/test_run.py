import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from tests.ui.running import COMMUTE, Running, environment
from tests.virtual_screen import VirtualScreen


def refusal(home, *arguments, devices):
    command = [COMMUTE, "--home", home.root, *arguments]
    done = subprocess.run(
        command, env=environment(*devices), capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def listening_ports(pid):
    sockets = set()
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):  # it has been closed since
            sockets.add(str(link.readlink()))
    tables = [table for table in Path("/proc/net").glob("tcp*") if table.is_file()]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


def test_one_unit_to_a_home_through_a_power_cut_and_a_clean_stop(new_home, audio):
    home = new_home()
    no_bus = SimpleNamespace(environment={"DBUS_SESSION_BUS_ADDRESS": f"unix:path={home.root}/x"})
    with Running(home.root, "run", "--headless", devices=[audio]) as first:
        assert "already running" in refusal(home, "run", "--headless", devices=[audio])
        first.send("pressed", button="down")  # the refused one left the socket alone
        first.process.kill()
    assert home.socket.exists()

    with Running(home.root, "run", "--headless", devices=[audio, no_bus]) as second:
        assert listening_ports(second.process.pid) == []
        with second.client() as client:
            motion = client(send={"type": "motion_sensed", "moving": False})
            assert "motion.source" in motion["error"]
            second.process.terminate()
            assert second.process.wait() == 0
        assert "Traceback" not in second.output
    assert not home.socket.exists()


def test_with_no_display_it_names_the_way_out(new_home, audio):
    x_only = SimpleNamespace(environment={"SDL_VIDEODRIVER": "x11"})  # spare a real console
    assert "--headless" in refusal(new_home(), "run", devices=[audio, x_only])


def test_a_port_in_use_is_named_with_its_setting(new_home, audio):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        home = new_home(f"control = {{tcp_port = {taken.getsockname()[1]}, token = '{'t' * 16}'}}")
        assert "control.tcp_port" in refusal(home, "run", "--headless", devices=[audio])


def test_a_key_that_does_not_exist_is_named_with_its_file(new_home, audio):
    home = new_home("wheel.keyboard.space = 'talk'")
    with VirtualScreen() as screen:
        message = refusal(home, "run", devices=[audio, screen])
    assert f"{home.settings}: wheel.keyboard.space: there is no such key" in message
    assert "spacebar" in message
