"""What the commands that add and remove content share."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from commute.store.home import Home

_MOST_PROBLEMS_PER_FILE = 10

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)]


def index(home: Home) -> None:
    from rich.console import Console

    from commute import Assistant

    with Console(stderr=True).status("Making it findable"):
        Assistant(home.root).refresh()


def list_problems(problems: Iterable[tuple[Path, str]]) -> None:
    by_file = defaultdict(list)
    for path, reason in problems:
        by_file[path].append(reason)
    for path, reasons in by_file.items():
        if (more := len(reasons) - _MOST_PROBLEMS_PER_FILE) > 0:
            reasons[_MOST_PROBLEMS_PER_FILE:] = [f"and {more:,} more"]
        for reason in reasons:
            typer.echo(printable(f"{path}: {reason}"), err=True)


def printable(line: str) -> str:
    """A user's text may hold anything, even a terminal's codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
