"""Where each token and event of a padded batch lies, so that the encoder can work on real tokens only."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .quoting_config import QuotingConfig


@dataclass
class Layout:
    token_mask: Tensor  # B,S
    event_mask: Tensor  # B,E
    event_of: Tensor  # B,S: a token's event within its timeline
    token_event: Tensor  # N: a token's event among all M
    lengths: Tensor  # M
    starts: Tensor  # M: an event's first token among all N
    timeline: Tensor  # M: an event's row in the batch
    rank: Tensor  # M
    count: Tensor  # M: how many events its timeline has

    @classmethod
    def of(cls, input_ids: Tensor, token_mask: Tensor, config: QuotingConfig) -> "Layout":
        if not token_mask.any(1).all():
            raise ValueError("a timeline in this batch has no tokens")
        ends = ((input_ids == config.sep_token_id) | (input_ids == config.title_token_id)) & token_mask
        event_of = (ends.cumsum(1) - ends.long()) * token_mask
        counts = event_of.amax(1) + 1
        if config.fixed_events:
            joined = counts.clamp(max=config.fixed_events)
            event_of, counts = event_of * joined[:, None] // counts[:, None], joined
        event_mask = torch.arange(int(counts.max()), device=counts.device) < counts[:, None]
        timeline, rank = event_mask.nonzero(as_tuple=True)
        token_event = (event_of + (counts.cumsum(0) - counts)[:, None])[token_mask]
        lengths = token_event.bincount()
        starts = lengths.cumsum(0) - lengths
        return cls(token_mask, event_mask, event_of, token_event, lengths, starts, timeline, rank, counts[timeline])


def unpack(rows: Tensor, mask: Tensor) -> Tensor:
    """Spread rows (n,...) over the true places of a 2-D mask, with zeros elsewhere."""
    places = mask.flatten().nonzero().squeeze(1)
    return rows.new_zeros(mask.numel(), *rows.shape[1:]).index_copy_(0, places, rows).unflatten(0, mask.shape)
