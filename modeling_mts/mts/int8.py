"""Products with frozen weights in 8-bit integers, in which an x86 CPU trains two to three times as fast."""

from functools import cached_property

import torch
from torch import Tensor
from torch.autograd.function import FunctionCtx

LARGEST_INPUT = 126  # leaves room for a scale that was rounded down to 16 bits
LARGEST_WEIGHT = 63  # AVX2 adds pairs of products in 16 bits, which a larger weight could overflow
ZERO = 128  # inputs are unsigned


def has_fast_int8() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2")) and torch.backends.mkldnn.is_available()


class Int8Weight:
    """A linear layer's weight (outputs, inputs). It is rounded on first use, and a copy holds only floats."""

    def __init__(self, weight: Tensor) -> None:
        self.weight = weight

    def __getstate__(self) -> dict[str, Tensor]:
        return {"weight": self.weight}

    def __call__(self, rows: Tensor) -> Tensor:
        return _Product.apply(rows, self) if rows.requires_grad else self.times(rows)

    def times(self, rows: Tensor) -> Tensor:
        """Each row has its own scale, so that no row depends on its neighbours in a batch."""
        scales = _scales(rows, LARGEST_INPUT)
        unsigned = rows.to(torch.float32, copy=True).div_(scales.float()).add_(ZERO + 0.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, ZERO, *self._packed, None, 1.0, 0, rows.dtype, "none", [], ""
        )
        return product.mul_(scales)

    @cached_property
    def transposed(self) -> "Int8Weight":
        return Int8Weight(self.weight.T)

    @cached_property
    def _packed(self) -> tuple[Tensor, Tensor, Tensor]:
        with torch.inference_mode(False):
            values, scales = rounded_weight(self.weight)
            zeros = torch.zeros(len(scales), dtype=torch.long)
            return torch.ops.onednn.qlinear_prepack(values.contiguous(), None), scales, zeros


def rounded_weight(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Integers (outputs, inputs), and a scale for each output."""
    scales = _scales(weight, LARGEST_WEIGHT)
    return (weight / scales).round_().to(torch.int8), scales.flatten()


def _scales(rows: Tensor, largest: int) -> Tensor:
    return rows.abs().amax(1, keepdim=True).clamp_(min=1e-20).div_(largest)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: FunctionCtx, rows: Tensor, weight: Int8Weight) -> Tensor:
        vars(context)["weight"] = weight
        return weight.times(rows)

    @staticmethod
    def backward(context: FunctionCtx, *gradients: Tensor) -> tuple[Tensor, None]:
        return vars(context)["weight"].transposed.times(gradients[0]), None
