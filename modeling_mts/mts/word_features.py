"""What an LSTM over one event cannot see: repetition, the title's words, and the place in the timeline."""

import torch
from torch import Tensor, nn

from .layout import Layout
from .quoting_config import QuotingConfig

ORDERS = 3  # the longest n-gram
FEATURES = 3 * ORDERS + 4


def word_features(ids: Tensor, layout: Layout, config: QuotingConfig) -> Tensor:
    """Return (N,FEATURES). Counts are capped, so that a timeline longer than any in training looks like a long one."""
    mask, event = layout.token_mask, layout.token_event
    title_ends = (ids == config.title_token_id).long()
    in_title = (title_ends.flip(1).cumsum(1).flip(1) > 0)[mask]
    tokens, columns = torch.arange(len(event), device=event.device), []
    for codes in ngram_codes(ids, config.vocab_size):
        _, kind, counts = codes[mask].unique(return_inverse=True, return_counts=True)
        first = counts.scatter_reduce(0, kind, tokens, "amin", include_self=False)[kind]
        columns += [counts[kind].clamp(max=40).log(), in_title[first].float(), (first == tokens).float()]
    place = (tokens - layout.starts[event]).clamp(max=100) / 50
    by_event = [layout.rank / layout.count, log_size(layout)[layout.timeline], layout.lengths.clamp(max=150) / 50]
    return torch.stack([*columns, place, *(column[event] for column in by_event)], 1)


def log_size(layout: Layout) -> Tensor:
    """Return each timeline's size (B), about 0 for a typical one."""
    return (layout.token_mask.sum(1).clamp(max=1500) / 500).log()


def ngram_codes(ids: Tensor, vocab_size: int) -> list[Tensor]:
    """For each order, a number for the n-gram that ends at each position, distinct between timelines."""
    base, digits = vocab_size + 1, ids.clamp(min=-1) + 1
    codes = [torch.arange(len(ids), device=ids.device)[:, None] * base + digits]
    for back in range(1, ORDERS):
        codes.append(codes[-1] * base + nn.functional.pad(digits, (back, 0))[:, : ids.shape[1]])
    return codes
