"""Sentences as vectors, which lie close together when they mean much the same."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from commute.speech.hub import Published
from commute.understand.loading import loading

Vectors = NDArray[np.float32]  # [text, dimension], each of length one

MODEL = Published("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
DIMENSIONS = 384
MAX_TOKENS = 256  # of one text; the rest is not read


class Embedder:
    def __init__(self, models: Path | None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(MODEL.fetch("tokenizer.json", models)))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sentence is too little work to share
        options.enable_cpu_mem_arena = False
        graph = MODEL.fetch("onnx/model_quantized.onnx", models)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._recent = lru_cache(maxsize=16)(self._vector)  # the intents ask, and then an app

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """One at a time: in a batch, each would be quantised on a scale set by the others."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            vector[:] = self._recent(text)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _vector(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids])
        ones = np.ones_like(ids)
        inputs = {"input_ids": ids, "attention_mask": ones, "token_type_ids": 0 * ones}
        return np.asarray(self._session.run(None, inputs)[0][0].mean(axis=0))


@cache
@loading()
def embedder(models: Path | None) -> Embedder:
    """The one that every app shares, from the folder `models` or else from the hub."""
    return Embedder(models)
