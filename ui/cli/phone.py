"""`commute phone`."""

import signal
from typing import TYPE_CHECKING

import typer

from commute.model.errors import CommuteError
from commute.store.home import Home
from ui.cli.content import index, printable

if TYPE_CHECKING:
    from commute.devices.phone.paired import Paired

app = typer.Typer(no_args_is_help=True, help="Pair a phone, or forget it.")


@app.command()
def pair(ctx: typer.Context) -> None:
    """Pair a phone over Bluetooth, for calls, messages and contacts."""
    import asyncio

    from commute.devices.phone import pairing
    from commute.devices.phone.paired import Paired
    from commute.store.database import Database

    database = Database(Home.at(ctx.obj).database)
    if before := Paired.recall(database):
        raise CommuteError(f"{_label(before)} is paired. First run `commute phone forget`.")
    phone = asyncio.run(pairing.pair(_invite, _confirm))
    phone.remember(database)
    typer.echo(f"{_label(phone)} is paired. When it asks, allow access to contacts and messages.")


@app.command()
def forget(ctx: typer.Context) -> None:
    """Forget the paired phone, its contacts, and any unsent messages."""
    import asyncio

    from commute.apps.calls.contacts import PHONE, Contacts
    from commute.devices.phone import bluez
    from commute.devices.phone.paired import Paired
    from commute.runtime.outbox import empty_outbox
    from commute.store.database import Database

    home = Home.at(ctx.obj)
    database = Database(home.database)
    if not (phone := Paired.recall(database)):
        raise CommuteError("No phone is paired.")
    try:
        asyncio.run(bluez.remove(phone.address))
    except CommuteError as error:
        mend = f"To drop its keys, run `bluetoothctl remove {phone.address}` later."
        typer.echo(f"{error}. {mend}", err=True)
    contacts = Contacts(database)
    if PHONE + phone.address in contacts.sources():
        contacts.remove(phone.address)
    if unsent := empty_outbox(database):
        typer.echo(f"Unsent messages discarded: {unsent}.")
    Paired.forget(database)
    index(home)  # which holds the names too
    typer.echo(f"{_label(phone)} is forgotten, with its contacts.")


def _invite(name: str) -> None:
    typer.echo(f'In the phone\'s Bluetooth settings, choose "{printable(name)}". Waiting...')


def _confirm(phone: "Paired", digits: str) -> bool:
    question = f"Does {_label(phone)} show {digits}?"
    if not digits:
        question = f"{_label(phone)} is already paired with this computer. Use it?"
    # asyncio's own handler would leave Ctrl-C waiting until the question was answered.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return typer.confirm(question)
    finally:
        signal.signal(signal.SIGINT, handler)


def _label(phone: "Paired") -> str:
    return f"{printable(phone.name)} ({phone.address})"
