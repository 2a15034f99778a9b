"""From decoder steps to words: eqs. 15, 17, 19, 20, 23 and 24, and the pointer-generator mixture.

The mixture is made in log space and in at least fp32, so a saturated gate gives no NaN.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid

from .configuration import MTSConfig
from .state import Readable, Step

TINY = 1e-30


class CopyHead(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, parts = config.hidden_size, 2 + config.use_local_value + config.use_event_attention
        if config.use_local_value:
            self.local_gate = nn.Linear(3 * size, 1)  # W_o
        self.narrow = nn.Linear(parts * size, config.embedding_size)  # W_v is this, then `vocabulary`
        self.vocabulary = nn.Linear(config.embedding_size, config.known_tokens)
        self.copy_gate = nn.Linear(4 * size + config.embedding_size, 1)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, steps: Step, source: Readable, embedded: Tensor) -> tuple[Tensor, Tensor]:
        """Return the narrow layer (B,K,T,d) and the logit of p_gen (B,K,T,1)."""

        def read_events(weights: Tensor) -> Tensor:
            return torch.bmm(weights.flatten(1, 2), source.events).unflatten(1, weights.shape[1:3])

        parts = [steps.state, steps.context]
        if self.config.use_local_value and steps.time_attention is not None:
            local = read_events(steps.time_attention)  # eq. 17
            gate = self.local_gate(torch.cat([*parts, local], -1)).sigmoid()  # eq. 19
            parts.insert(0, gate * local)  # eq. 20
        if steps.event_attention is not None:
            parts.append(read_events(steps.event_attention))  # eq. 15
        gate_inputs = [steps.context, steps.cell, steps.hidden, steps.previous_context, embedded]
        return self.dropout(self.narrow(torch.cat(parts, -1))), _wide(self.copy_gate(torch.cat(gate_inputs, -1)))

    def log_probs(self, narrow: Tensor, gate: Tensor, copy_weights: Tensor, source_ids: Tensor) -> Tensor:
        """Return log P (B,K,T,V+slots). Slots that a timeline does not own are -inf."""
        generated = _wide(self.vocabulary(narrow)).log_softmax(-1) + logsigmoid(gate)  # eq. 23
        if self.config.copy_slots:
            generated = nn.functional.pad(generated, (0, self.config.copy_slots), value=-torch.inf)
        ids = source_ids[:, None, None].expand_as(copy_weights)
        summed = torch.zeros_like(generated).scatter_add_(-1, ids, _wide(copy_weights)).gather(-1, ids)
        mixed = generated.gather(-1, ids).logaddexp(summed.clamp(min=TINY).log() + logsigmoid(-gate))
        if not mixed.requires_grad:
            return generated.scatter_(-1, ids, mixed)
        # A word that occurs twice is written twice; "mean" counts its gradient once.
        return generated.scatter_reduce(-1, ids, mixed, "mean", include_self=False)

    def summed_loss(
        self, narrow: Tensor, gate: Tensor, copy_weights: Tensor, source_ids: Tensor, labels: Tensor
    ) -> Tensor:
        """Eq. 24 over the labels (B,T) that are not negative, without building the mixture for other words."""
        real = labels >= 0
        targets, size = labels[real], self.config.known_tokens
        logits, gate = _wide(self.vocabulary(narrow[:, 0][real])), gate[:, 0, :, 0][real]
        generated = -cross_entropy(logits, targets.clamp(max=size - 1), reduction="none")
        generated = generated.masked_fill(targets >= size, -torch.inf)
        copied = (_wide(copy_weights[:, 0]) * (source_ids[:, None] == labels[..., None])).sum(-1)[real]
        copied = torch.where((copied > 0) | (targets >= size), copied.clamp(min=TINY).log(), -torch.inf)
        return -(generated + logsigmoid(gate)).logaddexp(copied + logsigmoid(-gate)).sum()

    def smoothed_loss(self, log_probs: Tensor, labels: Tensor) -> Tensor:
        """Eq. 24 with label smoothing over the vocabulary; copy slots, which may be -inf, get none of it."""
        real, share = labels >= 0, self.config.label_smoothing
        rows = log_probs[:, 0][real]
        chosen, everything = rows.gather(1, labels[real][:, None]), rows[:, : self.config.known_tokens]
        return -(1 - share) * chosen.sum() - share * everything.mean(1).sum()


def _wide(x: Tensor) -> Tensor:
    return x.to(torch.promote_types(x.dtype, torch.float32))
