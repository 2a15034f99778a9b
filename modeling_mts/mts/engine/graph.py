"""Building an ONNX graph one operation at a time. A value is the name of a tensor."""

from collections.abc import Mapping, Sequence

import numpy as np
import onnxruntime
import torch
from onnx import ModelProto, TensorProto, helper, numpy_helper
from torch import Tensor

from ..int8 import LARGEST_INPUT, ZERO, rounded_weight

OPSETS = {"": 23, "com.microsoft": 1}


class Graph:
    def __init__(self) -> None:
        opsets = [helper.make_opsetid(*pair) for pair in OPSETS.items()]
        self.model = ModelProto(ir_version=11, opset_import=opsets)
        self.graph = self.model.graph
        self.graph.name = "writer"

    def input(self, name: str, shape: Sequence[int | None]) -> str:
        self.graph.input.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
        return name

    def constant(self, value: Tensor | np.generic | list[int]) -> str:
        name = f"constant {len(self.graph.initializer)}"
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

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
        inputs = unsigned, self.constant(values.T.contiguous()), one, self.constant(scales), zero
        product = self.op("Mul", self.op("com.microsoft.MatMulIntegerToFloat", *inputs), step)
        return self.ops(len(weights), "Split", product, axis=1, num_outputs=len(weights)) if weights[1:] else [product]

    def session(self, outputs: Mapping[str, str]) -> onnxruntime.InferenceSession:
        """`outputs` maps the name that each is to have to its value. It uses as many threads as torch does."""
        for name, value in outputs.items():
            self.graph.node.append(helper.make_node("Identity", [value], [name]))
            self.graph.output.append(helper.make_empty_tensor_value_info(name))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_mem_pattern = False  # no two calls have the same shapes
        options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads slow the next network
        return onnxruntime.InferenceSession(self.model.SerializeToString(), options, ["CPUExecutionProvider"])
