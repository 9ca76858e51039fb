"""`commute study`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Make, run and report driving studies.")
