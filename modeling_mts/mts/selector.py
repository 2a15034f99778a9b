"""Which source words a summary keeps, and how long it is. Trained jointly with the decoder; not in the paper.

Its targets come from the labels alone, so any trainer that fine-tunes the decoder fine-tunes it too.
"""

import torch
from torch import Tensor, nn

from .configuration import MTSConfig
from .encoder import Source
from .layout import unpack
from .word_features import FEATURES, ORDERS, log_size

TYPICAL_LOG_LENGTH = 3.7
LENGTH_WEIGHT = 0.05


class Selector(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, width = config.hidden_size, config.hidden_size // 2
        self.from_word = nn.Linear(size, width)
        self.from_counts = nn.Linear(FEATURES, width, bias=False)
        self.from_event = nn.Linear(size + config.key_size, width, bias=False)
        self.from_timeline = nn.Linear(2 * size, width, bias=False)
        self.output = nn.Linear(width, ORDERS)
        self.length = nn.Linear(2 * size + 1, 1)

    def forward(self, source: Source) -> tuple[Tensor, Tensor]:
        """Return logits (N,ORDERS) and the logarithm of each summary's length in tokens (B)."""
        layout = source.layout
        events = unpack(source.events, layout.event_mask)
        whole = torch.cat([events[:, 0], events.sum(1) / layout.event_mask.sum(1, keepdim=True)], 1)
        around = self.from_event(torch.cat([source.events, source.time_keys], 1))
        around = around + self.from_timeline(whole).index_select(0, layout.timeline)
        assert source.features is not None
        hidden = self.from_word(source.words) + self.from_counts(source.features.to(source.words.dtype))
        logits = self.output((hidden + around.index_select(0, layout.token_event)).relu())
        size = log_size(layout)[:, None].to(whole.dtype)
        return logits, self.length(torch.cat([whole, size], 1)).squeeze(1) + TYPICAL_LOG_LENGTH

    def summed_loss(self, source: Source, labels: Tensor) -> Tensor:
        """Each timeline's mean loss times its number of labels, so that it adds up as the decoder's loss does."""
        logits, log_length = self(source)
        mask, lengths = source.layout.token_mask, (labels >= 0).sum(1)
        kept = source.ngrams_in(labels, self.config.vocab_size)
        losses = nn.functional.binary_cross_entropy_with_logits(logits.float(), kept, reduction="none")
        words = unpack(losses.mean(1), mask).sum(1) / mask.sum(1)
        return ((words + LENGTH_WEIGHT * (log_length - lengths.clamp(min=1).log()) ** 2) * lengths).sum()
