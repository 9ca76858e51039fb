"""The wheels and the source of motion that the settings name. Each library loads only if used."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from commute.devices.controls import Control
from commute.devices.gpsd import Gpsd
from commute.model.errors import CommuteError
from commute.model.events import Button
from commute.store.settings import Settings, bad_setting, save_setting


def configured_controls(settings: Settings, path: Path) -> dict[str, Control]:
    """By the name under which a fault is reported. `path` is only for naming a bad setting."""
    controls: dict[str, Control] = {}
    for device, mapping in settings.wheel.evdev.items():
        from commute.devices.evdev_wheel import EvdevWheel

        with _setting(path, f"wheel.evdev.{device}"):
            controls[f"wheel {device}"] = EvdevWheel(device, mapping)
    if settings.uses_can:
        from commute.devices.can_bus import CanBus, CanControls

        with _setting(path, "can.dbc"):
            bus = CanBus(settings.can)
        parked_when = settings.motion.parked_when if settings.motion.source == "can" else ()
        for key, texts in (("wheel.can", settings.wheel.can), ("motion.parked_when", parked_when)):
            with _setting(path, key):
                for text in texts:
                    bus.condition(text)
        controls["can"] = CanControls(bus, settings.wheel.can, parked_when)
    if settings.motion.source == "gpsd":
        controls["gpsd"] = Gpsd(settings.motion.gpsd_host, settings.motion.gpsd_port)
    return controls


def wheel_faults(path: Path) -> list[str]:
    """Try once each wheel and source of motion that the settings file names."""
    faults = []
    for control in configured_controls(Settings.load(path), path).values():
        try:
            with closing(control.events()) as events:
                next(events)
        except CommuteError as error:
            faults.append(str(error))
    return faults


def learn_button(path: Path, button: Button, seconds: float) -> str:
    """Map the next press on an input device or the CAN bus to `button`, and say what it was."""
    from commute.devices.evdev_wheel import presses

    settings = Settings.load(path)
    deadline = time.monotonic() + seconds
    key: tuple[str, ...] = ()
    with ExitStack() as stack:
        by_path = {device: device for device in settings.wheel.evdev if device.startswith("/")}
        # CAN frames come thick and fast, so with a bus to follow, the devices are only glanced at.
        keys = stack.enter_context(closing(presses(by_path, wait=not settings.can.dbc)))
        signals: Iterator[str | None] = iter(())
        if settings.can.dbc:
            from commute.devices.can_bus import CanBus

            with _setting(path, "can.dbc"):
                signals = stack.enter_context(closing(CanBus(settings.can).presses()))
        while not key:
            if time.monotonic() > deadline:
                raise CommuteError(
                    "No button was pressed. Input devices can be read by the group input, "
                    "and the CAN bus is followed once can.dbc is set."
                )
            if press := next(keys):
                key = ("evdev", *press)
            elif condition := next(signals, None):
                key = ("can", condition)
    save_setting(path, ("wheel", *key), button)
    return f"{key[-1]} on {key[1] if key[0] == 'evdev' else 'the CAN bus'}"


@contextmanager
def _setting(path: Path, key: str) -> Iterator[None]:
    try:
        yield
    except CommuteError as error:
        raise bad_setting(path, key, str(error)) from error
