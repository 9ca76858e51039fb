"""The first download brings every model, so that no later request needs the network."""

from contextlib import suppress
from pathlib import Path

from commute.model.errors import CommuteError
from commute.speech.hub import PIPER_VOICES
from commute.speech.synthesiser import VOICE
from commute.understand.embedding import MODEL

_FILES = (
    (MODEL, "tokenizer.json"),
    (MODEL, "onnx/model_quantized.onnx"),
    (PIPER_VOICES, VOICE),
    (PIPER_VOICES, f"{VOICE}.json"),
)


def download_the_rest(models: Path | None) -> None:
    """What the recogniser does not need. One that is missing is reported where it is used."""
    with suppress(CommuteError):
        for model, file in _FILES:
            model.fetch(file, models)
