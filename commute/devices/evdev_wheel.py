"""Buttons from a Linux input device: a button box, a remote, or a game wheel."""

import os
import select
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress

from evdev import InputDevice, InputEvent, ecodes, list_devices
from evdev.eventio import EventIO

from commute.devices.controls import Buttons
from commute.devices.feed import TICK_S, Feed
from commute.model.errors import CommuteError
from commute.model.events import Button, Event

_HATS = range(ecodes.ABS_HAT0X, ecodes.ABS_HAT3Y + 1)


class EvdevWheel:
    def __init__(self, device: str, mapping: Mapping[str, Button]) -> None:
        """`device` is a name or a path. Raises CommuteError if an input's name is unknown."""
        self._device = device
        self._mapping = {_usual_name(name): button for name, button in mapping.items()}

    def events(self) -> Feed[Event]:
        buttons = Buttons(self._mapping)
        try:
            path = self._device if self._device.startswith("/") else _paths()[self._device]
            with closing(_Reader(path)) as reader:
                while True:
                    yield None
                    if select.select([reader], [], [], TICK_S)[0]:
                        for name, down in reader.inputs():
                            yield from buttons.set(name, down)
        except (OSError, KeyError) as error:
            yield from buttons.release_all()
            problem = (
                "may not be read" if isinstance(error, PermissionError) else "is not connected"
            )
            raise CommuteError(f"The wheel {self._device} {problem}") from error


def presses(devices: Mapping[str, str], wait: bool) -> Feed[tuple[str, str]]:
    """(device, input) for each press on any device: those found, and `devices` by path."""
    with ExitStack() as stack:
        readers = {}
        for device, path in {**_paths(), **devices}.items():
            with suppress(OSError):
                readers[stack.enter_context(closing(_Reader(path)))] = device
        while True:
            yield None
            for reader in select.select(list(readers), [], [], TICK_S if wait else 0)[0]:
                try:
                    yield from ((readers[reader], name) for name, down in reader.inputs() if down)
                except OSError:
                    del readers[reader]


class _Reader(EventIO):
    """Only reads, so unlike InputDevice it takes any file of input events."""

    def __init__(self, path: str) -> None:
        self.fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)

    def inputs(self) -> list[tuple[str, bool]]:
        events = list(self.read())
        if not events:
            raise OSError("end of file")
        return [level for event in events for level in _levels(event)]

    def close(self) -> None:
        os.close(self.fd)


def _paths() -> dict[str, str]:
    """The path of each device that can be opened, by its name."""
    paths = {}
    for path in sorted(list_devices(), reverse=True):
        with suppress(OSError), closing(InputDevice(path)) as device:
            paths[device.name] = path
    return paths


def _levels(event: InputEvent) -> Iterator[tuple[str, bool]]:
    if event.type == ecodes.EV_KEY:
        yield _name(event.type, event.code), event.value != 0
    elif event.type == ecodes.EV_ABS and event.code in _HATS:
        yield _name(event.type, event.code) + "-", event.value < 0
        yield _name(event.type, event.code) + "+", event.value > 0


def _name(kind: int, code: int) -> str:
    """Some codes have several names, and some of a game wheel's have none."""
    names = ecodes.bytype[kind].get(code, str(code))
    return names if isinstance(names, str) else names[-1]


def _usual_name(written: str) -> str:
    name = written.upper()
    code = ecodes.ecodes.get(name.rstrip("+-"))
    if name.isdecimal():
        return _name(ecodes.EV_KEY, int(name))
    if code is not None and name.startswith(("KEY_", "BTN_")) and name[-1] not in "+-":
        return _name(ecodes.EV_KEY, code)
    if code is not None and name.startswith("ABS_HAT") and name[-1] in "+-":
        return name
    raise CommuteError(f"{written} is not a key, a button or a hat's direction")
