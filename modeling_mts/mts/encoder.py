"""The once-per-timeline pass: tokens to word states, event vectors and the memory."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from .configuration import MTSConfig
from .event_reader import EventLSTM, SelectiveReader
from .layout import Layout
from .memory import TimeEventMemory
from .word_features import FEATURES, ngram_codes, word_features


@dataclass
class Source:
    """A batch of encoded timelines, without padding; `layout` says where each row belongs."""

    ids: Tensor  # B,S
    layout: Layout
    words: Tensor  # N,D: h
    events: Tensor  # M,D: a, which is also the local value v1
    time_keys: Tensor  # M,k: p
    global_values: Tensor | None  # M,G: v2
    features: Tensor | None  # N,FEATURES, if the LSTM or the selector reads them

    def ngrams_in(self, labels: Tensor, vocab_size: int) -> Tensor:
        """Return (N,ORDERS): 1 where the n-gram that ends at a source token also stands in its timeline's labels."""
        pairs = zip(ngram_codes(self.ids, vocab_size), ngram_codes(labels, vocab_size), strict=True)
        found = [torch.isin(ours[self.layout.token_mask], theirs[labels >= 0]) for ours, theirs in pairs]
        return torch.stack(found, 1).float()


@dataclass
class MTSEncoderOutput(ModelOutput):
    """`source` is no tensor, so `generate()` does not copy it for each beam."""

    source: Source


class MTSEncoder(nn.Module):
    main_input_name = "input_ids"

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        self.embeddings = nn.Embedding(config.known_tokens, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        self.memory = TimeEventMemory(config)
        width = config.embedding_size + config.key_size + FEATURES * config.use_word_features
        self.lstm = EventLSTM(width, config.hidden_size)
        if config.use_selective_reading:
            self.reader = SelectiveReader(config.hidden_size, config.attention_size)

    def embed(self, ids: Tensor) -> Tensor:
        """Embed source or target ids; a copy slot reads as the unknown word."""
        known = ids.masked_fill(ids >= self.config.known_tokens, self.config.unk_token_id)
        return self.dropout(self.embeddings(known))

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **kwargs: Any) -> MTSEncoderOutput:
        mask = input_ids != self.config.pad_token_id if attention_mask is None else attention_mask.bool()
        layout = Layout.of(input_ids, mask, self.config)
        keys = self.memory.time_keys(layout)
        ids = input_ids.masked_fill(~mask, self.config.pad_token_id)
        inputs = [self.embed(ids[mask]), keys.index_select(0, layout.token_event)]
        features = None
        if self.config.use_word_features or self.config.use_selector:
            features = word_features(ids, layout, self.config)
            if self.config.use_word_features:
                inputs.append(features.to(keys.dtype))
        words, events = self.lstm(torch.cat(inputs, 1), layout)  # eq. 1
        if self.config.use_selective_reading:
            events = self.reader(words, events, layout)  # eqs. 2, 3
        values = self.memory.read_global(events, layout) if self.config.use_global_value else None  # eqs. 4, 5
        return MTSEncoderOutput(source=Source(ids, layout, words, events, keys, values, features))
