"""Whisper's encoder and decoder as ONNX graphs, written from the published weights."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from commute.speech.whisper.features import BANDS
from commute.speech.whisper.graph import Array, Graph, Tensor

HEAD_WIDTH = 64


@dataclass(frozen=True)
class Network:
    """Keys and values are [heads, positions, HEAD_WIDTH] throughout."""

    graph: Graph
    weights: Mapping[str, Array]
    layers: int
    heads: int

    def encoder(self, silence: Mapping[str, Array] | None) -> None:
        """From `mel` to the keys and values that the decoder attends to.

        Every attention also sees the stored keys and values of `silence`, weighted by the input
        `heard_bias`. With none, this is the published encoder, and it reports them for storing.
        """
        g = self.graph
        x = g.input("mel", np.float32, "frames", BANDS)
        bias = g.input("heard_bias", np.float32, "heard")
        x = self._convolve("encoder.conv2", self._convolve("encoder.conv1", x, 1), 2)
        places = self.weights["encoder.embed_positions.weight"]
        x = g.op("Add", x, g.op("Slice", places, [0], g.op("Shape", x, end=1)))

        def remember(name: str, x: Tensor) -> list[Tensor]:
            pair = []
            for part in (f"{name}.k_proj", f"{name}.v_proj"):
                value = self._heads(part, x)
                if silence is not None:
                    value = g.op("Concat", value, silence[part], axis=1)
                if silence is None or name.startswith("decoder"):
                    g.output(part, value)
                pair.append(value)
            return pair

        for layer in (f"encoder.layers.{number}" for number in range(self.layers)):
            name = f"{layer}.self_attn"
            y = self._norm(f"{name}_layer_norm", x)
            x = g.op("Add", x, self._attend(name, y, remember(name, y), bias))
            x = self._feed_forward(layer, x)
        x = self._norm("encoder.layer_norm", x)
        for number in range(self.layers):
            remember(f"decoder.layers.{number}.encoder_attn", x)

    def decoder(self, vocabulary: Array) -> None:
        """From embedded `tokens` to `logits` over the `vocabulary`, for the chosen `rows`.

        The tokens may be any nodes of a tree: `seen_bias` says which earlier ones each sees.
        """
        g = self.graph
        x = g.input("tokens", np.float32, "new", self.heads * HEAD_WIDTH)
        seen_bias = g.input("seen_bias", np.float32, "new", "all")
        heard_bias = g.input("heard_bias", np.float32, "heard")

        def given(name: str, length: str) -> Tensor:
            return g.input(name, np.float32, self.heads, length, HEAD_WIDTH)

        for layer in (f"decoder.layers.{number}" for number in range(self.layers)):
            name = f"{layer}.self_attn"
            y = self._norm(f"{name}_layer_norm", x)
            seen = []
            for part in (f"{name}.k_proj", f"{name}.v_proj"):
                seen.append(g.op("Concat", given(part, "old"), self._heads(part, y), axis=1))
                g.output(f"next {part}", seen[-1])
            x = g.op("Add", x, self._attend(name, y, seen, seen_bias))

            name = f"{layer}.encoder_attn"
            y = self._norm(f"{name}_layer_norm", x)
            heard = [given(f"{name}.{part}", "heard") for part in ("k_proj", "v_proj")]
            x = g.op("Add", x, self._attend(name, y, heard, heard_bias))
            x = self._feed_forward(layer, x)
        x = self._norm("decoder.layer_norm", g.op("Gather", x, g.input("rows", np.int64, "rows")))
        embeddings = self.weights["decoder.embed_tokens.weight"][vocabulary]
        g.output("logits", g.linear("logits", x, embeddings))

    def _attend(self, name: str, x: Tensor, memory: list[Tensor], bias: Tensor) -> Tensor:
        g, (keys, values) = self.graph, memory
        queries = self._heads(f"{name}.q_proj", x)
        scores = g.op("FusedMatMul", queries, keys, transB=1, alpha=HEAD_WIDTH**-0.5)
        mixed = g.op("MatMul", g.op("Softmax", g.op("Add", scores, bias)), values)
        merged = g.op("Reshape", g.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])
        return self._linear(f"{name}.out_proj", merged)

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        y = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self.graph.op("Add", x, self._linear(f"{layer}.fc2", self.graph.op("Gelu", y)))

    def _convolve(self, name: str, x: Tensor, stride: int) -> Tensor:
        """A convolution three frames wide, as one matrix product."""
        g, kernel = self.graph, self.weights[f"{name}.weight"]
        padded = g.op("Pad", x, [1, 0, 1, 0])
        spans = [(0, -2), (1, -1), (2, 2**31)]
        taps = [g.op("Slice", padded, [start], [end], [0], [stride]) for start, end in spans]
        weight = kernel.transpose(0, 2, 1).reshape(len(kernel), -1)
        y = g.linear(name, g.op("Concat", *taps, axis=1), weight, self.weights[f"{name}.bias"])
        return g.op("Gelu", y)

    def _heads(self, name: str, x: Tensor) -> Tensor:
        split = self.graph.op("Reshape", self._linear(name, x), [0, self.heads, HEAD_WIDTH])
        return self.graph.op("Transpose", split, perm=[1, 0, 2])

    def _linear(self, name: str, x: Tensor) -> Tensor:
        weights = self.weights
        return self.graph.linear(name, x, weights[f"{name}.weight"], weights.get(f"{name}.bias"))

    def _norm(self, name: str, x: Tensor) -> Tensor:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.graph.op("LayerNormalization", x, scale, shift)
