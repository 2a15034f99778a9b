"""A gated T5 with its adapters merged in, as two graphs: the encoder, and one pass of the decoder."""

from collections.abc import Callable
from pathlib import Path

import torch
from onnx import TensorProto
from torch import Tensor, nn
from transformers import PreTrainedConfig

from .graph import Graph
from .t5 import CHOICES, DECODER, ENCODER

Weights = Callable[[str], Tensor]  # by a layer's path


@torch.no_grad()
def save_graphs(folder: Path, config: PreTrainedConfig, weights: Weights, gate_biases: Tensor) -> None:
    _Layers(folder / ENCODER, config, weights).encoder()
    _Layers(folder / DECODER, config, weights).decoder(gate_biases)


class _Layers(Graph):
    def __init__(self, path: Path, config: PreTrainedConfig, weights: Weights) -> None:
        super().__init__(path)
        self.config, self.weights, self.heads = config, weights, config.num_heads
        tokens = self.input("tokens", (None,), TensorProto.INT64)
        self.rows = self.op("Gather", self.constant(weights("shared")), tokens)

    def encoder(self) -> None:
        bias = self._place_bias("encoder")
        for layer in (f"encoder.block.{i}.layer" for i in range(self.config.num_layers)):
            own = f"{layer}.0.SelfAttention"
            queries, keys, values = self._by_head(self._normed(f"{layer}.0.layer_norm"), own, "qkv")
            self._attend(own, queries, keys, values, bias)
            self._feed_forward(f"{layer}.1")
        outputs = {"states": self._normed("encoder.final_layer_norm")}
        for i in range(self.config.num_decoder_layers):
            crossing = self._by_head(outputs["states"], f"decoder.block.{i}.layer.1.EncDecAttention", "kv")
            outputs[f"source keys {i}"], outputs[f"source values {i}"] = crossing
        self.save(outputs)

    def decoder(self, gate_biases: Tensor) -> None:
        kept, shape = {}, (self.heads, None, self.config.d_kv)
        bias, aside = self._place_bias("decoder"), self.input("aside", (None, None))
        for i, gates in enumerate(gate_biases):
            layer, names = f"decoder.block.{i}.layer", (f"keys {i}", f"values {i}")
            own, cross = f"{layer}.0.SelfAttention", f"{layer}.1.EncDecAttention"
            queries, *new = self._by_head(self._normed(f"{layer}.0.layer_norm"), own, "qkv")
            for name, value in zip(names, new, strict=True):
                kept[name] = self.op("Concat", self.input(f"past {name}", shape), value, axis=1)
            self._attend(own, queries, kept[names[0]], kept[names[1]], bias)
            [queries] = self._by_head(self._normed(f"{layer}.1.layer_norm"), cross, "q")
            keys, values = (self.input(f"source {name}", shape) for name in names)
            self._attend(cross, queries, keys, values, self.op("Mul", self.constant(gates[:, None, None]), aside))
            self._feed_forward(f"{layer}.2")
        self.rows = self.op("Gather", self.rows, self.input("asked", (None,), TensorProto.INT64))
        is_tied = self.config.scale_decoder_outputs
        head = self.weights("shared") * self.config.d_model**-0.5 if is_tied else self.weights("lm_head")
        [logits] = self.linear(self._normed("decoder.final_layer_norm"), head)
        chances, tokens = self.ops(2, "TopK", self.op("LogSoftmax", logits), self.constant([CHOICES]))
        self.save({"choices": tokens, "chances": chances} | kept)

    def _place_bias(self, stack: str) -> str:
        """By the bucket of each distance. One bucket more than T5 has hides a place altogether."""
        table = self.weights(f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias").T
        buckets = self.input("buckets", (None, None), TensorProto.INT64)
        return self.op("Gather", self.constant(nn.functional.pad(table, (0, 1), value=-torch.inf)), buckets, axis=1)

    def _normed(self, norm: str) -> str:
        weight = self.constant(self.weights(norm))
        return self.op("RMSNormalization", self.rows, weight, epsilon=self.config.layer_norm_epsilon)

    def _by_head(self, rows: str, attention: str, letters: str) -> list[str]:
        parts = self.linear(rows, *(self.weights(f"{attention}.{letter}") for letter in letters))
        shape = self.constant([0, self.heads, -1])
        return [self.op("Transpose", self.op("Reshape", part, shape), perm=[1, 0, 2]) for part in parts]

    def _attend(self, attention: str, queries: str, keys: str, values: str, bias: str) -> None:
        scores = self.op("Add", self.op("com.microsoft.FusedMatMul", queries, keys, transB=1), bias)
        read = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), values), perm=[1, 0, 2])
        self._add(self.op("Reshape", read, self.constant([0, -1])), f"{attention}.o")

    def _feed_forward(self, layer: str) -> None:
        weights = (self.weights(f"{layer}.DenseReluDense.wi_{i}") for i in (0, 1))
        gates, values = self.linear(self._normed(f"{layer}.layer_norm"), *weights)
        self._add(self.op("Mul", self.op("Gelu", gates, approximate="tanh"), values), f"{layer}.DenseReluDense.wo")

    def _add(self, rows: str, layer: str) -> None:
        self.rows = self.op("Add", self.rows, *self.linear(rows, self.weights(layer)))
