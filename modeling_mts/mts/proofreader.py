"""The proofreader: a small network that looks for a fault where a sentence departs from its events.

It reads the states of the writer's encoder on a question, and compares each copied word's with its original's.
"""

from difflib import SequenceMatcher

import torch
from torch import Tensor, nn

from .recurrence import recur
from .verdicts import CLAIM, EVENTS
from .writer import Source

LOG_TOKENS = 4.0  # of a usual question, so that an untrained network is undecided


class Proofreader(nn.Module):
    def __init__(self, width: int, size: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.from_states = nn.Linear(width, size)
        self.compare = nn.Linear(3 * size, size)
        self.marks = nn.Embedding(6, size)  # for each owner of a token, whether it has a twin
        self.context = nn.LSTM(size, size // 2, bidirectional=True)
        self.fault = nn.Linear(size, 1)

    def forward(self, question: Source, states: Tensor) -> Tensor:
        """The logit that no token is at fault."""
        twins = torch.tensor(_twins(question), device=states.device)
        owners, has_twin = twins.new_tensor(question.owners), twins != torch.arange(len(twins), device=twins.device)
        own = self.from_states(self.dropout(nn.functional.layer_norm(states, states.shape[1:])))
        compared = self.compare(self.dropout(torch.cat([own, (own - own[twins]).abs(), own * own[twins]], 1)))
        tokens = nn.functional.gelu(compared + self.marks(2 * (owners + 1) + has_twin))
        return -self.fault(self.dropout(tokens + recur(self.context, tokens))).logsumexp(0)[0] + LOG_TOKENS


def _twins(question: Source) -> list[int]:
    """For each token, the place of its copy or its original, or else its own."""
    sides = [[i for i, owner in enumerate(question.owners) if owner == side] for side in (EVENTS, CLAIM)]
    twins, (events, claim) = list(range(len(question.ids))), ([question.ids[i] for i in side] for side in sides)
    for start, other, size in SequenceMatcher(None, events, claim, autojunk=False).get_matching_blocks():
        for original, copy in zip(sides[0][start : start + size], sides[1][other : other + size], strict=True):
            twins[original], twins[copy] = copy, original
    return twins
