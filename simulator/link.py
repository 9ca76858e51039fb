"""The head unit, as a study sees it: through its control interface, or simulated."""

from collections.abc import Iterable
from typing import Any, Protocol

from commute.model.events import Input
from commute.runtime.conditions import Treatment

Message = dict[str, Any]  # {"event": ...} or {"view": ...}, as the control socket sends them


class Link(Protocol):
    def send(self, event: Input) -> None: ...

    def treat(self, treatment: Treatment) -> None: ...

    def news(self, now: float) -> Iterable[tuple[float, Message]]:
        """What has come since the last call, each with the monotonic time at which it came."""
