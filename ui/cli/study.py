"""`commute study`."""

import json
import os
import signal
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from commute.store.home import Home
from ui.cli.run import operate

if TYPE_CHECKING:
    from simulator.study import Study

app = typer.Typer(no_args_is_help=True, help="Make, run and report driving studies.")

FIRST_PROTOCOL = "voice-vs-manual"

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The study's folder.")]
Participant = Annotated[str, typer.Argument(metavar="CODE", help="Such as P01. Never a name.")]
Template = Annotated[
    str,
    typer.Option(
        "--protocol",
        metavar="NAME",
        help="voice-vs-manual, templates-vs-dictation, recognition-accuracy, or a file.",
    ),
]
Drivers = Annotated[
    int | None, typer.Option(min=1, max=200, help="By default, the protocol's participants.")
]


@app.command()
def example(
    ctx: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to put it.")],
    protocol: Template = FIRST_PROTOCOL,
    drivers: Drivers = None,
) -> None:
    """See a whole study. It runs a protocol on simulated drivers, and writes its report."""
    from simulator.study import Study

    _rehearse(ctx, Study.create(out, protocol), drivers)


@app.command()
def new(folder: Folder, protocol: Template = FIRST_PROTOCOL) -> None:
    """Start a study from a protocol, for you to edit."""
    from simulator.study import PROTOCOL, Study

    typer.echo(Study.create(folder, protocol).root / PROTOCOL)


@app.command()
def dry_run(ctx: typer.Context, folder: Folder, drivers: Drivers = None) -> None:
    """Check a study on simulated drivers. Their report goes in DIR/dry-run."""
    from dataclasses import replace

    from simulator.study import PROTOCOL, Study, private_folder

    study = Study.open(folder)
    music = tuple(study.root / path.expanduser() for path in study.protocol.music)
    root = private_folder(study.root / "dry-run")
    (root / PROTOCOL).write_bytes(study.source)
    protocol = study.protocol.model_copy(update={"music": music})
    _rehearse(ctx, replace(study, root=root, protocol=protocol), drivers)


@app.command()
def calibrate(
    ctx: typer.Context,
    degrees: Annotated[
        float, typer.Option(min=90, max=2000, help="How far the wheel turns from lock to lock.")
    ] = 900,
) -> None:
    """Set up a game wheel, its pedals and its buttons."""
    from ui.road.calibrating import calibrate

    calibrate(Home.at(ctx.obj), degrees)


@app.command()
def run(
    ctx: typer.Context,
    folder: Folder,
    participant: Participant,
    redo: Annotated[int | None, typer.Option(metavar="STEP", help="Do this step again.")] = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="For the road.")] = False,
) -> None:
    """Take a participant through the study. It goes on from wherever they had got to."""
    from simulator.study import Study
    from ui.road.conducting import conduct

    conduct(Study.open(folder), participant.upper(), Home.at(ctx.obj), redo, fullscreen)


@app.command()
def status(
    folder: Folder, participant: Annotated[str, typer.Argument(metavar="[CODE]")] = ""
) -> None:
    """Show how far everyone has got, or one participant's steps."""
    from simulator.study import Study

    study = Study.open(folder)
    if who := participant.upper():
        for step in study.steps(who):
            attempts = len(study.attempts(who, step))
            state = "done" if study.is_done(who, step) else "unfinished" if attempts else ""
            tries = f" ({attempts} attempts)" if attempts > 1 else ""
            typer.echo(f"{step.number:3}  {step!s:40} {state}{tries}".rstrip())
        return
    for who in study.participants:
        done = [study.is_done(who, step) for step in study.steps(who)]
        typer.echo(f"{who:6} {sum(done)} of {len(done)} steps")
    typer.echo(
        f"{len(study.participants)} of {study.protocol.participants} participants have begun."
    )


@app.command()
def replay(
    folder: Folder,
    participant: Participant,
    step: Annotated[int, typer.Argument(metavar="STEP", help="Its number, as `status` gives it.")],
    text: Annotated[
        bool, typer.Option("--text", help="Print what happened, with no window.")
    ] = False,
) -> None:
    """Watch a drive again, with the head unit's screen."""
    from simulator.replay import Replay
    from simulator.study import Study

    recorded = Replay.of(Study.open(folder), participant.upper(), step)
    if text:
        typer.echo("\n".join(recorded.timeline()))
        return
    from ui.road.watching import watch

    watch(recorded)


@app.command()
def report(ctx: typer.Context, folder: Folder) -> None:
    """Write tidy CSV, figures and one HTML page in DIR/report."""
    from simulator.study import Study

    _report(ctx, Study.open(folder))


@app.command()
def measure(
    log: Annotated[Path, typer.Argument(metavar="LOG.csv")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure any simulator's log. It needs time_s, lateral_m, steering_deg and speed_mps."""
    from simulator.measures import log as logs

    found = logs.measure(logs.read_log(log))
    if as_json:
        typer.echo(json.dumps({name: value and round(value, 6) for name, value in found.items()}))
        return
    for name, value in found.items():
        typer.echo(f"{name:28} {'not measurable' if value is None else f'{value:.4g}'}")


@app.command(hidden=True)
def unit(ctx: typer.Context) -> None:
    """The head unit as `run` starts it: with the pretend phone, until standard input closes."""

    def end_with_the_study() -> None:
        while os.read(0, 1):
            pass
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=end_with_the_study, daemon=True).start()
    operate(Home.at(ctx.obj), headless=False, demo=False, pretend=True)


def _rehearse(ctx: typer.Context, study: "Study", drivers: int | None) -> None:
    from rich.console import Console
    from rich.progress import track

    from simulator.cabin import furnish
    from simulator.dry_run.run import forget_drivers, simulate

    forget_drivers(study)
    numbers = range(1, (drivers or study.protocol.participants) + 1)
    with study.writing(), TemporaryDirectory(prefix="commute-") as folder:
        assistant = furnish(study, Path(folder), Home.at(ctx.obj))
        for number in track(numbers, "Simulated drivers", console=Console(stderr=True)):
            simulate(study, f"S{number:02}", assistant)
    _report(ctx, study)


def _report(ctx: typer.Context, study: "Study") -> None:
    from commute.store.settings import Settings
    from simulator.report.page import write_report

    with study.writing():
        typer.echo(write_report(study, Settings.load(Home.at(ctx.obj).settings).speech.models))
