import itertools
import json
import os
import socket
import struct
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import can
import pytest
from can.interfaces import virtual
from evdev import ecodes

from commute.devices import can_bus, drives
from commute.devices.gpsd import Gpsd
from commute.devices.wheel import configured_controls, learn_button, wheel_faults
from commute.model.errors import CommuteError
from commute.model.events import FaultChanged, MotionSensed, Pressed, Released
from commute.runtime.supervisor import supervise
from commute.store.settings import Settings
from tests.virtual_audio import wait_for

DBC = """VERSION ""
BU_: Car
BO_ 256 Wheel: 2 Car
 SG_ Voice : 0|1@1+ (1,0) [0|1] "" Car
 SG_ Rocker : 1|2@1+ (1,0) [0|3] "" Car
 SG_ Counter : 8|8@1+ (1,0) [0|255] "" Car
BO_ 512 Gearbox: 1 Car
 SG_ Gear : 0|8@1+ (1,0) [0|3] "" Car
VAL_ 256 Rocker 0 "Off" 1 "Up" 2 "Down" ;
VAL_ 512 Gear 0 "Park" 3 "Drive" ;
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "car.dbc").write_text(DBC)
    return tmp_path / "settings.toml"


def control(path, text):
    path.write_text(text)
    (found,) = configured_controls(Settings.load(path), path).values()
    return found


@contextmanager
def supervised(device):
    seen, stop = [], threading.Event()
    arguments = ("part", device.events, seen.append, seen.append, stop)
    thread = threading.Thread(target=supervise, args=arguments)
    thread.start()
    try:
        yield seen
    finally:
        stop.set()
        thread.join()


def input_event(kind, code, value):
    return struct.pack("llHHi", 0, 0, kind, code, value)


def test_a_game_wheel_that_is_pulled_out_and_put_back(path):
    pipe = path.parent / "event0"
    wheel = control(path, f'[wheel.evdev."{pipe}"]\nbtn_joystick = "talk"\n"ABS_HAT0Y-" = "up"')
    gone = FaultChanged("part", f"The wheel {pipe} is not connected")
    with supervised(wheel) as seen:
        wait_for(lambda: seen == [gone])
        os.mkfifo(pipe)
        with pipe.open("wb", buffering=0) as device:
            for value in (-1, 0, 1, 0):
                device.write(input_event(ecodes.EV_ABS, ecodes.ABS_HAT0Y, value))
            for value in (1, 2, 2):  # held, and repeating
                device.write(input_event(ecodes.EV_KEY, ecodes.BTN_TRIGGER, value))
            pipe.unlink()
        wait_for(lambda: seen.count(gone) == 2)
    presses = [Pressed("up"), Released("up"), Pressed("talk"), Released("talk")]
    assert seen == [gone, FaultChanged("part", ""), *presses, gone]
    assert wheel_faults(path) == [gone.fault]


def test_a_button_is_learned_from_an_input_device(path):
    pipe = path.parent / "event0"
    os.mkfifo(pipe)
    path.write_text(f'# my wheel\n[wheel.evdev."{pipe}"]\n')
    with ThreadPoolExecutor() as pool:
        learned = pool.submit(learn_button, path, "select", 60)
        pipe.write_bytes(input_event(ecodes.EV_KEY, ecodes.KEY_OK, 1))
    assert learned.result() == f"KEY_OK on {pipe}"
    assert Settings.load(path).wheel.evdev == {str(pipe): {"KEY_OK": "select"}}
    assert path.read_text().startswith("# my wheel")


@pytest.fixture
def car():
    """The settings of a virtual bus, and a function that sends a frame on it."""
    channel = uuid.uuid4().hex
    with can.Bus(channel, "virtual") as bus:
        yield (
            f'[can]\ninterface = "virtual"\nchannel = "{channel}"\ndbc = "car.dbc"\n',
            lambda number, *data: bus.send(
                can.Message(arbitration_id=number, data=data, is_extended_id=False)
            ),
        )


def test_buttons_and_the_gear_come_over_can(path, car):
    bus, send = car
    wheel = '[wheel.can]\n"Wheel.Voice=1" = "talk"\n"Wheel.Rocker=up" = "up"\n'
    motion = '[motion]\nsource = "can"\nparked_when = ["Gearbox.Gear=Park"]\n'
    with supervised(control(path, bus + wheel + motion)) as seen:
        wait_for(lambda: send(512, 0) or MotionSensed(False, "can") in seen)
        for frame in [
            (256, 1, 0),
            (256, 1, 1),
            (256,),
            (768, 1),
            (256, 2, 2),
            (256, 4, 3),
            (512, 3),
        ]:
            send(*frame)
        wait_for(lambda: MotionSensed(True, "can") in seen)
    buttons = [event for event in seen if not isinstance(event, MotionSensed)]
    assert buttons == [Pressed("talk"), Released("talk"), Pressed("up"), Released("up")]


def test_a_button_is_learned_from_can_beside_a_counter(path, car, monkeypatch):
    ticks = itertools.count(step=0.02)  # so time passes as frames are read, however slowly
    monkeypatch.setattr(can_bus, "time", SimpleNamespace(monotonic=ticks.__next__))
    bus, send = car
    path.write_text(bus)
    with ThreadPoolExecutor() as pool:
        learned = pool.submit(learn_button, path, "down", 60)
        wait_for(lambda: len(virtual.channels[Settings.load(path).can.channel]) == 2)
        for count, rocker in enumerate([0] * 60 + [2] * 5 + [0] * 5):
            send(256, rocker << 1, count % 2)
    assert learned.result() == "Wheel.Rocker=2 on the CAN bus"
    assert Settings.load(path).wheel.can == {"Wheel.Rocker=2": "down"}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[wheel.evdev.Box]\nBTN_HONK = "talk"', "wheel.evdev.Box: BTN_HONK"),
        ('can.dbc = "car.dbc"\n[wheel.can]\n"Wheel.Horn=1" = "talk"', "wheel.can: .* Wheel.Horn"),
        ('can.dbc = "car.dbc"\n[wheel.can]\n"Wheel.Rocker=Left" = "talk"', "no value Left"),
        ('can.dbc = "van.dbc"\n[wheel.can]\n"Wheel.Voice=1" = "talk"', "can.dbc: cannot read"),
        ('can.dbc = "settings.toml"\n[wheel.can]\n"A.B=1" = "talk"', "can.dbc: cannot read"),
    ],
)
def test_a_bad_mapping_is_named_with_its_file_and_key(path, text, named):
    with pytest.raises(CommuteError, match=f"settings.toml: .*{named}"):
        control(path, text)


@pytest.mark.parametrize(("parked_after_s", "at_rest"), [(60, True), (1e-9, False)])
def test_gpsd_counts_as_parked_only_after_a_while_at_rest(parked_after_s, at_rest):
    reports = [
        {"class": "VERSION"},
        {"class": "TPV", "mode": 3, "speed": 13.4},
        {"class": "TPV", "mode": 1, "speed": 0},
        {"class": "TPV", "mode": 3, "speed": 0.1},
    ]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        supervised(Gpsd(*server.getsockname(), parked_after_s)) as seen,
    ):
        with server.accept()[0] as link:
            assert link.recv(100).startswith(b"?WATCH=")
            link.sendall(b"noise\n" + "".join(json.dumps(r) + "\r\n" for r in reports).encode())
        wait_for(lambda: len(seen) >= 3)
    assert seen[:2] == [MotionSensed(True, "gpsd"), MotionSensed(at_rest, "gpsd")]
    assert "gpsd is not answering" in seen[2].fault


def test_only_drives_under_the_named_folders_count(tmp_path, monkeypatch):
    monkeypatch.setattr(drives, "MOUNT_TABLE", tmp_path / "mounts")
    drives.MOUNT_TABLE.write_text(
        "/dev/sda1 / ext4 rw 0 0\n"
        "tmpfs /media tmpfs rw 0 0\n"
        "/dev/sdb1 /media/pi/MY\\040MUSIC vfat ro 0 0\n"
        "/dev/sdc1 /media2 vfat ro 0 0\n"
    )
    found = drives.mounted_under(Settings().music.drives)
    assert list(map(str, found)) == ["/media/pi/MY MUSIC"]
