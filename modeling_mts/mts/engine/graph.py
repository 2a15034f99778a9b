"""Building an ONNX graph one operation at a time. A value is the name of a tensor."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import ModelProto, TensorProto, helper, numpy_helper
from torch import Tensor

from ..int8 import LARGEST_INPUT, ZERO, rounded_weight

OPSETS = {"": 23, "com.microsoft": 1}
ALIGNMENT = 1 << 16  # so that the runtime can map a weight into memory


class Graph:
    """Large constants go straight to a file beside `path`, so that no more than one is in memory."""

    def __init__(self, path: Path) -> None:
        opsets = [helper.make_opsetid(*pair) for pair in OPSETS.items()]
        self.model = ModelProto(ir_version=11, opset_import=opsets)
        self.graph, self.path = self.model.graph, path
        self.graph.name = path.stem

    def input(self, name: str, shape: Sequence[int | None], kind: int = TensorProto.FLOAT) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, value: Tensor | np.generic | list[int]) -> str:
        name = f"constant {len(self.graph.initializer)}"
        array = value.detach().contiguous().numpy() if isinstance(value, Tensor) else np.asarray(value)
        is_large = array.nbytes > ALIGNMENT
        self.graph.initializer.append(self._stored(array, name) if is_large else numpy_helper.from_array(array, name))
        return name

    def _stored(self, array: np.ndarray, name: str) -> TensorProto:
        weights = self.path.with_suffix(".weights")
        with weights.open("ab") as file:
            file.write(bytes(-file.tell() % ALIGNMENT))
            place = {"location": weights.name, "offset": file.tell(), "length": file.write(array.data)}
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        return tensor

    def op(self, kind: str, *inputs: str, **attributes: object) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: str, **attributes: object) -> list[str]:
        """An operation with `count` outputs."""
        names = [f"{kind} {len(self.graph.node)}.{i}" for i in range(count)]
        domain, _, kind = kind.rpartition(".")
        self.graph.node.append(helper.make_node(kind, inputs, names, None, None, domain, None, **attributes))
        return names

    def linear(self, rows: str, *weights: Tensor) -> list[str]:
        """`rows` times each weight (outputs, inputs), all of one size, in one product. Both are rounded."""
        values, scales = rounded_weight(torch.cat(weights))
        reach = self.op("ReduceMax", self.op("Abs", rows), self.constant([1]))
        step = self.op(
            "Div", self.op("Max", reach, self.constant(np.float32(1e-20))), self.constant(np.float32(LARGEST_INPUT))
        )
        one, zero = self.constant(np.float32(1)), self.constant(np.uint8(ZERO))
        unsigned = self.op("QuantizeLinear", self.op("Div", rows, step), one, zero)
        inputs = unsigned, self.constant(values.T), one, self.constant(scales), zero
        product = self.op("Mul", self.op("com.microsoft.MatMulIntegerToFloat", *inputs), step)
        return self.ops(len(weights), "Split", product, axis=1, num_outputs=len(weights)) if weights[1:] else [product]

    def save(self, outputs: Mapping[str, str]) -> None:
        """`outputs` maps the name that each is to have to its value."""
        for name, value in outputs.items():
            self.graph.node.append(helper.make_node("Identity", [value], [name]))
            self.graph.output.append(helper.make_empty_tensor_value_info(name))
        onnx.save(self.model, self.path)
