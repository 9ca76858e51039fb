"""The Whisper recogniser: downloaded and converted on first use, then read from the cache."""

import subprocess
import sys
from pathlib import Path
from typing import Self

import numpy as np

from commute.model.audio import SAMPLE_RATE, Audio
from commute.model.errors import CommuteError
from commute.speech.hub import Published
from commute.speech.whisper.engine import Arrays, Session, TokenTree, encode, unheard, weight_levels
from commute.speech.whisper.hearing import WhisperHearing
from commute.speech.whisper.predictor import Predictor
from commute.speech.whisper.vocabulary import Vocabulary
from commute.store.caches import cached, shared_cache

MODELS = {
    "standard": Published("openai/whisper-small.en", "e8727524f962ee844a7319d92be39ac1bd25655a"),
    "light": Published("openai/whisper-base.en", "911407f4214e0e1d82085af863093ec0b66f9cd6"),
}
FORMAT = 2


class Whisper:
    @classmethod
    def load(cls, name: str, models: Path | None = None) -> Self:
        """One of MODELS, from the folder `models` or else from the hub."""
        model = MODELS[name]

        def build(folder: Path) -> None:
            files = ("config.json", "tokenizer.json", "model.safetensors")
            *_, weights = (model.fetch(file, models) for file in files)
            print("Preparing the speech model. This happens once.", file=sys.stderr)
            # In a process of its own, which takes its gigabytes with it.
            converter = sys.executable, "-P", "-m", "commute.speech.whisper.convert"
            if subprocess.run([*converter, weights.parent, folder]).returncode:
                raise CommuteError(f"Could not prepare the speech model in {weights.parent}.")

        version = f"{model.revision[:12]}-{FORMAT}-{weight_levels()}"
        return cls(cached(shared_cache() / "whisper" / f"{name}-{version}", build))

    def __init__(self, folder: Path) -> None:
        self._encoder = Session(folder / "encoder.onnx")
        self._decoder = Session(folder / "decoder.onnx")
        self._vocabulary = Vocabulary(folder)
        self._embeddings = {
            name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in ("tokens", "places")
        }
        self._deaf = self._predictor(unheard(self._encoder))

    def hear(self, audio: Audio) -> WhisperHearing:
        heard = self._predictor(encode(self._encoder, audio))
        return WhisperHearing(heard, self._deaf.fork(), self._vocabulary, len(audio) / SAMPLE_RATE)

    def _predictor(self, encoded: Arrays) -> Predictor:
        return Predictor(TokenTree(self._decoder, self._embeddings, encoded), self._vocabulary)
