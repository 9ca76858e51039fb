"""How every device hands over what it has."""

from collections.abc import Callable, Generator
from typing import TypeVar

from commute.model.events import Event

T = TypeVar("T")

# What a device gives while it works. It opens at the first step, raises CommuteError when it is
# missing or gone, and yields None at least every TICK_S when it has nothing else.
Feed = Generator[T | None, None, None]
Send = Callable[[Event], None]

TICK_S = 0.25
