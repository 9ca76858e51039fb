"""`commute add map`, `remove map` and `list map`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from commute.apps.places.atlas import folder
from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli.content import index, printable

if TYPE_CHECKING:
    from commute.apps.places.atlas.atlas import Summary


def add(ctx: typer.Context, path: Annotated[Path, typer.Argument(readable=False)]) -> None:
    """Add an OpenStreetMap extract (.osm.pbf or .osm). It replaces the map that you had."""
    from rich.console import Console

    from commute.apps.places.osm.importer import add_map

    home = Home.at(ctx.obj)
    with Console(stderr=True).status("Reading the map"):
        summary = add_map(home, path)
    _describe(summary)
    index(home)


def remove(ctx: typer.Context) -> None:
    """Forget the map. Home and work stay saved."""
    typer.echo("The map is forgotten." if folder.remove(Home.at(ctx.obj)) else "There is no map.")


def show(ctx: typer.Context) -> None:
    """Say which map you added, and what it holds."""
    from commute.apps.places.atlas.atlas import Atlas

    home = Home.at(ctx.obj)
    if current := folder.current(home):
        _describe(Atlas(current).summary)
    elif folder.is_damaged(home):
        raise CommuteError("The map is damaged, or from another version. Add it again.")
    else:
        typer.echo("There is no map.")


def _describe(summary: "Summary") -> None:
    typer.echo(printable(f"{summary.source}, © OpenStreetMap contributors"))
    typer.echo(
        f"Places: {summary.places:,}. Streets: {summary.streets:,}. "
        f"Addresses: {summary.addresses:,}. Bus lines: {summary.bus_lines:,}. "
        f"Rail lines: {summary.rail_lines:,}."
    )
