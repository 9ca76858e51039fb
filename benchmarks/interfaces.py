"""Every feature through every interface, on the usual content and on ten times as much.

    python -m benchmarks.interfaces DATA [--afresh]

The homes are kept between runs, with the times that adding to them took. `--afresh` adds again.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

import numpy as np
import typer

from benchmarks.calls.script import Author
from benchmarks.head_unit import SCREEN, Rig, keyboard_of, sample, speak
from benchmarks.measuring import WORK, print_table
from benchmarks.peer import read_catalogue
from benchmarks.places.city import write_city
from benchmarks.scale import multiplied
from commute import Assistant
from commute.runtime.requests import answer, result_json
from commute.speech.decoding import read_audio
from commute.store.home import Home
from tests.ui.running import COMMUTE, Running
from tests.virtual_audio import VirtualAudio
from tests.virtual_screen import VirtualScreen

SETTINGS = f"""
music.drives = []
motion.source = "parked"
screen = {{size = {list(SCREEN)}, theme = "night"}}
"""
STILL_S = 0.4  # a screen that has not changed for this long has finished drawing
TYPED = {
    ("Music", "play"): ["play hey jude", "put on hung up by madonna", "some daft punk please"],
    ("A call", "call"): ["call aaron pearce", "ring abdul kemp at home", "phone abigail long"],
    ("A message", "message"): [
        "text aaron pearce i am running late",
        "tell abdul kemp that i will be there at six",
        "message abigail long can you get some milk",
    ],
    ("The manual", "manual"): [
        "how do i jump start the car",
        "what should my tyre pressures be",
        "how do i open the liftgate",
    ],
    ("A place", "place"): ["where is the nearest pharmacy", "find a hotel", "take me to a cafe"],
    ("A command", "volume"): ["turn it down", "volume thirty", "a bit louder"],
}
SPOKEN = "Music, spoken", "play"

Request = dict
Requests = dict[tuple[str, str], list[Request]]  # by feature, and the intent that they must get
Door = Callable[[Request], tuple[float, dict]]  # gives the seconds that it took, and the result
Column = dict[str, float]


def main(
    data: Path, afresh: bool = False, times: Annotated[list[int] | None, typer.Option()] = None
) -> None:
    data, commands = data.absolute(), {}
    for size in times or (1, 10):
        folder = WORK / "interfaces" / str(size)
        if afresh:
            shutil.rmtree(folder, ignore_errors=True)
        adding = furnish(folder, data, size)
        home = Home.at(folder / "home")
        home.settings.write_text(SETTINGS)
        starts, doors = ask_everywhere(home, data)
        print_table(f"Size {size}, ms", transposed(doors), 0)
        commands[f"Size {size}, s"] = starts | adding | other_commands(home, folder / "study")
    print_table("Command", transposed(commands), 2)


def furnish(folder: Path, data: Path, size: int) -> Column:
    """Adds whatever is not yet there, and gives the seconds that each `commute add` took."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / "adding.json"
    seconds = json.loads(record.read_text()) if record.exists() else {}
    writers = {"music": songs, "contacts": people, "manual": manual, "map": city}
    for noun, write in writers.items():
        if (name := f"`add {noun}`") not in seconds:
            paths = write(folder, data, size)
            seconds[name] = timed(commute, "--home", folder / "home", "add", noun, *paths)[0]
            record.write_text(json.dumps(seconds))
    if not (folder / "study").exists():
        write_study(folder / "study", size)
    return seconds


def songs(folder: Path, data: Path, size: int) -> list[Path]:
    rows = multiplied(read_catalogue(data / "music/catalog.tsv"), size)
    with (catalogue := folder / "songs.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    return [catalogue]


def people(folder: Path, _: Path, size: int) -> list[Path]:
    books = {seed: folder / f"{seed}.vcf" for seed in range(1, size + 1)}
    for seed, book in books.items():
        book.write_text(Author(seed).vcards(), "utf-8")
    return list(books.values())


def manual(folder: Path, _: Path, size: int) -> list[Path]:
    text = (Path(__file__).parent / "manual/tarnwick.md").read_text("utf-8")
    editions = (re.sub(r"(?m)^#.*", rf"\g<0>, Mark {mark}", text) for mark in range(2, size + 1))
    (path := folder / "manual.md").write_text("\n".join([text, *editions]), "utf-8")
    return [path]


def city(folder: Path, data: Path, size: int) -> list[Path]:
    if size == 1:
        return [data / "map/newport.osm.pbf"]
    write_city(path := folder / "city.osm.pbf")
    return [path]


def write_study(study: Path, size: int) -> None:
    """The example's simulated drivers. Each is copied under other codes with the same plan."""
    commute("study", "example", "--out", study)
    drivers = sorted((study / "recordings").iterdir())
    for number in range(len(drivers), size * len(drivers)):
        shutil.copytree(drivers[number % len(drivers)], study / "recordings" / f"S{number + 1:02}")


def ask_everywhere(home: Home, data: Path) -> tuple[Column, dict[str, Column]]:
    """Gives the seconds to start, and each interface's milliseconds for each feature."""
    assistant = Assistant(home.root)
    assistant.refresh()
    assistant.prepare()
    car = list(assistant.places.centre)
    requests = {
        feature: [{"text": text, "position": car} for text in texts]
        for feature, texts in TYPED.items()
    } | {SPOKEN: [{"audio": str(row["path"])} for row in sample(data / "music/spoken", 3)]}

    def python(request: Request) -> tuple[float, dict]:
        return timed(lambda: result_json(answer(assistant.ask, request, home.root)))

    def command_line(request: Request) -> tuple[float, dict]:
        asked = ["--audio", request["audio"]] if "audio" in request else [request["text"]]
        seconds, printed = timed(commute, "--home", home.root, "ask", "--json", *asked)
        return seconds, json.loads(printed)

    through(python, requests)  # which loads what each needs
    doors = {"Python": through(python, requests), "Command line": through(command_line, requests)}
    script = f"from commute import Assistant; Assistant({str(home.root)!r}).prepare()"
    starts = {
        "Python, to `prepare()`": typical(subprocess.check_call, [sys.executable, "-c", script])
    }

    with VirtualScreen(SCREEN) as screen, VirtualAudio() as audio, keyboard_of(screen) as keyboard:
        started = time.perf_counter()
        with Running(home.root, "run", devices=[screen, audio]) as unit, unit.client() as client:
            unit.wait_until_ready()
            starts["`run`, until ready"] = time.perf_counter() - started
            unit.send("located", latitude=car[0], longitude=car[1])
            time.sleep(5)  # for the voice, which loads last

            def socket(request: Request) -> tuple[float, dict]:
                return timed(lambda: client(ask=request)["result"])

            doors["Socket"] = through(socket, requests, first := {})
            doors["Socket, first time"] = first
            doors["Screen"] = through(
                partial(on_screen, Rig(unit, screen, audio, keyboard)), requests
            )
    return starts, doors


def through(door: Door, requests: Requests, first: Column | None = None) -> Column:
    """Each feature's median."""
    column = {}
    for (feature, intent), wordings in requests.items():
        seconds, results = zip(*map(door, wordings), strict=True)
        if wrong := [r for r in results if r["intent"] != intent or r["decision"] == "reject"]:
            raise SystemExit(f"{feature} was not understood: {wrong}")
        column[feature] = 1000 * median(seconds)
        if first is not None:
            first[feature] = 1000 * seconds[0]
    return column


def on_screen(rig: Rig, request: Request) -> tuple[float, dict]:
    """From the release of the talk button to the result, or from Enter to the last pixel."""
    if "audio" in request:
        return speak(rig, read_audio(Path(request["audio"])))
    earlier = len(rig.unit.events)

    def results() -> list[dict]:
        return [e["result"] for e in rig.unit.events[earlier:] if e["type"] == "understood"]

    rig.screen.xdotool("type", request["text"])
    last_change(rig.screen)
    started = time.perf_counter()
    print("key --delay 0 Return", file=rig.keyboard.stdin, flush=True)
    seconds = last_change(rig.screen, results) - started
    rig.unit.send("commanded", intent="cancel")
    rig.unit.send("commanded", intent="show", slots={"page": "home"})
    rig.unit.wait_for(lambda: rig.unit.view.page == "home")
    return seconds, results()[0]


def last_change(screen: VirtualScreen, is_answered: Callable[[], object] = lambda: True) -> float:
    pixels = screen.pixels[::6, ::6, 0]
    seen, changed = pixels.copy(), time.perf_counter()
    busy = changed
    while (now := time.perf_counter()) < busy + STILL_S:
        if not np.array_equal(seen, pixels):
            seen, changed, busy = pixels.copy(), now, now
        elif not is_answered():
            busy = now
        time.sleep(0.002)
    return changed


def other_commands(home: Home, study: Path) -> Column:
    return {
        **{
            f"`list {noun}`": typical(commute, "--home", home.root, "list", noun)
            for noun in ("music", "contacts", "manual", "map")
        },
        "`study report`": timed(commute, "--home", home.root, "study", "report", study)[0],
        "`--help`": typical(commute, "--help"),
    }


def commute(*arguments: object) -> str:
    return subprocess.check_output([COMMUTE, *map(str, arguments)], text=True)


def timed(function: Callable, *arguments: object) -> tuple:
    started = time.perf_counter()
    outcome = function(*arguments)
    return time.perf_counter() - started, outcome


def typical(function: Callable, *arguments: object) -> float:
    return median(timed(function, *arguments)[0] for _ in range(3))


def transposed(columns: dict[str, Column]) -> dict[str, Column]:
    rows = next(iter(columns.values()))
    return {row: {name: column[row] for name, column in columns.items()} for row in rows}


if __name__ == "__main__":
    typer.run(main)
