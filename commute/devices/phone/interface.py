"""What the unit needs of a phone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from commute.model.errors import CommuteError
from commute.model.phone import Call, LinkChanged, MessageArrived


@dataclass(frozen=True)
class CallsChanged:
    calls: Mapping[str, Call]  # all of them, each by a key that is its own for as long as it lasts


@dataclass(frozen=True)
class PhonebookPulled:
    address: str
    vcards: str


News = LinkChanged | CallsChanged | MessageArrived | PhonebookPulled
Tell = Callable[[News], None]  # from any thread


class UnconfirmedError(CommuteError):
    """The request may have been carried out, though nothing said so."""


class Phone(Protocol):
    """Every failure is a CommuteError that can be said to the driver."""

    async def run(self, tell: Tell) -> None:
        """Keep the link up and tell what happens, until cancelled."""

    async def dial(self, number: str) -> None:
        """Does nothing if there is a call with that number already."""

    async def answer(self, key: str) -> None:
        """Take a ringing call, or go back to a held one."""

    async def hang_up(self, key: str) -> None: ...

    async def send(self, number: str, text: str) -> None:
        """Returns once the message has gone. After an UnconfirmedError, it may have."""

    def route(self, volume: int, muted: bool) -> bool:
        """Bring the call's sound to the cabin, and say whether it is there. Blocks.

        It is called again and again during a call, since the sound comes and goes.
        """

    def unroute(self) -> None:
        """Undo `route`. Blocks."""
