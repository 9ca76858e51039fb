"""`commute add` and `commute remove`: what is in the library."""

from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from commute.model.errors import CommuteError
from commute.store.home import Home

if TYPE_CHECKING:
    from commute.apps.music.library import Library
    from commute.apps.music.records import Problem

_MOST_PROBLEMS_PER_FILE = 10

adding = typer.Typer(no_args_is_help=True, help="Add to the library.")
removing = typer.Typer(no_args_is_help=True, help="Take out of the library. No file is deleted.")

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)]


@adding.command("music")
def add_music(ctx: typer.Context, paths: Paths) -> None:
    """Add folders of audio, M3U playlists, or CSV or TSV catalogues.

    Add a path again to pick up what has changed in it.
    """
    from rich.console import Console

    home = Home.at(ctx.obj)
    files = count(1)
    with Console(stderr=True).status("Reading") as status:
        report = _library(home).add(paths, lambda _: status.update(f"Reading file {next(files):,}"))
    _list_problems(report.problems)
    typer.echo(
        f"Files: {report.read:,} read, {report.unchanged:,} unchanged, {report.removed:,} removed. "
        f"Songs in the library: {report.tracks:,}."
    )
    _index(home)
    if report.failed:
        raise CommuteError(f"Nothing was added from {', '.join(map(str, report.failed))}.")


@removing.command("music")
def remove_music(ctx: typer.Context, paths: Paths) -> None:
    """Forget folders, playlists or catalogues that you added."""
    home = Home.at(ctx.obj)
    library = _library(home)
    removed = sum(map(library.remove, paths))
    typer.echo(f"Files: {removed:,} forgotten. Songs in the library: {library.count('track'):,}.")
    _index(home)


def _library(home: Home) -> "Library":
    from commute.apps.music.library import Library
    from commute.store.database import Database

    return Library(Database(home.database))


def _index(home: Home) -> None:
    from rich.console import Console

    from commute import Assistant

    with Console(stderr=True).status("Making the names findable"):
        Assistant(home.root).refresh()


def _list_problems(problems: "list[Problem]") -> None:
    by_file = defaultdict(list)
    for path, reason in problems:
        by_file[path].append(reason)
    for path, reasons in by_file.items():
        if (more := len(reasons) - _MOST_PROBLEMS_PER_FILE) > 0:
            reasons[_MOST_PROBLEMS_PER_FILE:] = [f"and {more:,} more"]
        for reason in reasons:
            line = f"{path}: {reason}"  # a file's name may hold anything, even a terminal's codes
            typer.echo("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), err=True)
