"""Speaks scripted drives in Flite's voices. Strain is acted: louder, higher and slower."""

import io
import pickle
import subprocess
from collections.abc import Iterator
from hashlib import sha256

import numpy as np
from scipy import signal
from scipy.io import wavfile

from benchmarks.exchanges.script import Line
from benchmarks.measuring import WORK
from commute.model.audio import Audio
from commute.understand.embedding import embedder
from commute.understand.exchanges import Turn
from commute.understand.exchanges.exchange import Heard

HERTZ = {"kal16": 100, "slt": 175, "awb": 125}  # each voice's usual pitch

Drive = list[tuple[Line, Heard]]


def recorded(lines: list[Line], voice: str) -> Drive:
    """Kept on disk. Delete the folder after changing how a turn's features are worked out."""
    digest = sha256(repr((lines, voice)).encode())
    file = WORK / "exchanges" / f"{digest.hexdigest()[:16]}.pickle"
    if not file.exists():
        chance = np.random.default_rng(list(digest.digest()))
        heard = [Heard.of(turn, embedder(None)) for turn in turns(lines, voice, chance)]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(heard))
    return list(zip(lines, pickle.loads(file.read_bytes()), strict=True))


def turns(lines: list[Line], voice: str, chance: np.random.Generator) -> Iterator[Turn]:
    expressiveness, snr_db, now = chance.uniform(0, 1.5), chance.uniform(5, 25), 0.0
    for line in lines:
        now += line.silence_s
        # Each of the three also wanders by itself, as much as strain moves it in a mild driver.
        strain = expressiveness * line.strain + chance.normal(0, 0.35, 3)
        speech = _speak(line.text, voice, *strain)
        rumble = signal.lfilter([1], [1, -0.9], chance.normal(size=len(speech)))
        noise = 0.03 * rumble / rumble.std() / 10 ** (snr_db / 20)
        yield Turn(line.text, line.decision, now, (speech + noise).astype(np.float32))


def _speak(text: str, voice: str, louder: float, higher: float, slower: float) -> Audio:
    command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
    command += ["--setf", f"int_f0_target_mean={HERTZ[voice] * 1.2**higher}"]
    command += ["--setf", f"duration_stretch={1.2**slower}"]
    _, samples = wavfile.read(io.BytesIO(subprocess.check_output(command)))
    return 0.03 * 2**louder * samples / samples.std()
