"""The control interface's messages, as JSON. docs/control.md is their reference."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake
from pydantic_core import from_json

from commute.model.errors import CommuteError
from commute.model.events import Commanded, Event, Input
from commute.model.result import Result
from commute.runtime.requests import result_json

VERSION = 1
VERBS = ("hello", "ask", "send", "subscribe")
MAX_EVENT_CHARACTERS = 4096
MAX_NUMBER = 1_000_000

_INPUTS = {to_snake(kind.__name__): kind for kind in get_args(Input)}
_adapter = cache(TypeAdapter)


def decode(text: str | bytes) -> dict[str, Any]:
    try:
        message = from_json(text, allow_inf_nan=False)  # which also refuses deep nesting
    except ValueError as error:
        raise CommuteError(f"The message is not JSON: {error}.") from error
    if not isinstance(message, dict):
        raise CommuteError("A message must be a JSON object.")
    return message


def encode(message: Mapping[str, object]) -> str:
    return json.dumps(message, default=_plain)


def verb_of(message: Mapping[str, object]) -> str:
    verbs = [verb for verb in VERBS if verb in message]
    if len(verbs) != 1:
        raise CommuteError(f"A message needs exactly one of these keys: {', '.join(VERBS)}.")
    return verbs[0]


def read_event(body: object) -> Input:
    """`{"type": "pressed", "button": "talk"}` is `Pressed("talk")`."""
    if not isinstance(body, dict) or (name := str(body.get("type"))) not in _INPUTS:
        raise CommuteError(f'An event is an object whose "type" is one of: {", ".join(_INPUTS)}.')
    text = json.dumps(body, ensure_ascii=False)
    if len(text) > MAX_EVENT_CHARACTERS:
        raise CommuteError(f"An event may have at most {MAX_EVENT_CHARACTERS} characters.")
    if unknown := body.keys() - {"type", *(field.name for field in fields(_INPUTS[name]))}:
        raise CommuteError(f'The event "{name}" has no field "{min(unknown)}".')
    try:
        event: Input = _adapter(_INPUTS[name]).validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise CommuteError(f'Bad "{first["loc"][0]}" in "{name}": {first["msg"]}.') from error
    values = (event.slots if isinstance(event, Commanded) else vars(event)).values()
    if any(isinstance(value, int | float) and abs(value) > MAX_NUMBER for value in values):
        raise CommuteError(f"A number in an event may be at most {MAX_NUMBER}.")
    return event


def write_event(event: Event) -> dict[str, object]:
    return {"type": to_snake(type(event).__name__), **vars(event)}


def _plain(value: Any) -> object:
    if isinstance(value, Result):
        return result_json(value)
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Mapping):
        return dict(value)
    return sorted(value) if isinstance(value, frozenset) else float(value)
