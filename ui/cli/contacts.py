"""`commute add contacts`, `remove contacts` and `list contacts`."""

from typing import TYPE_CHECKING

import typer

from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli.content import Paths, index, list_problems, printable

if TYPE_CHECKING:
    from commute.apps.calls.contacts import Contacts


def add(ctx: typer.Context, paths: Paths) -> None:
    """Add vCard (.vcf) files, or folders of them.

    Add a path again to pick up what has changed in it.
    """
    home = Home.at(ctx.obj)
    contacts = _contacts(home)
    report = contacts.add(paths)
    list_problems(report.problems)
    typer.echo(f"Cards: {report.cards:,} read. {_totals(contacts)}")
    index(home)
    if report.problems:
        raise CommuteError(f"Files that could not be added: {len(report.problems):,}.")


def remove(ctx: typer.Context, paths: Paths) -> None:
    """Forget the contacts from a file or folder. For a phone's, give its Bluetooth address."""
    home = Home.at(ctx.obj)
    contacts = _contacts(home)
    try:
        removed = sum(map(contacts.remove, paths))
    finally:
        index(home)
    typer.echo(f"Cards: {removed:,} forgotten. {_totals(contacts)}")


def show(ctx: typer.Context) -> None:
    """List your contacts, their numbers, and where they came from."""
    contacts = _contacts(Home.at(ctx.obj))
    for contact in contacts.book.contacts.values():
        numbers = ", ".join(f"{number.label} {number.written}" for number in contact.card.numbers)
        typer.echo(printable(f"{contact.card.name}: {numbers or 'no number'}"))
    for source, cards in contacts.sources().items():
        typer.echo(printable(f"Cards from {source}: {cards:,}"))
    typer.echo(_totals(contacts))


def _totals(contacts: "Contacts") -> str:
    everyone = len(contacts.book.contacts)
    silent = everyone - contacts.count()
    return f"Contacts: {everyone:,}" + (f", {silent:,} with no number to call." if silent else ".")


def _contacts(home: Home) -> "Contacts":
    from commute.apps.calls.contacts import Contacts
    from commute.store.database import Database

    return Contacts(Database(home.database))
