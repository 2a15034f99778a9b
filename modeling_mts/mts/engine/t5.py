"""A gated T5 with its adapters merged in, as two graphs: the encoder, and one pass of the decoder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from onnxruntime import InferenceSession
from torch import Tensor, nn
from transformers import PreTrainedModel

from ..adapters import merged_weight
from .graph import Graph

CHOICES = 8  # tokens offered after each one

Cache = dict[str, np.ndarray]  # each layer's keys and values, of the source and of what has been decoded


class Choices(NamedTuple):
    """The likeliest next `tokens` after each new one, and their log chances."""

    tokens: np.ndarray
    chances: np.ndarray


class FastT5:
    """It keeps nothing between calls, so threads may share it."""

    @torch.no_grad()
    def __init__(self, t5: PreTrainedModel, longest: int) -> None:
        self.config, self.table = t5.config, t5.shared.weight.detach().numpy()
        self.source_bias = t5.encoder.block[0].layer[0].SelfAttention.compute_bias
        self.depth_bias = t5.decoder.block[0].layer[0].SelfAttention.compute_bias(longest, longest)[0].numpy()
        self.encoder, self.decoder = _Layers(t5).encoder(), _Layers(t5).decoder()
        self.crossing, self.kept = ([one.name for one in part.get_outputs()] for part in (self.encoder, self.decoder))

    @torch.no_grad()
    def encode(self, source: Sequence[int]) -> Cache:
        bias = self.source_bias(len(source), len(source))[0].contiguous().numpy()
        crossing = self.encoder.run(None, {"rows": self.table[source], "bias": bias})
        empty = np.zeros((self.config.num_heads, 0, self.config.d_kv), np.float32)
        return dict(zip(self.crossing, crossing, strict=True)) | {f"past {name}": empty for name in self.kept[2:]}

    def decode(self, cache: Cache, tokens: Sequence[int], paths: Sequence[Sequence[int]]) -> Choices:
        """Add `tokens` to the cache. Each sees only its path: the places of its ancestors in a tree, then its own."""
        bias = np.full((self.config.num_heads, len(tokens), paths[-1][-1] + 1), -np.inf, np.float32)
        for row, path in enumerate(paths):
            bias[:, row, path] = self.depth_bias[:, len(path) - 1, : len(path)]
        best, chances, *kept = self.decoder.run(None, cache | {"rows": self.table[tokens], "bias": bias})
        cache.update({f"past {name}": value for name, value in zip(self.kept[2:], kept, strict=True)})
        return Choices(best, chances)


def can_run(t5: PreTrainedModel) -> bool:
    is_gated_t5 = t5.config.model_type == "t5" and t5.config.feed_forward_proj == "gated-gelu"
    return is_gated_t5 and t5.device.type == "cpu" and t5.dtype == torch.float32


class _Layers(Graph):
    def __init__(self, t5: PreTrainedModel) -> None:
        super().__init__()
        self.t5, self.heads = t5, t5.config.num_heads
        self.rows = self.input("rows", (None, t5.config.d_model))
        self.bias = self.input("bias", (self.heads, None, None))

    def encoder(self) -> InferenceSession:
        for attention, feed_forward in (block.layer for block in self.t5.encoder.block):
            own = attention.SelfAttention
            queries, keys, values = self._by_head(self._normed(attention.layer_norm), own.q, own.k, own.v)
            self._attend(queries, keys, values, self.bias, own.o)
            self._feed_forward(feed_forward)
        states, outputs = self._normed(self.t5.encoder.final_layer_norm), {}
        for i, block in enumerate(self.t5.decoder.block):
            cross = block.layer[1].EncDecAttention
            outputs[f"source keys {i}"], outputs[f"source values {i}"] = self._by_head(states, cross.k, cross.v)
        return self.session(outputs)

    def decoder(self) -> InferenceSession:
        kept, shape = {}, (self.heads, None, self.t5.config.d_kv)
        for i, (attention, crossing, feed_forward) in enumerate(block.layer for block in self.t5.decoder.block):
            own, cross, names = attention.SelfAttention, crossing.EncDecAttention, (f"keys {i}", f"values {i}")
            queries, *new = self._by_head(self._normed(attention.layer_norm), own.q, own.k, own.v)
            for name, value in zip(names, new, strict=True):
                kept[name] = self.op("Concat", self.input(f"past {name}", shape), value, axis=1)
            self._attend(queries, kept[names[0]], kept[names[1]], self.bias, own.o)
            keys, values = (self.input(f"source {name}", shape) for name in names)
            self._attend(self._by_head(self._normed(crossing.layer_norm), cross.q)[0], keys, values, None, cross.o)
            self._feed_forward(feed_forward)
        scale = self.t5.config.d_model**-0.5 if self.t5.config.scale_decoder_outputs else 1
        [logits] = self.linear(self._normed(self.t5.decoder.final_layer_norm), self.t5.lm_head.weight * scale)
        chances, tokens = self.ops(2, "TopK", self.op("LogSoftmax", logits), self.constant([CHOICES]))
        return self.session({"tokens": tokens, "chances": chances} | kept)

    def _normed(self, norm: nn.Module) -> str:
        weight: Tensor = norm.get_parameter("weight")
        return self.op("RMSNormalization", self.rows, self.constant(weight), epsilon=self.t5.config.layer_norm_epsilon)

    def _by_head(self, rows: str, *layers: nn.Module) -> list[str]:
        parts, shape = self.linear(rows, *map(merged_weight, layers)), self.constant([0, self.heads, -1])
        return [self.op("Transpose", self.op("Reshape", part, shape), perm=[1, 0, 2]) for part in parts]

    def _attend(self, queries: str, keys: str, values: str, bias: str | None, output: nn.Module) -> None:
        scores = self.op("com.microsoft.FusedMatMul", queries, keys, transB=1)
        read = self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias) if bias else scores), values)
        self._add(self.op("Reshape", self.op("Transpose", read, perm=[1, 0, 2]), self.constant([0, -1])), output)

    def _feed_forward(self, layer: nn.Module) -> None:
        gate, value, output = (layer.get_submodule(f"DenseReluDense.{name}") for name in ("wi_0", "wi_1", "wo"))
        gates, values = self.linear(
            self._normed(layer.get_submodule("layer_norm")), merged_weight(gate), merged_weight(value)
        )
        self._add(self.op("Mul", self.op("Gelu", gates, approximate="tanh"), values), output)

    def _add(self, rows: str, layer: nn.Module) -> None:
        self.rows = self.op("Add", self.rows, *self.linear(rows, merged_weight(layer)))
