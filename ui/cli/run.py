"""`commute run` and `commute demo`: the head unit."""

import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from commute.store.home import Home

if TYPE_CHECKING:
    from commute.runtime.unit import Unit

_MAIN_BUTTONS = ("talk", "cancel", "select")

Headless = Annotated[
    bool, typer.Option("--headless", help="Open no window: use the wheel and the control socket.")
]


def run(ctx: typer.Context, headless: Headless = False) -> None:
    """Start the head unit on your content and devices."""
    operate(Home.at(ctx.obj), headless, demo=False)


def demo(ctx: typer.Context, headless: Headless = False) -> None:
    """Try the head unit. It has sample content, kept apart from yours, and a pretend phone."""
    operate(Home.at(Home.at(ctx.obj).root / "demo"), headless, demo=True)


def operate(home: Home, headless: bool, demo: bool, pretend: bool = False) -> None:
    """Returns when the window is closed, or at Ctrl-C or SIGTERM.

    With `pretend` the phone is the demo's, so nobody can be called or sent a message.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        from commute.devices.phone.pretend import PretendPhone
        from commute.runtime import samples
        from commute.runtime.unit import Unit
        from ui.control.service import control

        stack.enter_context(home.claimed())
        if demo:
            samples.install(home)
        unit = Unit(home, demo=demo, phone=PretendPhone() if pretend else None)
        wait = signal.pause if headless else _open_window(unit)
        stack.enter_context(unit)
        stack.enter_context(control(unit))
        typer.echo(f"Commute is running, with its control socket at {home.socket}", err=True)
        wait()


def _open_window(unit: "Unit") -> Callable[[], None]:
    """Gives the function that runs it."""
    from commute.store.settings import bad_setting
    from ui.screen.window import Window

    window, keyboard = Window(unit.settings, unit.send, unit.home), unit.settings.wheel.keyboard
    if unknown := keyboard.keys() - window.keys:
        problem = f"there is no such key. Use one of: {' '.join(sorted(window.keys))}"
        raise bad_setting(unit.home.settings, f"wheel.keyboard.{min(unknown)}", problem)
    window.show(unit.view)
    unit.subscribe(window.show)
    keys = (f"{key} is {button}" for key, button in keyboard.items() if button in _MAIN_BUTTONS)
    typer.echo(f"Keys: {', '.join(keys)}.", err=True)
    return window.run
