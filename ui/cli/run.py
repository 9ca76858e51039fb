"""`commute run` and `commute demo`: the head unit."""

import signal
from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from commute.store.home import Home

Headless = Annotated[
    bool, typer.Option("--headless", help="Open no window: use the wheel and the control socket.")
]


def run(ctx: typer.Context, headless: Headless = False) -> None:
    """Start the head unit on your music and devices."""
    _operate(Home.at(ctx.obj), headless, demo=False)


def demo(ctx: typer.Context, headless: Headless = False) -> None:
    """Try the head unit on sample music, which is kept apart from yours."""
    _operate(Home.at(Home.at(ctx.obj).root / "demo"), headless, demo=True)


def _operate(home: Home, headless: bool, demo: bool) -> None:
    """Returns when the window is closed, or at Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        from commute.runtime.unit import Unit
        from ui.control.service import claim, control

        stack.enter_context(claim(home))
        if demo:
            from commute.apps.music.demo import install

            install(home)
        unit = Unit(home, demo=demo)
        wait = signal.pause
        if not headless:
            from ui.screen.window import Window

            window = Window(unit.settings, unit.send)
            window.show(unit.view)
            unit.subscribe(window.show)
            wait = window.run
        stack.enter_context(unit)
        stack.enter_context(control(unit))
        typer.echo(f"Commute is running, with its control socket at {home.socket}", err=True)
        if not headless:
            keys = (f"{key}: {button}" for key, button in unit.settings.wheel.keyboard.items())
            typer.echo(f"Keys: {', '.join(keys)}", err=True)
        wait()
