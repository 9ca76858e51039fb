"""Another simulator's telemetry, and markers, both on this machine alone."""

import json
import math
import os
import socket
import subprocess
import sys

import pytest
from pytest import approx

from commute.model.errors import CommuteError
from simulator.dry_run.unit import SimulatedUnit
from simulator.protocol import Telemetry
from simulator.report.results import gather
from simulator.session import Session
from simulator.telemetry import External, listening
from simulator.vehicle import Controls
from tests.simulator.studies import study_in


def test_telemetry_is_put_on_the_trials_clock_and_measured(tmp_path, assistant):
    study = study_in(
        tmp_path, driving={"task": "external", "duration_s": 40}, telemetry={"port": 1}
    )
    sender, listener = socket.socketpair(type=socket.SOCK_DGRAM)
    listener.setblocking(False)
    session = Session(study, "P01", SimulatedUnit(assistant), 0, External(listener).begin)
    session.press("select")
    faults = set()
    for tick in range(1, 801):
        now = tick / 20
        sample = {"time_s": 5000 + now, "steering_deg": 0, "speed_mps": 20, "gear": "D"}
        if not 20 < now <= 25:
            sample["lateral_m"] = 0.4 * math.sin(math.tau * now / 5)
        sender.send(json.dumps(sample).encode())
        faults.add(session.drive.world.fault)
        session.advance(now, Controls())
    results = gather(study, None)
    [drive] = results.steps
    assert drive.measures["sdlp_m"] == approx(0.4 / math.sqrt(2), rel=0.005)
    assert drive.recording.log["time_s"][[0, -1]] == approx([0.05, 40], abs=0.04)
    assert results.notes == [
        "P01, step 1: the driving data has gaps.",
        "P01, step 1: the road was drawn only 20 times a second.",
    ]
    assert faults == {"", "No telemetry is arriving that can be read (lateral_m: Field required)"}


def test_telemetry_listens_on_loopback_unless_told_and_names_a_port_that_is_taken():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        telemetry = Telemetry(port=taken.getsockname()[1])
        with pytest.raises(CommuteError, match=r"127\.0\.0\.1, port"), listening(telemetry):
            pass


LISTENER = """
import fcntl, json, socket, struct, time
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH14x", b"lo", 1))  # bring loopback up
import pylsl
from simulator.markers import Markers
mark = Markers("P01")
inlet = pylsl.StreamInlet(pylsl.resolve_byprop("name", "Commute", timeout=60)[0])
inlet.open_stream(60)
assert mark.outlet.wait_for_consumers(60)
mark({"type": "event", "event": "words that were said"}, time.monotonic())
before = pylsl.local_clock()
mark({"t": 4.0, "type": "stimulus"}, time.monotonic() - 100)
[text], stamp = inlet.pull_sample(60)
print(json.dumps([json.loads(text), before - stamp]))
"""


def test_markers_reach_a_recorder_with_their_own_times(tmp_path):
    apart = ["unshare", "--map-root-user", "--net"]  # a network with nothing else on it
    if subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("this machine does not allow a private network")
    (config := tmp_path / "lsl_api.cfg").write_text(
        "[ports]\nIPv6 = disable\n[multicast]\nResolveScope = machine\n"
    )
    variables = os.environ | {"LSLAPICFG": str(config)}
    printed = subprocess.check_output([*apart, sys.executable, "-c", LISTENER], env=variables)
    assert json.loads(printed) == [{"t": 4.0, "type": "stimulus"}, approx(100, abs=20)]
