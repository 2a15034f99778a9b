"""The paper's four encoders. All that does not depend on the context is done once for each sentence."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from .configuration import ABSConfig
from .pointer import Pointer


@dataclass
class Sentences:
    ids: Tensor  # B,M
    mask: Tensor  # B,M
    embedded: Tensor  # B,M,H: xt
    values: Tensor | None  # B,M,H for attention (xbar); B,1,H for an encoder that ignores the context
    pointer_keys: Tensor | None


@dataclass
class ABSEncoderOutput(ModelOutput):
    """`source` is no tensor, so `generate()` does not copy it for each beam."""

    source: Sentences


class ABSEncoder(nn.Module):
    main_input_name = "input_ids"

    def __init__(self, config: ABSConfig) -> None:
        super().__init__()
        self.config = config
        size, span = config.hidden_size, 2 * config.window + 1
        if config.encoder_kind != "none" or config.use_pointer:
            self.embeddings = nn.Embedding(config.vocab_size, size)  # F
        if config.encoder_kind == "convolutional":
            self.convolutions = nn.ModuleList(
                nn.Conv1d(size, size, span, padding="same") for _ in range(config.conv_layers)
            )
        if config.encoder_kind == "attention":
            self.context_embeddings = nn.Embedding(config.vocab_size, config.embedding_size)  # G
            self.query = nn.Linear(config.context_size * config.embedding_size, size, bias=False)  # P
        self.pointer = Pointer(config) if config.use_pointer else None
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **kwargs: Any) -> ABSEncoderOutput:
        mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
        if not mask[:, 0].all():
            raise ValueError("ABS needs sentences that are not empty, padded on the right")
        embedded = mask[..., None]
        if hasattr(self, "embeddings"):
            embedded = self.dropout(self.embeddings(input_ids)) * embedded
        keys = None if self.pointer is None else self.pointer.keys(embedded, mask)
        ids = input_ids.masked_fill(~mask, self.config.pad_token_id)
        return ABSEncoderOutput(source=Sentences(ids, mask, embedded, self._values(embedded, mask), keys))

    def _values(self, embedded: Tensor, mask: Tensor) -> Tensor | None:
        kind, window = self.config.encoder_kind, self.config.window
        if kind == "bag_of_words":
            return embedded.sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        if kind == "convolutional":
            return self._convolve(embedded.mT, mask[:, None]).mT
        if kind == "attention":  # words beyond the edges count as zeros
            return nn.functional.pad(embedded, (0, 0, window, window)).unfold(1, 2 * window + 1, 1).mean(-1)
        return None

    def _convolve(self, states: Tensor, mask: Tensor) -> Tensor:
        """Pooling rounds up and the mask follows it, so a sentence may be shorter than 2^L."""
        for convolution in self.convolutions:
            states = convolution(states * mask).masked_fill(~mask, -torch.inf)
            states, mask = nn.functional.max_pool1d(states, 2, ceil_mode=True).tanh(), mask[..., ::2]
        return states.masked_fill(~mask, -torch.inf).amax(-1, keepdim=True)

    def read(self, source: Sentences, contexts: Tensor) -> tuple[Tensor | None, Tensor | None]:
        """Return enc (B,T,H) for contexts (B,T,C), and the attention (B,T,M) if there is one."""
        if source.values is None:
            return None, None
        if self.config.encoder_kind != "attention":
            return source.values.expand(-1, contexts.shape[1], -1), None
        scores = self.query(self.dropout(self.context_embeddings(contexts)).flatten(2)) @ source.embedded.mT
        attention = scores.masked_fill(~source.mask[:, None], -torch.inf).softmax(-1)
        return attention @ source.values, attention
