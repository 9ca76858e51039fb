"""`commute forget`."""

from typing import Annotated

import typer

from commute.store.home import Home
from ui.cli.content import printable


def forget(
    ctx: typer.Context,
    places: Annotated[
        bool, typer.Option("--places", help="Also forget where home and work are.")
    ] = False,
) -> None:
    """Erase your history, unsent messages and learned habits. What you added stays."""
    from commute.runtime import forgetting

    own = Home.at(ctx.obj)
    demo = Home(own.root / "demo")
    for home in (own, demo) if demo.database.exists() else (own,):
        for copy in forgetting.forget(home, places):
            typer.echo(printable(f"Deleted {copy}, which was set aside as damaged."))
    typer.echo("Forgotten: the queue, music habits, calls, unsent messages and how you ask.")
    typer.echo("So are home and work." if places else "Home and work stay: --places forgets them.")
