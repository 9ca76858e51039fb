"""The peer: faster-whisper small, then RapidFuzz over every way of naming every item."""

import csv
import json
import re
import shutil
import time
from pathlib import Path

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from rapidfuzz import fuzz, process, utils
from safetensors.numpy import load_file

from commute.model.audio import Audio
from commute.model.result import MAX_CHOICES, Choice, Result
from commute.speech.hub import Published
from commute.store.caches import cached, shared_cache
from lm.spoken import bare

SMALL = Published("openai/whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d")
PROMPT = "Play Hey Jude by The Beatles. Put on Rihanna."
CARRIER = re.compile(
    r"^((please|can you|play|put on|i want to hear|listen to|something by|the song( called)?) )+"
)


def read_catalogue(path: Path) -> list[dict]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Peer:
    def __init__(self, catalogue: Path) -> None:
        folder = cached(shared_cache() / "peer" / "whisper-small", _convert)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=2)
        named: dict[str, Choice] = {}
        for row in sorted(
            read_catalogue(catalogue), key=lambda row: -float(row["popularity"] or 0)
        ):
            title, artist, album = bare(row["title"]), row["artist"], bare(row["album"])
            track = Choice("", "track", title, artist)
            for wording, choice in [
                (artist, Choice("", "artist", artist)),
                (f"the album {album} by {artist}", Choice("", "album", album, artist)),
                (title, track),
                (f"{title} by {artist}", track),
                (f"{artist} {title}", track),
                (f"{title} from {album}", track),
            ]:
                named.setdefault(_plain(wording), choice)
        self._wordings, self._choices = list(named), list(named.values())

    def ask(self, audio: Audio) -> Result:
        started = time.perf_counter()
        segments, _ = self._model.transcribe(
            audio,
            language="en",
            beam_size=5,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=48,
            initial_prompt=PROMPT,
        )
        heard = "".join(segment.text for segment in segments).strip()
        query = CARRIER.sub("", _plain(heard))
        best = process.extract(query, self._wordings, scorer=fuzz.ratio, limit=20) if query else []
        choices = tuple(dict.fromkeys(self._choices[place] for *_, place in best))[:MAX_CHOICES]
        elapsed_ms = 1000 * (time.perf_counter() - started)
        return Result(heard, "play", "act" if choices else "reject", choices, {}, elapsed_ms)


def _plain(text: str) -> str:
    return " ".join(utils.default_process(text).split())


def _convert(folder: Path) -> None:
    """What CTranslate2's own converter does, without its need for PyTorch."""
    config = json.loads(SMALL.fetch("config.json").read_bytes())
    weights = load_file(SMALL.fetch("model.safetensors"))
    spec = WhisperSpec(*[config["encoder_layers"], config["encoder_attention_heads"]] * 2)

    def linear(target: object, *names: str) -> None:
        matrices = [weights[f"model.{name}.weight"] for name in names]
        none = np.zeros(len(matrices[0]), np.float32)
        target.weight = np.concatenate(matrices)
        target.bias = np.concatenate([weights.get(f"model.{name}.bias", none) for name in names])

    def norm(target: object, name: str) -> None:
        target.gamma, target.beta = weights[f"model.{name}.weight"], weights[f"model.{name}.bias"]

    def attention(target: object, name: str, *groups: str) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for part, group in zip(target.linear, (*groups, "out"), strict=True):
            linear(part, *(f"{name}.{letter}_proj" for letter in group.split()))

    for side, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = weights[f"model.{side}.embed_positions.weight"]
        norm(half.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(half.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    embeddings = weights["model.decoder.embed_tokens.weight"]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings

    shutil.copyfile(SMALL.fetch("tokenizer.json"), folder / "tokenizer.json")
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    spec.register_vocabulary(sorted(numbers, key=numbers.get))
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.config.lang_ids = [
        n for token, n in added.items() if re.fullmatch(r"<\|\w{2,3}\|>", token)
    ]
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
