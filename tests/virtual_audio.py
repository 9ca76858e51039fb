"""A microphone and a speaker that PyAudio takes for real ones, on a private PulseAudio server."""

import os
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

MICROPHONE_RATE = 16_000
SPEAKER_RATE = 48_000


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


class VirtualAudio:
    """A context manager. Processes that have `environment` use its devices and no others."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="pulse")  # short enough for a socket
        self._root = Path(self._folder.name)
        self._server = None
        alsa = self._root / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.environment = {
            "ALSA_CONFIG_PATH": str(alsa),
            "PULSE_SERVER": f"unix:{self._root}/sock",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "spk",
        }

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    def plug_in(self):
        modules = [
            f"module-null-sink sink_name=mic rate={MICROPHONE_RATE} channels=1 norewinds=1",
            f"module-null-sink sink_name=spk rate={SPEAKER_RATE} channels=2 norewinds=1",
            f"module-native-protocol-unix socket={self._root}/sock auth-anonymous=1",
        ]
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1"),
                *("--use-pid-file=no", "--realtime=no", "--high-priority=no"),
                *(f"--load={module}" for module in modules),
            ],
            env=os.environ | {"HOME": str(self._root), "XDG_RUNTIME_DIR": str(self._root)},
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: self._client("pactl", "info", stdout=subprocess.DEVNULL).wait() == 0)

    def unplug(self):
        if self._server:
            self._server.terminate()
            self._server.wait()
            self._server = None

    def say(self, audio):
        """Play 16 kHz mono float samples into the microphone, and return when they are over."""
        with self._mouth(subprocess.PIPE) as player:
            player.communicate(np.asarray(audio, np.float32).tobytes())

    @contextmanager
    def saying(self, audio):
        """Like `say`, but it goes on meanwhile, and is cut off at the end of the block."""
        with tempfile.TemporaryFile() as samples:
            np.asarray(audio, np.float32).tofile(samples)
            samples.seek(0)
            with self._mouth(samples) as player:
                try:
                    yield
                finally:
                    player.terminate()

    @contextmanager
    def recording(self):
        """Gives a function that returns all that the speaker has played so far: 48 kHz, mono."""
        form = (f"--rate={SPEAKER_RATE}", "--channels=1", "--format=float32le")
        blocks = []
        with self._client(
            "parec", "--device=spk.monitor", "--latency-msec=50", *form, stdout=subprocess.PIPE
        ) as recorder:

            def collect():
                while block := recorder.stdout.read(4096):
                    blocks.append(block)

            collector = threading.Thread(target=collect)
            collector.start()
            try:
                wait_for(lambda: blocks)
                yield lambda: np.frombuffer(b"".join(blocks), np.float32)
            finally:
                recorder.terminate()
                collector.join()

    def _mouth(self, samples):
        """The server is given seconds ahead, so that a busy machine leaves no gap in a word."""
        form = (f"--rate={MICROPHONE_RATE}", "--channels=1", "--format=float32le")
        return self._client("pacat", "--device=mic", "--latency-msec=4000", *form, stdin=samples)

    def _client(self, *command, **streams):
        environment = os.environ | self.environment | {"HOME": str(self._root)}
        return subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, **streams)


def pitch(samples, rate=SPEAKER_RATE):
    """The strongest frequency, in hertz."""
    return float(np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples))
