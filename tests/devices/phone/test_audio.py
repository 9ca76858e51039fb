import shutil
from contextlib import suppress

import pytest

from commute.devices.phone.audio import CallAudio
from commute.model.errors import CommuteError
from commute.store.settings import Calls
from tests.virtual_audio import wait_for
from tests.virtual_phone import ADDRESS, OTHER_ADDRESS
from tests.virtual_phone.audio import CABIN, CALLER_HZ, DRIVER_HZ, CallDevices, PipeWireCallDevices

needs_pipewire = pytest.mark.skipif(
    not (shutil.which("pipewire") and PipeWireCallDevices.POLICY.exists()),
    reason="needs pipewire and wireplumber 0.4",
)


@pytest.fixture
def devices(request, monkeypatch):
    with getattr(request, "param", CallDevices)() as devices:
        monkeypatch.setenv("PULSE_SERVER", devices.environment["PULSE_SERVER"])
        yield devices


def routed(audio, volume=100, muted=False):
    with suppress(CommuteError):  # PipeWire lists a stream before it can be moved
        return audio.route(volume, muted)
    return False


def hears(devices, ear, hertz):
    """The level, once that note is the loudest."""

    def level():
        pitch, peak = devices.wait_until_heard(ear)
        return peak if abs(pitch - hertz) < 20 else None

    return wait_for(level)


@pytest.mark.parametrize(
    "devices", [CallDevices, pytest.param(PipeWireCallDevices, marks=needs_pipewire)], indirect=True
)
def test_each_end_hears_the_other_and_mute_silences_only_the_driver(devices):
    audio = CallAudio(ADDRESS, CABIN)
    assert not audio.route(100, False)
    devices.add_phone()
    # Again and again, as during a call: the first move of a new stream may come to nothing.
    wait_for(lambda: routed(audio) and devices.has_sound("phone") and devices.has_sound("cabin"))
    assert hears(devices, "phone", DRIVER_HZ)
    full = hears(devices, "cabin", CALLER_HZ)

    assert audio.route(50, True)
    devices.wait_until_silent("phone")
    wait_for(lambda: hears(devices, "cabin", CALLER_HZ) == pytest.approx(full / 4, rel=0.1))
    assert audio.route(50, False)
    assert hears(devices, "phone", DRIVER_HZ)
    audio.unroute()
    assert not devices.loopbacks()


def test_the_servers_own_loopbacks_are_used_and_left_unmuted(devices):
    devices.add_phone()
    devices.load("loopback", "source=phone_out", "sink=elsewhere", "latency_msec=60")
    devices.load("loopback", "source=elsewhere.monitor", "sink=phone_in", "latency_msec=60")
    audio = CallAudio(ADDRESS, CABIN)
    assert audio.route(100, True)
    assert hears(devices, "cabin", CALLER_HZ)
    devices.wait_until_silent("phone")
    audio.unroute()
    assert devices.loopbacks() == 2
    assert hears(devices, "phone", DRIVER_HZ)


def test_suspended_devices_mean_that_the_sound_is_on_the_phone(devices):
    devices.add_phone()
    audio = CallAudio(ADDRESS, CABIN)
    for suspended in True, False:
        devices.pactl("suspend-sink", "phone_in", f"{suspended:d}")
        assert audio.route(100, False) != suspended


def test_the_microphone_goes_to_no_other_phone_and_no_music_link(devices):
    devices.add_phone(OTHER_ADDRESS, name="passenger")
    devices.add_phone(protocol="a2dp_source", name="music")
    assert not CallAudio(ADDRESS, CABIN).route(100, False)
    assert not devices.loopbacks()


def test_the_default_devices_are_never_the_phones_own_or_a_monitor(devices):
    devices.add_phone()
    devices.pactl("set-default-source", "phone_out")
    audio = CallAudio(ADDRESS, Calls())
    with pytest.raises(CommuteError, match="has no microphone"):
        audio.route(100, False)
    devices.load("remap-source", "master=mic.monitor", "source_name=cabin")
    devices.pactl("set-default-sink", "spk")
    assert audio.route(100, False)
    assert hears(devices, "phone", DRIVER_HZ) and hears(devices, "cabin", CALLER_HZ)
