"""`commute add music`, `remove music` and `list music`."""

from itertools import count
from typing import TYPE_CHECKING

import typer

from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli.content import Paths, index, list_problems, printable

if TYPE_CHECKING:
    from commute.apps.music.library import Library


def add(ctx: typer.Context, paths: Paths) -> None:
    """Add folders of audio, M3U playlists, or CSV or TSV catalogues.

    Add a path again to pick up what has changed in it.
    """
    from rich.console import Console

    home = Home.at(ctx.obj)
    files = count(1)
    with Console(stderr=True).status("Reading") as status:
        report = _library(home).add(paths, lambda _: status.update(f"Reading file {next(files):,}"))
    list_problems(report.problems)
    typer.echo(
        f"Files: {report.read:,} read, {report.unchanged:,} unchanged, {report.removed:,} removed. "
        f"Songs in the library: {report.tracks:,}."
    )
    index(home)
    if report.failed:
        raise CommuteError(f"Nothing was added from {', '.join(map(str, report.failed))}.")


def remove(ctx: typer.Context, paths: Paths) -> None:
    """Forget folders, playlists or catalogues that you added."""
    home = Home.at(ctx.obj)
    library = _library(home)
    removed = sum(map(library.remove, paths))
    typer.echo(f"Files: {removed:,} forgotten. Songs in the library: {library.count('track'):,}.")
    index(home)


def show(ctx: typer.Context) -> None:
    """List the folders, playlists and catalogues that you added."""
    library = _library(Home.at(ctx.obj))
    for path in library.sources():
        typer.echo(printable(str(path)))
    typer.echo(f"Songs in the library: {library.count('track'):,}.")


def _library(home: Home) -> "Library":
    from commute.apps.music.library import Library
    from commute.store.database import Database

    return Library(Database(home.database))
