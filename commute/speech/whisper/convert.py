"""Turns a published Whisper into a folder of integer graphs with stored silence."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.whisper.engine import (
    POSITIONS,
    SILENCE_STRIDE,
    Arrays,
    Session,
    TokenTree,
    encode_whole_window,
)
from commute.speech.whisper.graph import Graph
from commute.speech.whisper.network import Network
from commute.speech.whisper.vocabulary import vocabulary_of

CALIBRATION_TEXT = (
    "<|startofprev|> Play some music<|startoftranscript|><|notimestamps|> Put on the second album"
    " by my favourite band and turn it up to 11 when Jean-Luc gets to Mississippi"
)


class Checkpoint:
    """A folder of model.safetensors, config.json and tokenizer.json."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._shape = config["encoder_layers"], config["encoder_attention_heads"]
        weights = load_file(folder / "model.safetensors")
        self._weights = {name.removeprefix("model."): array for name, array in weights.items()}
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.vocabulary = vocabulary_of(self.tokenizer)
        self.embeddings = {
            "tokens": self._weights["decoder.embed_tokens.weight"].astype(np.float16),
            "places": self._weights["decoder.embed_positions.weight"],
        }

    def write_encoder(self, folder: Path, calibration: Arrays | None = None) -> Path:
        """With no calibration: as published, in floats, and reporting what calibration needs."""
        graph = Graph(folder / "encoder.onnx", calibration)
        Network(graph, self._weights, *self._shape).encoder(calibration)
        return graph.save()

    def write_decoder(self, folder: Path, calibration: Arrays | None = None) -> Path:
        graph = Graph(folder / "decoder.onnx", calibration)
        Network(graph, self._weights, *self._shape).decoder(self.vocabulary)
        return graph.save()


def convert(published: Path, folder: Path) -> None:
    checkpoint = Checkpoint(published)
    with TemporaryDirectory(dir=folder) as scratch:
        calibration = _calibrate(checkpoint, Path(scratch))
    checkpoint.write_encoder(folder, calibration)
    checkpoint.write_decoder(folder, calibration)
    for name, array in (checkpoint.embeddings | {"vocabulary": checkpoint.vocabulary}).items():
        np.save(folder / f"{name}.npy", array)
    shutil.copyfile(published / "tokenizer.json", folder / "tokenizer.json")


def _calibrate(checkpoint: Checkpoint, scratch: Path) -> Arrays:
    """Runs the whole window in floats on a few clips, and averages what the real graphs store."""
    encoder = Session(checkpoint.write_encoder(scratch))
    decoder = Session(checkpoint.write_decoder(scratch))
    text = tuple(checkpoint.tokenizer.encode(CALIBRATION_TEXT, add_special_tokens=False).ids)
    paths = [text[: length + 1] for length in range(len(text))]
    runs = []
    for clip in _calibration_clips():
        encoded = encode_whole_window(encoder, clip)
        runs.append(
            _summary(encoded | TokenTree(decoder, checkpoint.embeddings, encoded).grow(paths))
        )
    return {name: np.mean([run[name] for run in runs], axis=0) for name in runs[0]}


def _summary(outputs: Arrays) -> Arrays:
    """The ranges, and the keys and values at one position of each stride."""
    kept = np.arange(POSITIONS // SILENCE_STRIDE) * SILENCE_STRIDE + SILENCE_STRIDE // 2
    return {
        name: value if name.startswith("range") else value[:, kept]
        for name, value in outputs.items()
        if name.startswith(("range", "encoder", "decoder"))
    }


def _calibration_clips() -> list[Audio]:
    """Voice-like buzzes in noise. The silence after a clip hardly depends on what was said."""
    random = np.random.default_rng(0)
    seconds = np.arange(SAMPLE_RATE // 5) / SAMPLE_RATE

    def syllable(pitch: float) -> Audio:
        harmonics = np.arange(1, 6000 // pitch)[:, None] * pitch * random.uniform(0.9, 1.1)
        formants = random.uniform([300, 900, 2300], [800, 2200, 3200])
        loudness = (1 / (1 + ((harmonics - formants) / 80) ** 2) / formants).sum(1, keepdims=True)
        buzz: Audio = (loudness * np.sin(2 * np.pi * harmonics * seconds)).sum(0)
        buzz *= np.hanning(len(buzz)) / buzz.std()
        return buzz

    clips = []
    for pitch, syllables, noise in [(110, 7, 0.003), (210, 12, 0.03), (150, 16, 0.2)]:
        clip = np.pad(np.concatenate([syllable(pitch) for _ in range(syllables)]), 4000)
        clips.append((clip + random.normal(0, noise, len(clip))).astype(np.float32))
    return clips


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
