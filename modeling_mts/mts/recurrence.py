"""Running a recurrent layer under autocast."""

import torch
from torch import Tensor, nn


def recur(layer: nn.RNNBase, inputs: Tensor) -> Tensor:
    """The states, in the weights' own type. Autocast would pick bf16, which most CPUs' fused kernels lack, or fp16."""
    with torch.autocast(inputs.device.type, enabled=False):
        return layer(inputs.to(next(layer.parameters()).dtype))[0]
