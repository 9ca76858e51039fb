"""A small builder of ONNX graphs, with matrix products in floats or in 8-bit integers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from commute.speech.whisper.engine import weight_levels

Array = NDArray[Any]
Tensor = str  # the name of a value in a graph

CONTRIBUTED = {"DynamicQuantizeMatMul", "FusedMatMul"}


class Graph:
    """With no `ranges`, computes in floats and reports the range of each product's input.

    Given those ranges, it computes the products in integers.
    """

    def __init__(self, path: Path, ranges: Mapping[str, Array] | None = None) -> None:
        self._path = path
        self._ranges = ranges
        self._graph = onnx.GraphProto(name=path.stem)
        self._data = path.with_suffix(".data")
        self._data.write_bytes(b"")

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> Tensor:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: Tensor) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: Tensor | Array | list[int], **attributes: Any) -> Tensor:
        names = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in inputs]
        result = f"{kind}{len(self._graph.node)}"
        domain = "com.microsoft" if kind in CONTRIBUTED else ""
        self._graph.node.append(
            helper.make_node(kind, names, [result], domain=domain, **attributes)
        )
        return result

    def linear(self, name: str, x: Tensor, weight: Array, bias: Array | None = None) -> Tensor:
        """`x @ weight.T + bias`, for `x` of [rows, channels]."""
        if self._ranges is None:
            self.output(f"range {name}", self.op("ReduceMax", self.op("Abs", x), [0], keepdims=0))
            product = self.op("MatMul", x, weight.T)
            return product if bias is None else self.op("Add", product, bias)

        # A few channels run far hotter than the rest and would use up the 8 bits. Moving part of
        # their range into the weights evens them out (SmoothQuant, Xiao et al. 2023).
        heat = self._ranges[f"range {name}"]
        heat = np.maximum(heat, np.median(heat))
        balance = np.sqrt(heat / np.maximum(np.abs(weight).max(axis=0), 1e-3))
        weight = weight * balance
        scales = np.abs(weight).max(axis=1) / weight_levels() + 1e-12
        integers = np.round(weight.T / scales).astype(np.int8)
        x = self.op("Mul", x, 1 / balance)
        return self.op(
            "DynamicQuantizeMatMul", x, integers, scales, "", "" if bias is None else bias
        )

    def save(self) -> Path:
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(self._graph, opset_imports=opsets, ir_version=10), self._path)
        return self._path

    def _constant(self, array: Array) -> Tensor:
        """Large arrays go straight to disk, so that a model is never held in memory twice."""
        tensor = numpy_helper.from_array(array, f"constant{len(self._graph.initializer)}")
        if array.nbytes > 2**16:
            with self._data.open("ab") as file:
                file.write(bytes(-file.tell() % 4096))
                onnx.external_data_helper.set_external_data(
                    tensor, self._data.name, file.tell(), array.nbytes
                )
                file.write(tensor.raw_data)
            tensor.ClearField("raw_data")
        self._graph.initializer.append(tensor)
        return str(tensor.name)
