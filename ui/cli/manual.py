"""`commute add manual`, `remove manual` and `list manual`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli.content import Paths, index, printable

if TYPE_CHECKING:
    from commute.apps.manual.shelf import Book, Shelf


def add(ctx: typer.Context, paths: Paths) -> None:
    """Add the car's manual, as PDF, HTML or Markdown.

    It joins any that are already there. Add a path again to pick up what has changed in it.
    """
    from rich.console import Console

    home = Home.at(ctx.obj)
    shelf, refusals = _shelf(home), []
    for path in paths:
        try:
            with Console(stderr=True).status("Reading"):
                book = shelf.add(path)
            typer.echo(f"Added {_described(book)}")
        except CommuteError as error:
            refusals.append(str(error))
    if len(refusals) < len(paths):
        if (count := len(shelf.books())) > len(paths):
            typer.echo(f"All {count:,} manuals are searched. `commute list manual` shows them.")
        index(home)
    if refusals:
        raise CommuteError("\n".join(refusals))


def remove(
    ctx: typer.Context,
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", readable=False)] = None,
) -> None:
    """Forget manuals that you added: those named, or else all of them."""
    home = Home.at(ctx.obj)
    shelf = _shelf(home)
    paths = paths or [book.path for book in shelf.books()]
    shelf.remove(paths)
    typer.echo(f"Manuals: {len(paths):,} forgotten, {len(shelf.books()):,} left.")
    index(home)


def show(
    ctx: typer.Context,
    sections: Annotated[
        bool, typer.Option("--sections", help="List each one's sections, with their pages.")
    ] = False,
) -> None:
    """List the manuals that you added."""
    shelf = _shelf(Home.at(ctx.obj))
    for book in (books := shelf.books()):
        typer.echo(_described(book))
        for section in shelf.sections(book.digest) if sections else ():
            typer.echo(printable(f"{section.paragraphs[0].page or '':>5}  {section.heading}"))
    if not books:
        typer.echo("There is no manual. Add one with `commute add manual PATH`.")


def _described(book: "Book") -> str:
    return printable(f"{book.path}: {book.sections:,} section{'s' * (book.sections != 1)}.")


def _shelf(home: Home) -> "Shelf":
    from commute.apps.manual.shelf import Shelf
    from commute.store.database import Database

    return Shelf(home, Database(home.database))
