"""The `commute` command. Each subcommand imports what it needs, so that --help is quick."""

import atexit
import errno
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from commute.model.errors import CommuteError
from ui.cli import ask, contacts, doctor, forget, manual, maps, music, phone, run, study
from ui.cli.content import printable

_CONTENT = {"music": music, "contacts": contacts, "manual": manual, "map": maps}

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(run.demo)
app.command()(run.run)
for verb, function, purpose in (
    ("add", "add", "Add music, contacts, a manual or a map."),
    ("list", "show", "Show what has been added."),
    ("remove", "remove", "Take out what was added. None of your files is deleted."),
):
    app.add_typer(group := typer.Typer(no_args_is_help=True, help=purpose), name=verb)
    for noun, module in _CONTENT.items():
        group.command(noun)(getattr(module, function))
app.command()(ask.ask)
app.command()(forget.forget)
app.command()(doctor.doctor)
app.add_typer(phone.app, name="phone")
app.add_typer(study.app, name="study")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"commute {version('commute')}")
        raise typer.Exit


@app.callback()
def options(
    ctx: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder of your library and settings. By default COMMUTE_HOME, "
            "or else ~/.local/share/commute.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Offline voice search for a car."""
    ctx.obj = home


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack a name's script
    os.umask(0o077)
    if {"ask", "list"} & set(sys.argv[1:4]):
        # They load much and drop little, so looking for cycles would take a third of their time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    try:
        app(prog_name="commute")
    except CommuteError as error:
        _fail(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES):
            raise
        _fail(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")


def _fail(message: str) -> NoReturn:
    sys.exit("commute: " + "\n".join(map(printable, message.split("\n"))))
