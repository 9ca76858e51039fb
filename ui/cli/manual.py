"""`commute add manual`."""

import typer


def add(ctx: typer.Context) -> None:
    """Add."""


def remove(ctx: typer.Context) -> None:
    """Remove."""


def show(ctx: typer.Context) -> None:
    """List."""
