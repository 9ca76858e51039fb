"""What a study changes about how the driver's turns are understood."""

from commute.model.audio import Audio
from commute.model.context import Context
from commute.model.result import Result
from commute.runtime.requests import Ask


class Conditions:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def ask(self, request: str | Audio, context: Context) -> Result:
        return self._ask(request, context)
