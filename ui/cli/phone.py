"""`commute phone`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Pair and manage a phone.")
