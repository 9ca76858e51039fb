"""Requests and results as JSON, the same for the command line and the control socket."""

import io
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AllowInfNan, BaseModel, Field, NaiveDatetime, ValidationError

from commute.model.audio import Audio
from commute.model.context import Context, Message
from commute.model.errors import CommuteError
from commute.model.result import Choice, Kind, Result
from commute.speech.decoding import read_audio

Ask = Callable[[str | Audio, Context], Result]

_FORMS = ("text", "audio", "audio_base64")

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]
Point = tuple[Latitude, Longitude, Annotated[float, AllowInfNan(False)]]
Stroke = Annotated[tuple[Point, ...], Field(min_length=1, max_length=10_000)]
Name = Annotated[str, Field(max_length=1000)]


class _Touch(BaseModel):
    kind: Kind
    name: Name
    artist: Name | None = None


class _ReplyTo(BaseModel):
    sender: Name = Field(alias="from")
    text: Annotated[str, Field(max_length=10_000)] = ""


class _Surroundings(BaseModel):
    touch: _Touch | None = None
    reply_to: _ReplyTo | None = None
    strokes: Annotated[tuple[Stroke, ...], Field(max_length=20)] = ()
    position: tuple[Latitude, Longitude] | None = None
    time: NaiveDatetime | None = None
    moving: bool = False
    before: Annotated[tuple[str, ...], Field(max_length=20)] = ()


def answer(ask: Ask, request: Any, folder: Path | None) -> Result:
    """Ask a request in its context, after the earlier turns that it names."""
    said, around = parse_request(request, folder), _surroundings(request)
    reply_to = Message(**vars(around.reply_to)) if around.reply_to else None
    context = Context(
        reply_to=reply_to, position=around.position, time=around.time, moving=around.moving
    )
    for text in around.before:
        context = context.after(ask(text, context))
    if touch := around.touch:
        touched = Choice("", touch.kind, touch.name, touch.artist or "")
        context = replace(context, salient=(touched, *context.salient))
    return ask(said, replace(context, strokes=around.strokes))


def parse_request(request: object, folder: Path | None) -> str | Audio:
    """The text or the sound of a request. Keys that it does not know are ignored.

    An `audio` path is taken from `folder`. With no folder, no file is read.
    """
    if not isinstance(request, dict):
        raise CommuteError('A request is a JSON object, such as {"text": "play some jazz"}.')
    forms = [form for form in _FORMS if request.get(form) is not None]
    if not forms:
        raise CommuteError('A request needs "text", "audio" or "audio_base64".')
    form = forms[-1]  # text beside a clip is its transcript
    value = request[form]
    if not isinstance(value, str):
        raise CommuteError(f'A request\'s "{form}" must be a string.')
    if form == "text":
        return value
    if form == "audio_base64":
        return read_audio(_from_base64(value))
    if folder is None:
        raise CommuteError('Files are not read over this connection: send "audio_base64".')
    return read_audio(folder / value)


def result_json(result: Result, explain: bool = False) -> dict[str, object]:
    return {
        "heard": result.heard,
        "intent": result.intent,
        "decision": result.decision,
        "choices": [_choice_json(choice, explain) for choice in result.choices],
        **({"slots": dict(result.slots)} if result.slots else {}),
        **({"answer": result.answer} if result.answer else {}),
        **({"question": result.question} if result.question else {}),
        **result.details,
        "elapsed_ms": round(result.elapsed_ms),
    }


def _surroundings(request: dict[str, Any]) -> _Surroundings:
    try:
        return _Surroundings.model_validate({k: v for k, v in request.items() if v is not None})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise CommuteError(f'Bad "{place}" in a request: {first["msg"]}.') from error


def _choice_json(choice: Choice, explain: bool) -> dict[str, object]:
    found: dict[str, object] = {"kind": choice.kind, "name": choice.name}
    if choice.artist:
        found["artist"] = choice.artist
    if choice.version:
        found["version"] = choice.version
    found |= choice.details
    found["probability"] = round(float(choice.probability), 4)
    if explain:
        found["scores"] = {stage: round(float(score), 4) for stage, score in choice.scores.items()}
    return found


def _from_base64(text: str) -> io.BytesIO:
    try:
        return io.BytesIO(b64decode(text))
    except ValueError as error:
        raise CommuteError('A request\'s "audio_base64" is not base64.') from error
