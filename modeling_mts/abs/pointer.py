"""Scores for pointing at a source position. Not in the paper: it lets a little data teach which words to keep."""

import torch
from torch import Tensor, nn

from .configuration import ABSConfig

POSITIONS = 64
SPANS = (5, 3)  # of the two layers that read a word's neighbours
REACH = 12  # how far from a word just written its influence is learned


class Pointer(nn.Module):
    def __init__(self, config: ABSConfig) -> None:
        super().__init__()
        size = config.hidden_size
        self.positions = nn.Embedding(POSITIONS, size)
        self.neighbours = nn.ModuleList(nn.Linear(span * size, size) for span in SPANS)
        self.query = nn.Linear(size, size)
        self.from_matches = nn.Embedding(2 * REACH + 1, config.context_size)

    def keys(self, embedded: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device).clamp(max=POSITIONS - 1)
        states = embedded + self.positions(places)
        for layer, span in zip(self.neighbours, SPANS, strict=True):
            windows = nn.functional.pad(states * mask[..., None], (0, 0, span // 2, span // 2)).unfold(1, span, 1)
            states = states + layer(windows.mT.flatten(2)).relu()
        return states

    def forward(self, hidden: Tensor, contexts: Tensor, ids: Tensor, keys: Tensor) -> Tensor:
        """Score positions (B,T,M) by what stands there, and by how far they lie from each word of the context."""
        matches = (contexts[..., None] == ids[:, None, None]).to(hidden.dtype)
        matches = matches / matches.sum(-1, keepdim=True).clamp(min=1)
        places = torch.arange(ids.shape[1], device=ids.device)
        by_distance = self.from_matches((places - places[:, None]).clamp(-REACH, REACH) + REACH).permute(2, 0, 1)
        return self.query(hidden) @ keys.mT + 4 * matches.flatten(2) @ by_distance.flatten(0, 1)
