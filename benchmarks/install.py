"""Installs the last commit as a user would, away from the checkout, and speaks to its demo.

    python -m benchmarks.install [--wheel PYTHON]... [--git PYTHON]...

With no options, this Python installs it both ways. No version is pinned, as for anyone who does not
use requirements.lock. It also checks that the locked versions can be had for a 64-bit ARM board.
"""

import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from commute.apps.music.demo import identify
from commute.model.audio import SAMPLE_RATE
from tests.cabin import spoken
from tests.ui.running import Running
from tests.virtual_audio import SPEAKER_RATE, VirtualAudio
from tests.virtual_screen import VirtualScreen

CHECKOUT = Path(__file__).absolute().parents[1]
PYTHONS = ("3.11", "3.12", "3.13")
BOARD = "aarch64-manylinux_2_36"  # the C library of Debian 12
FROM_SOURCE = ("kenlm", "camel-kenlm", "pyaudio", "evdev", "docopt")  # all else must have a wheel
SONG = ("Rock the Casbah", "The Clash")

Pythons = Annotated[list[str] | None, typer.Option(metavar="PYTHON")]


def main(wheel: Pythons = None, git: Pythons = None) -> None:
    if not (wheel or git):
        wheel = git = [sys.executable]
    with TemporaryDirectory(prefix="install") as folder, chdir(folder):
        run("git", "clone", "--quiet", CHECKOUT, clone := Path(folder, "clone"))
        for version in PYTHONS:
            print(f"Python {version} on aarch64: {resolve(clone, version)} packages resolve.")
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", clone)
        [built] = Path(folder).glob("commute-*.whl")
        for name, source, pythons in (
            ("A wheel", built, wheel),
            ("Git", f"git+{clone.as_uri()}", git),
        ):
            for python in pythons or ():
                print(f"{name}, {run(python, '--version').strip()}: {try_out(python, source)}")


def resolve(clone: Path, version: str) -> int:
    pins = run(
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", clone / "pyproject.toml"),
        *("--constraint", clone / "requirements.lock", "--only-binary=:all:"),
        *("--python-version", version, "--python-platform", BOARD),
        *(f"--no-binary={name}" for name in FROM_SOURCE),
    )
    return pins.count("==")


def try_out(python: str, source: Path | str) -> str:
    with TemporaryDirectory(dir=Path.cwd()) as folder:
        venv, started = Path(folder, "venv"), time.perf_counter()
        run(python, "-m", "venv", venv)
        run(venv / "bin/pip", "install", "--quiet", source)
        seconds = time.perf_counter() - started
        ask_the_demo(venv / "bin/commute", Path(folder, "home"))
        megabytes = run("du", "--summarize", "--block-size=1M", venv).split()[0]
    return (
        f"installed in {seconds:.0f} s and {megabytes} MB, and played the song that was asked for."
    )


def ask_the_demo(program: Path, home: Path) -> None:
    """Fails unless the song comes out of the speaker."""
    speech = spoken("Play {} by {}.".format(*SONG))
    with (
        VirtualScreen((1024, 600)) as screen,
        VirtualAudio() as audio,
        Running(home, "demo", devices=[screen, audio], program=program) as unit,
    ):
        unit.wait_until_ready()
        screen.xdotool("keydown", "space")
        unit.wait_for(lambda: unit.view.page == "listening")
        audio.say(np.pad(speech, SAMPLE_RATE // 4))
        screen.xdotool("keyup", "space")
        with audio.recording() as played:
            unit.wait_for(lambda: identify(played()[-SPEAKER_RATE:], SPEAKER_RATE) == SONG)


def run(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


if __name__ == "__main__":
    typer.run(main)
