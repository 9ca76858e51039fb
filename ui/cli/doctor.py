"""`commute doctor`: try each part that the unit needs, and say how to mend those that fail."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from commute.model.errors import CommuteError
from commute.model.events import Button
from commute.store.home import Home
from ui.cli.content import printable

if TYPE_CHECKING:
    from commute.store.settings import Settings

LISTEN_S = 3.0
LEARN_S = 15.0


def doctor(
    ctx: typer.Context,
    learn: Annotated[
        Button | None,
        typer.Option(
            metavar="BUTTON",
            help=f"Learn a button by having it pressed: {', '.join(get_args(Button))}.",
        ),
    ] = None,
) -> None:
    """Check each part, and say how to mend it.

    The parts are the microphone, speaker, wheel, phone, library and models.
    """
    from commute.store.settings import Settings

    home = Home.at(ctx.obj)
    settings = Settings.load(home.settings)
    if learn:
        _learn(home.settings, learn)
        return
    typer.echo(f"Settings are in {home.settings}")
    results = [
        _check("Microphone", lambda: _microphone(settings), _mend_sound("microphone", "arecord")),
        _check("Speaker", lambda: _speaker(settings), _mend_sound("speaker", "aplay")),
        _check("Wheel", lambda: _wheel(home.settings, settings), _MEND_WHEEL),
        *check_phone(home, settings),
        _check("Library", lambda: _library(home)),
        _check("Models", lambda: _models(home, settings), _mend_models(settings)),
    ]
    if not all(results):
        raise typer.Exit(1)


_MEND_WHEEL = (
    "Plug it in, and see that you are in the group input. Bring a CAN interface up with"
    " `sudo ip link set can0 up type can bitrate 500000`."
)
_MEND_PHONE = (
    "Bring it near with Bluetooth on. Install bluez and ofono, and let this user talk to oFono"
    " (docs/phone.md). If it has forgotten the car, run `commute phone forget` and pair again."
)
_MEND_MESSAGES = "Install bluez-obexd, and allow messages in the phone's Bluetooth settings."
_MEND_ROUTE = (
    "Have PulseAudio or PipeWire take its hands-free sound from oFono (docs/phone.md), and see"
    " the settings calls.microphone and calls.speaker."
)


def _mend_models(settings: "Settings") -> str:
    if not settings.speech.models:
        return ""
    return "Complete that folder, or take out the setting speech.models to download them."


def _mend_sound(setting: str, lister: str) -> str:
    return (
        f"Plug it in and unmute it. To use another, put part of its name from `{lister} -l` in the"
        f" setting sound.{setting}."
    )


def _check(part: str, attempt: Callable[[], str], mend: str = "") -> bool:
    """`mend` is for faults whose own messages do not say what to do."""
    try:
        finding = attempt()
    except CommuteError as error:
        typer.echo(f"{typer.style('FAIL', fg='red', bold=True)}  {part}: {error}")
        if mend:
            typer.echo(f"      {mend}")
        return False
    typer.echo(f"{typer.style('ok', fg='green', bold=True)}    {part}: {finding}")
    return True


def _microphone(settings: "Settings") -> str:
    from rich.progress import BarColumn, Progress

    from commute.devices.microphone import measure_level

    peak = 0.0
    with Progress("      Say something", BarColumn(), transient=True) as meter:
        bar = meter.add_task("", total=1.0)
        for level in measure_level(settings.sound.microphone, LISTEN_S):
            meter.update(bar, completed=level)
            peak = max(peak, level)
    if not peak:
        raise CommuteError("It hears nothing at all.")
    return f"its level reached {peak:.0%}; speech should pass 50%."


def _speaker(settings: "Settings") -> str:
    from commute.devices.speaker import play_test_sound

    play_test_sound(settings.sound.speaker)
    return "a chime was played. If you did not hear it, see the setting sound.speaker."


def _wheel(path: Path, settings: "Settings") -> str:
    from commute.devices.wheel import wheel_faults

    if faults := wheel_faults(path):
        raise CommuteError("; ".join(faults))
    found = [*settings.wheel.evdev, *([settings.can.channel] if settings.uses_can else [])]
    if not found:
        return "only the keyboard is mapped. Add a button with `commute doctor --learn talk`."
    return f"found {', '.join(found)}."


def check_phone(home: Home, settings: "Settings") -> list[bool]:
    import asyncio

    from commute.devices.phone.audio import CallAudio
    from commute.devices.phone.checks import check_calls, check_messages
    from commute.devices.phone.paired import Paired
    from commute.store.database import Database

    try:
        phone = Paired.recall(Database(home.database))
    except CommuteError:  # which the library's check reports
        return []
    if not phone:
        return [_check("Phone", lambda: "none is paired. Pair one with `commute phone pair`.")]

    def calls() -> str:
        asyncio.run(check_calls(phone.address))
        return f"{printable(phone.name)} is connected, and can make calls."

    def messages() -> str:
        asyncio.run(check_messages(phone.address))
        return "the phone shares them."

    if not _check("Phone", calls, _MEND_PHONE):
        return [False]
    return [
        True,
        _check("Messages", messages, _MEND_MESSAGES),
        _check("Call audio", CallAudio(phone.address, settings.calls).describe, _MEND_ROUTE),
    ]


def _library(home: Home) -> str:
    from commute.apps.music.library import Library
    from commute.store.database import Database

    library = Library(Database(home.database))
    if missing := library.missing_drives():
        raise CommuteError(f"Mount the missing music at {', '.join(map(str, missing))}.")
    if not (songs := library.count("track")):
        raise CommuteError("There is no music. Add some with `commute add music FOLDER`.")
    return f"{songs:,} songs."


def _models(home: Home, settings: "Settings") -> str:
    from commute.model.audio import SAMPLE_RATE
    from commute.runtime.assistant import Assistant
    from commute.speech.voice import Voice
    from commute.store.caches import discard_damaged, shared_cache
    from lm.spoken import SpokenForms

    damaged = discard_damaged(shared_cache()) + discard_damaged(home.cache)
    assistant = Assistant(home.root)
    assistant.refresh()
    assistant.prepare()
    with closing(Voice(settings.speech, (), SpokenForms())) as voice:
        voice.read("Ready", SAMPLE_RATE)
    mended = f" Damaged caches, which are made again: {damaged}." if damaged else ""
    return f"the {settings.speech.model} recogniser and the voice load.{mended}"


def _learn(path: Path, button: Button) -> None:
    from commute.devices.wheel import learn_button

    typer.echo(f"Press and release the button that is to be {button}.")
    learned = learn_button(path, button, LEARN_S)
    typer.echo(f"{learned} is now {button}, from the next start. It is saved in {path}.")
