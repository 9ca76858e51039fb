"""A cabin and a phone on a private sound server, shaped as each server shapes a real phone."""

import os
import subprocess
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from commute.store.settings import Calls
from tests.virtual_audio import VirtualAudio, pitch, wait_for
from tests.virtual_phone import ADDRESS

CABIN = Calls(microphone="mic.monitor", speaker="spk")
RATE = 16_000
DRIVER_HZ, CALLER_HZ = 440, 1000

_FORM = (f"--rate={RATE}", "--channels=1", "--format=float32le", "--latency-msec=50")


class CallDevices(VirtualAudio):
    """PulseAudio. The driver hums one note without a break, and the caller another."""

    def __enter__(self):
        super().__enter__()
        self._stack = ExitStack()
        self._ears = {}
        self.load("null-sink", "sink_name=elsewhere", "norewinds=1")
        self.pactl("set-default-sink", "elsewhere")  # streams on a default follow it when it moves
        self.pactl("set-default-source", "elsewhere.monitor")
        self.hum(DRIVER_HZ, "--device=mic")
        self.listen("cabin", "--device=spk.monitor")
        return self

    def __exit__(self, *_):
        self._stack.close()
        super().__exit__()

    def add_phone(self, address=ADDRESS, protocol="handsfree_audio_gateway", name="phone"):
        """A sink and a source, with the properties that module-bluez5-device gives them."""
        marks = f"'device.string={address} bluetooth.protocol={protocol}'"
        self.load("null-sink", f"sink_name={name}_far", "norewinds=1")
        self.load("null-sink", f"sink_name={name}_in", "norewinds=1", f"sink_properties={marks}")
        self.load(
            "remap-source",
            *(f"master={name}_far.monitor", f"source_name={name}_out"),
            f"source_properties={marks}",
        )
        self.hum(CALLER_HZ, f"--device={name}_far")
        self.listen(name, f"--device={name}_in.monitor")

    def load(self, module, *arguments):
        self.pactl("load-module", f"module-{module}", *arguments)

    def pactl(self, *words):
        with self._client("pactl", *words, stdout=subprocess.PIPE, text=True) as client:
            printed = client.communicate()[0]
        assert client.returncode == 0
        return printed

    def loopbacks(self):
        return self.pactl("list", "short", "modules").count("module-loopback")

    def hum(self, hertz, *options):
        second = (0.5 * np.sin(2 * np.pi * hertz * np.arange(RATE) / RATE)).astype(np.float32)

        def play(player):
            with suppress(BrokenPipeError):
                while True:
                    player.stdin.write(second.tobytes())

        self._stream("pacat", options, play, stdin=subprocess.PIPE, bufsize=0)

    def listen(self, ear, *options):
        self._ears[ear] = blocks = []

        def record(recorder):
            while block := recorder.stdout.read(RATE):  # a quarter of a second
                blocks.append(np.frombuffer(block[: len(block) // 4 * 4], np.float32))

        self._stream("parec", options, record, stdout=subprocess.PIPE)

    def has_sound(self, ear):
        return any(map(_is_sounding, self._ears[ear][-1:]))

    def wait_until_heard(self, ear):
        """The pitch and the peak of what next reaches the cabin, or a phone."""
        block = self._next(ear, _is_sounding)
        return pitch(block, RATE), float(np.percentile(np.abs(block), 95))

    def wait_until_silent(self, ear):
        self._next(ear, lambda block: not block.any(), in_a_row=2)

    def _next(self, ear, wanted, in_a_row=1):
        blocks = self._ears[ear]
        start = len(blocks) + in_a_row
        wait_for(lambda: len(blocks) > start and all(map(wanted, blocks[-in_a_row:])))
        return next(filter(wanted, reversed(blocks)))

    def _stream(self, program, options, work, **pipes):
        client = self._stack.enter_context(self._client(program, *_FORM, *options, **pipes))
        (thread := threading.Thread(target=work, args=[client])).start()
        self._stack.callback(thread.join)
        self._stack.callback(client.kill)


def _is_sounding(block):
    return (np.abs(block) > 1e-3).mean() > 0.8


class PipeWireCallDevices(CallDevices):
    """PipeWire, with WirePlumber's policy and none of its hardware monitors."""

    POLICY = Path("/usr/share/wireplumber/policy.conf")  # of version 0.4

    def plug_in(self):
        root = str(self._root)
        self.environment["PULSE_SERVER"] = f"unix:{root}/pulse/native"
        nowhere = f"unix:path={root}/no-bus"
        private = {
            "PATH": os.environ["PATH"], "HOME": root, "XDG_RUNTIME_DIR": root,
            "DBUS_SESSION_BUS_ADDRESS": nowhere, "DBUS_SYSTEM_BUS_ADDRESS": nowhere,
        }  # fmt: skip
        self._daemons = ExitStack()

        def start(*command):
            daemon = subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL)
            self._daemons.callback(self._daemons.enter_context(daemon).kill)

        (settings := self._root / ".config/pipewire/pipewire.conf.d").mkdir(parents=True)
        (settings / "metadata.conf").write_text(  # where a stream's move is recorded
            "context.objects = [{ factory = metadata, args = { metadata.name = default } }]"
        )
        start("pipewire")
        wait_for((self._root / "pipewire-0").exists)
        start("wireplumber", f"--config-file={self.POLICY.name}")
        start("pipewire", "-c", "pipewire-pulse.conf")
        wait_for(lambda: self._client("pactl", "info", stdout=subprocess.DEVNULL).wait() == 0)
        for name in "mic", "spk":
            self.load("null-sink", f"sink_name={name}")

    def unplug(self):
        self._daemons.close()

    def add_phone(self):
        """Two streams, with the properties that the bluez5 plugin gives them, wrongly joined."""
        marks = (
            f"--property=api.bluez5.address={ADDRESS}",
            "--property=api.bluez5.profile=headset-audio-gateway",
        )
        self.hum(CALLER_HZ, "--device=elsewhere", *marks)
        self.listen("phone", "--device=elsewhere.monitor", *marks)
