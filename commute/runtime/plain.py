"""Events and Views as JSON, the same for the control socket and a study's recording."""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_snake

from commute.model.events import Event
from commute.model.result import Result
from commute.runtime.requests import result_json


def encode(message: Mapping[str, object]) -> str:
    return json.dumps(message, default=_plain)


def write_event(event: Event) -> dict[str, object]:
    return {"type": to_snake(type(event).__name__), **vars(event)}


def _plain(value: Any) -> object:
    if isinstance(value, Result):
        return result_json(value)
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Path | datetime):
        return str(value)
    return sorted(value) if isinstance(value, frozenset) else float(value)
