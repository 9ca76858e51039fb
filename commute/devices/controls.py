"""What every wheel and every source of motion has in common."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from commute.devices.feed import Feed
from commute.model.events import Button, Event, Pressed, Released


class Control(Protocol):
    """A wheel, or something that knows whether the car moves."""

    def events(self) -> Feed[Event]: ...


class Buttons:
    """Turns the levels of named inputs into presses and releases."""

    def __init__(self, mapping: Mapping[str, Button]) -> None:
        self._mapping = mapping
        self._down: set[str] = set()

    def set(self, name: str, down: bool) -> Iterator[Event]:
        if name in self._mapping and down != (name in self._down):
            self._down ^= {name}
            yield (Pressed if down else Released)(self._mapping[name])

    def release_all(self) -> Iterator[Event]:
        """For when the wheel has gone, or a button held at that moment would stay down."""
        for name in sorted(self._down):
            yield from self.set(name, False)
