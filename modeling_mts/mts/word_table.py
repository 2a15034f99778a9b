"""The two products that every decoder step makes with the whole source, and their fast backward pass.

Plain autograd would build a source-sized gradient at every step and add them all up, which costs more than the rest
of the decoder. Here the steps write to one shared tape, and `_Collect` hands the total over after the last of them.
"""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.autograd import Function


class WordTable:
    """Attention keys (B,A,S) and word states (B,S,D). A step may use only the first n timelines."""

    def __init__(self, keys: Tensor, words: Tensor, score_weight: Tensor) -> None:
        # w.tanh(x) = 2w.sigmoid(2x) - sum(w). The softmax ignores the constant, and sigmoid is the faster kernel.
        self.keys, self.words, self.weight = 2 * keys, words, 2 * score_weight.to(keys.dtype)
        self.tape = None
        if torch.is_grad_enabled() and (keys.requires_grad or words.requires_grad):
            self.tape = _Tape(self.keys.detach(), words.detach(), self.weight.detach())
            self.link = _Collect.apply(self.keys, words, self.tape)

    def __getitem__(self, rows: Tensor) -> "WordTable":
        return WordTable(self.keys[rows] / 2, self.words[rows], self.weight / 2)

    def scores(self, query: Tensor, coverage: Tensor | None = None) -> Tensor:
        """Eq. 8, up to a constant: W_b s (n,K,A), and optionally a coverage term (n,K,A,S), to f (n,K,S)."""
        query = 2 * query.to(self.keys.dtype)
        if coverage is not None:
            return self.weight @ (self.keys[: len(query), None] + query[..., None] + 2 * coverage).sigmoid()
        if self.tape is not None:
            return _Scores.apply(query, self.weight, self.link, self.tape)
        return _weigh(self.weight, _activations(self.keys, query))

    def read(self, weights: Tensor) -> Tensor:
        """Eqs. 10 and 14: weights (n,K,S) to a context (n,K,D)."""
        weights = weights.to(self.words.dtype)
        if self.tape is not None:
            return _Read.apply(weights, self.link, self.tape)
        return torch.bmm(weights, self.words[: len(weights)])


def _activations(keys: Tensor, query: Tensor) -> Tensor:
    return (keys[: len(query), None] + query[..., None]).sigmoid_()


def _weigh(weight: Tensor, activations: Tensor) -> Tensor:
    rows = activations.flatten(0, 1)
    return torch.bmm(weight.expand(len(rows), 1, -1), rows).view(*activations.shape[:2], -1)


@dataclass
class _Tape:
    keys: Tensor
    words: Tensor
    weight: Tensor
    key_gradient: Tensor | None = None
    reads: list[tuple[Tensor, Tensor]] = field(default_factory=list)


class _Collect(Function):
    @staticmethod
    def forward(ctx: Any, keys: Tensor, words: Tensor, tape: _Tape) -> Tensor:
        ctx.tape = tape
        return keys.new_zeros(())

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        tape, key_gradient, word_gradient = ctx.tape, None, None
        if tape.key_gradient is not None:
            key_gradient = tape.key_gradient * tape.weight[:, None]
        if tape.reads:
            weights, gradients = (
                torch.cat([torch.nn.functional.pad(x, (0, 0, 0, 0, 0, len(tape.words) - len(x))) for x in steps], 1)
                for steps in zip(*tape.reads, strict=True)
            )
            word_gradient = weights.mT @ gradients
        tape.key_gradient, tape.reads = None, []
        return key_gradient, word_gradient, None


class _Scores(Function):
    @staticmethod
    def forward(ctx: Any, query: Tensor, weight: Tensor, link: Tensor, tape: _Tape) -> Tensor:
        activations = _activations(tape.keys, query)
        ctx.tape = tape
        ctx.save_for_backward(activations)
        return _weigh(weight, activations)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        tape, (activations,) = ctx.tape, ctx.saved_tensors
        gradient = gradients[0].to(activations.dtype)[:, :, None]
        inner = torch.ops.aten.sigmoid_backward(gradient, activations)
        if tape.key_gradient is None:
            tape.key_gradient = torch.zeros_like(tape.keys, dtype=torch.promote_types(inner.dtype, torch.float32))
        for hypothesis in inner.unbind(1):
            tape.key_gradient[: len(inner)].add_(hypothesis)
        weight_gradient = (gradient @ activations.mT).sum((0, 1, 2))
        return inner.sum(-1) * tape.weight, weight_gradient, inner.new_zeros(()), None


class _Read(Function):
    @staticmethod
    def forward(ctx: Any, weights: Tensor, link: Tensor, tape: _Tape) -> Tensor:
        ctx.tape = tape
        ctx.save_for_backward(weights)
        return torch.bmm(weights, tape.words[: len(weights)])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        (weights,), gradient = ctx.saved_tensors, gradients[0].to(ctx.tape.words.dtype)
        ctx.tape.reads.append((weights.detach(), gradient))
        return torch.bmm(gradient, ctx.tape.words[: len(weights)].mT), gradient.new_zeros(()), None
