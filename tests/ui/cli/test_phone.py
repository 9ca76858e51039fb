"""`commute phone`, and the phone's part of `commute doctor`."""

import signal
import subprocess
from contextlib import contextmanager

import pytest

from commute.apps.calls.contacts import Contacts
from commute.devices.phone.paired import Paired
from commute.model.errors import CommuteError
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from tests.runtime.test_outbox import ORDER, Rig
from tests.runtime.test_telephone import VCARDS
from tests.ui.running import COMMUTE, environment
from tests.virtual_audio import wait_for
from tests.virtual_phone import ADDRESS, OTHER_ADDRESS, VirtualPhone
from tests.virtual_phone.audio import CABIN, CallDevices
from tests.virtual_phone.bluetoothd import ADAPTER_PATH
from ui.cli import doctor

STRANGER = "00:00:5E:00:53:03"


@pytest.fixture
def phone():
    with VirtualPhone() as phone:
        yield phone


@pytest.fixture
def database(tmp_path):
    return Database(Home.at(tmp_path).database)


@pytest.fixture
def command(tmp_path, phone):
    @contextmanager
    def start(verb, answers=""):
        with subprocess.Popen(
            [COMMUTE, "--home", tmp_path, "phone", verb],
            env=environment(phone),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            process.stdin.write(answers)
            process.stdin.flush()
            try:
                yield process
            finally:
                process.kill()

    return start


def ending(process):
    printed = process.stdout.read()
    assert "Traceback" not in printed
    return process.wait(), printed


def test_only_the_phone_whose_digits_are_confirmed_is_trusted(command, phone, database):
    bluez, before = phone.bluez, dict(phone.bluez.adapter)
    with command("pair", "n\nn\ny\n") as pairing:  # the first is for the phone that BlueZ knows
        wait_for(lambda: bluez.adapter["Discoverable"])
        assert bluez.adapter["DiscoverableTimeout"] == 180
        assert not phone.do(bluez.ask_to_pair, STRANGER, "No digits", None)
        assert not phone.do(bluez.ask_to_pair, STRANGER, "Next car\x1b[2J", 999_999)
        assert phone.do(bluez.ask_to_pair, OTHER_ADDRESS, "Mine", 4207)
        status, printed = ending(pairing)
    assert status == 0, printed
    assert f"Does Mine ({OTHER_ADDRESS}) show 004207?" in printed
    assert 'choose "car"' in printed and "\x1b" not in printed
    assert Paired.recall(database) == Paired(OTHER_ADDRESS, "Mine")
    trusted = [bluez.device(address)["Trusted"] for address in (ADDRESS, STRANGER, OTHER_ADDRESS)]
    assert trusted == [False, False, True]
    assert bluez.adapter == before


def test_a_phone_that_does_not_confirm_is_not_trusted(command, phone, database):
    with command("pair", "n\ny\n") as pairing:
        wait_for(lambda: phone.bluez.adapter["Discoverable"])
        phone.do(phone.bluez.ask_to_pair, OTHER_ADDRESS, "Mine", 1, False)
        status, printed = ending(pairing)
    assert status == 1 and "did not finish pairing" in printed
    assert not (Paired.recall(database) or phone.bluez.device(OTHER_ADDRESS)["Trusted"])


def test_an_interrupt_hides_the_car_again(command, phone):
    with command("pair", "n\n") as pairing:
        assert "Waiting" in pairing.stdout.readline()
        pairing.send_signal(signal.SIGINT)
        assert ending(pairing)[0]
    assert not (phone.bluez.adapter["Discoverable"] or phone.bluez.adapter["Pairable"])


def test_pairing_needs_an_adapter(command, phone):
    phone.do(phone.bluez.remove, ADAPTER_PATH)
    with command("pair", "n\n") as pairing:
        status, printed = ending(pairing)
    assert status == 1 and "no Bluetooth adapter" in printed


def test_adopting_a_phone_and_forgetting_all_of_it(command, phone, database, tmp_path):
    with command("pair", "y\n") as pairing:
        assert ending(pairing)[0] == 0
    with command("pair") as again:
        assert "commute phone forget" in ending(again)[1]
    Contacts(database).replace_from_phone(ADDRESS, VCARDS.decode())
    rig = Rig(tmp_path, CommuteError("No signal"))
    rig.at_once(rig.outbox.send(ORDER))

    with command("forget") as forgetting:
        status, printed = ending(forgetting)
    assert status == 0 and "Unsent messages discarded: 1" in printed
    assert not (Paired.recall(database) or phone.bluez.device(ADDRESS))
    assert not (Contacts(database).count() or Rig(tmp_path).waiting)


def test_a_phone_is_forgotten_even_without_bluez(command, phone, database):
    Paired(ADDRESS, "Test phone").remember(database)
    phone.do(phone.bluez.bus.release_name, phone.bluez.NAME)
    with command("forget") as forgetting:
        status, printed = ending(forgetting)
    assert status == 0 and "BlueZ is not running" in printed
    assert not Paired.recall(database)


def test_the_doctor_names_each_missing_part(phone, database, tmp_path, monkeypatch, capsys):
    def findings():
        passed = doctor.check_phone(Home.at(tmp_path), Settings(calls=CABIN))
        return passed, capsys.readouterr().out

    def finds(passed, cause):
        found = findings()
        assert found[0] == passed and cause in found[1], found

    for name, value in phone.environment.items():
        monkeypatch.setenv(name, value)
    finds([True], "commute phone pair")
    Paired(ADDRESS, "Test phone").remember(database)
    phone.bluez.adapter["Powered"] = phone.handset.near = False
    finds([False], "Bluetooth is off")
    phone.bluez.adapter["Powered"] = True
    finds([False], "out of reach")
    phone.handset.near, phone.obexd.shares = True, set()
    finds([True, False, False], "does not share its messages")
    phone.obexd.shares = {"map"}
    finds([True, True, False], "sound server is not running")
    with CallDevices() as devices:
        monkeypatch.setenv("PULSE_SERVER", devices.environment["PULSE_SERVER"])
        finds([True, True, False], "does not see the phone")
        devices.add_phone()
        finds([True, True, True], "Call audio: from Monitor of")
    phone.ofonod.kill()
    wait_for(lambda: "oFono is not running" in findings()[1])
