"""Runs a converted model: the encoder once for a clip, the decoder over a growing tree."""

import copy
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.stopping import stop_if_asked
from commute.speech.whisper.features import SAMPLES_PER_POSITION, log_mel

Arrays = dict[str, NDArray[Any]]
Tokens = tuple[int, ...]

POSITIONS = 30 * SAMPLE_RATE // SAMPLES_PER_POSITION
SILENCE_STRIDE = 16  # one stored position of silence stands for this many
LIVE_SILENCE = 2  # positions after the clip that are computed, at the least
HIDDEN = -1e9


def weight_levels() -> int:
    """The largest integer weight. x86 without VNNI sums pairs of products in 16 bits, where
    weights past 7 bits would saturate."""
    processor = Path("/proc/cpuinfo").read_text()
    return 63 if "sse2" in processor and "vnni" not in processor else 127


class Session:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(len(os.sched_getaffinity(0)), 4)
        # Shapes never repeat, so plans and pooled memory would only pile up.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Arrays) -> Arrays:
        stop_if_asked()
        return dict(zip(self._outputs, self._session.run(None, inputs), strict=True))


def encode(encoder: Session, audio: Audio) -> Arrays:
    """What the decoder attends to: the clip, and stored silence for the rest of the window."""
    strides = (len(audio) // SAMPLES_PER_POSITION + LIVE_SILENCE) // SILENCE_STRIDE + 1
    live = strides * SILENCE_STRIDE
    bias = np.zeros(live + POSITIONS // SILENCE_STRIDE, np.float32)
    bias[live:] = np.log(SILENCE_STRIDE)
    bias[live : live + strides] = HIDDEN  # stored positions that the clip itself covers
    return encoder.run({"mel": log_mel(audio, live), "heard_bias": bias}) | {"heard_bias": bias}


def unheard(encoder: Session) -> Arrays:
    """As `encode`, but with the stored keys and values alone, and so of no clip at all."""
    stored = POSITIONS // SILENCE_STRIDE
    encoded = encode(encoder, np.zeros(0, np.float32)) | {
        "heard_bias": np.zeros(stored, np.float32)
    }
    return {name: x[:, -stored:].copy() if x.ndim > 1 else x for name, x in encoded.items()}


def encode_whole_window(encoder: Session, audio: Audio) -> Arrays:
    """As `encode`, but the published way, for a graph that has no stored silence."""
    bias = np.zeros(POSITIONS, np.float32)
    return encoder.run({"mel": log_mel(audio, POSITIONS), "heard_bias": bias}) | {
        "heard_bias": bias
    }


class TokenTree:
    """The decoder's state for one clip. Each prefix is decoded once, whoever asks for it.

    Beams and rescored wordings are all paths in this tree, so they share their keys and values
    and nothing is ever copied or reordered.
    """

    def __init__(self, decoder: Session, embeddings: Arrays, encoded: Arrays) -> None:
        self._decoder = decoder
        self._embeddings = embeddings
        self._state = {"heard_bias": encoded["heard_bias"]}
        for name, heard in encoded.items():
            if name.startswith("decoder"):
                self._state[name] = heard
                self._state[name.replace("encoder_attn", "self_attn")] = heard[:, :0]
        self._ancestry: dict[Tokens, list[int]] = {(): []}  # where each path's nodes are stored
        self._size = 0

    def fork(self) -> Self:
        other = copy.copy(self)
        other._state, other._ancestry = dict(self._state), dict(self._ancestry)
        return other

    def grow(self, paths: Sequence[Tokens]) -> Arrays:
        """Decode distinct paths in one pass. `logits` has a row for the token after each."""
        prefixes = {path[:length] for path in paths for length in range(1, len(path))}
        nodes = sorted((prefixes - self._ancestry.keys()).union(paths))
        for node in nodes:
            self._ancestry[node] = [*self._ancestry[node[:-1]], self._size]
            self._size += 1
        seen = np.full((len(nodes), self._size), HIDDEN, np.float32)
        for row, node in zip(seen, nodes, strict=True):
            row[self._ancestry[node]] = 0
        tokens = self._embeddings["tokens"][[node[-1] for node in nodes]].astype(np.float32)
        tokens += self._embeddings["places"][[len(node) - 1 for node in nodes]]
        rows = np.array([nodes.index(path) for path in paths])
        outputs = self._decoder.run(
            self._state | {"tokens": tokens, "seen_bias": seen, "rows": rows}
        )
        for name, value in outputs.items():
            if name.startswith("next "):
                self._state[name.removeprefix("next ")] = value
        return outputs
