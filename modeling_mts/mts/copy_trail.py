"""Where the words written so far stand in the source. Not in the paper: it lets a small model copy long spans.

A trail (B,K,2,S) holds two numbers for each source token. `follows`: how many of the last written tokens match the
source just before it, up to 4, divided by 4. `used`: 1 once it has been written as the second of a matching pair.
Both depend on ids alone, so they are computed ahead of the recurrence.
"""

import torch
from torch import Tensor

LONGEST_MATCH = 4
TRAIL_SCALE = 4.0  # of its term in the word scores, which must outweigh hundreds of other positions


def follow_trail(trail: Tensor, source_ids: Tensor, written: Tensor) -> tuple[list[Tensor], Tensor]:
    """Advance a trail by the tokens `written` (B,K,T).

    Returns the trail after each token, and weights (B,K,T,S) over the source positions of that token, which favour
    those that end a longer match. They are all zero for a token that is not in the source.
    """
    trails, runs = [], []
    for tokens in written.unbind(2):
        follows, used = trail.unbind(2)
        run = (follows + 1 / LONGEST_MATCH).clamp_(max=1).mul_(source_ids[:, None] == tokens[..., None])
        used = used.maximum((run > 1 / LONGEST_MATCH).to(run.dtype))
        trail = torch.stack([torch.nn.functional.pad(run[..., :-1], (1, 0)), used], 2)
        trails.append(trail)
        runs.append(run)
    weights = torch.stack(runs, 2).pow_(3)
    return trails, weights.div_(weights.sum(-1, keepdim=True).clamp_(min=LONGEST_MATCH**-3))
