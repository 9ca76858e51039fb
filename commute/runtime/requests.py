"""Requests and results as JSON, the same for the command line and the control socket."""

import io
from base64 import b64decode
from pathlib import Path

from commute.model.audio import Audio
from commute.model.errors import CommuteError
from commute.model.result import Choice, Result
from commute.speech.decoding import read_audio

_FORMS = ("text", "audio", "audio_base64")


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
        "elapsed_ms": round(result.elapsed_ms),
    }


def _choice_json(choice: Choice, explain: bool) -> dict[str, object]:
    found: dict[str, object] = {"kind": choice.kind, "name": choice.name}
    if choice.artist:
        found["artist"] = choice.artist
    if choice.version:
        found["version"] = choice.version
    found["probability"] = round(float(choice.probability), 4)
    if explain:
        found["scores"] = {stage: round(float(score), 4) for stage, score in choice.scores.items()}
    return found


def _from_base64(text: str) -> io.BytesIO:
    try:
        return io.BytesIO(b64decode(text))
    except ValueError as error:
        raise CommuteError('A request\'s "audio_base64" is not base64.') from error
