"""The control interface's messages, as JSON. docs/control.md is their reference."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake
from pydantic_core import from_json

from commute.model.errors import CommuteError
from commute.model.events import Commanded, Input
from commute.runtime.conditions import Treatment

VERSION = 1
VERBS = ("hello", "ask", "send", "subscribe", "conditions")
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


def verb_of(message: Mapping[str, object]) -> str:
    verbs = [verb for verb in VERBS if verb in message]
    if len(verbs) != 1:
        raise CommuteError(f"A message needs exactly one of these keys: {', '.join(VERBS)}.")
    return verbs[0]


def read_event(body: object) -> Input:
    """`{"type": "pressed", "button": "talk"}` is `Pressed("talk")`."""
    if not isinstance(body, dict) or (name := str(body.get("type"))) not in _INPUTS:
        raise CommuteError(f'An event is an object whose "type" is one of: {", ".join(_INPUTS)}.')
    given = {key: value for key, value in body.items() if key != "type"}
    event: Input = _read(_INPUTS[name], name, given)
    values = (event.slots if isinstance(event, Commanded) else vars(event)).values()
    if any(isinstance(value, int | float) and abs(value) > MAX_NUMBER for value in values):
        raise CommuteError(f"A number in an event may be at most {MAX_NUMBER}.")
    return event


def read_treatment(body: object) -> Treatment:
    if not isinstance(body, dict):
        raise CommuteError('"conditions" takes an object, such as {"replies": "templates"}.')
    treatment: Treatment = _read(Treatment, "conditions", body)
    if treatment.clip and treatment.clip.suffix != ".wav":
        raise CommuteError('The name of a "clip" must end in .wav.')
    return treatment


def _read(kind: Any, name: str, given: dict[str, Any]) -> Any:
    text = json.dumps(given, ensure_ascii=False)
    if len(text) > MAX_EVENT_CHARACTERS:
        raise CommuteError(f"An event may have at most {MAX_EVENT_CHARACTERS} characters.")
    if unknown := given.keys() - {field.name for field in fields(kind)}:
        raise CommuteError(f'"{name}" has no field "{min(unknown)}".')
    try:
        return _adapter(kind).validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise CommuteError(f'Bad "{first["loc"][0]}" in "{name}": {first["msg"]}.') from error
