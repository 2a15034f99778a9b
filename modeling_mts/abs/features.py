"""The extractive features of ABS+."""

import torch
from torch import Tensor
from torch.nn.functional import pad


def match_features(source_ids: Tensor, contexts: Tensor, occurs: Tensor) -> Tensor:
    """Return features 2 to 5 (B,K,4,N) of each candidate word after each hypothesis.

    `contexts` (B,K,2+) ends in y_{i-1} and y_i. `occurs` (B,M,N) is 1 where source token j is candidate n.
    """
    last, before = (source_ids[:, None] == contexts[..., back, None] for back in (-1, -2))
    bigram = pad(last, (1, 0))[..., :-1]
    trigram = bigram & pad(before, (2, 0))[..., :-2]
    reordered = last.sum(-1, keepdim=True) > last.cumsum(-1)  # y_i stands somewhere after j
    by_position = torch.stack([torch.ones_like(last), bigram, trigram, reordered], 2).to(occurs.dtype)
    return (by_position.flatten(1, 2) @ occurs).clamp_(max=1).unflatten(1, (-1, 4))
