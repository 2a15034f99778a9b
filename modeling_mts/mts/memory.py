"""The time-event memory: a key for each place in a timeline, and a global value learned across timelines."""

import torch
from torch import Tensor, distributed, nn

from .configuration import MTSConfig
from .layout import Layout

END_KEYS = 4


class TimeEventMemory(nn.Module):
    global_values: Tensor

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        size, width = config.hidden_size, config.global_size or config.hidden_size
        self.rank_keys = nn.Embedding(config.num_slots, config.key_size)
        # With any number of events, a rank alone does not say that an event is among the last.
        self.end_keys = None if config.fixed_events else nn.Embedding(END_KEYS, config.key_size)
        if config.use_global_value:
            self.register_buffer("global_values", torch.empty(config.num_slots, width))
            self.to_global = nn.Identity() if width == size else nn.Linear(size, width, bias=False)
            self.keep_gate = nn.Linear(2 * width, 1)  # W_nu

    def slots(self, layout: Layout) -> Tensor:
        """Return each event's slot (M): its rank, squeezed when there are more events than slots."""
        return layout.rank * layout.count.clamp(max=self.rank_keys.num_embeddings) // layout.count

    def time_keys(self, layout: Layout) -> Tensor:
        """Return p (M,k)."""
        keys = self.rank_keys(self.slots(layout))
        if self.end_keys is None:
            return keys
        return keys + self.end_keys((layout.count - 1 - layout.rank).clamp(max=END_KEYS - 1))

    def read_global(self, events: Tensor, layout: Layout) -> Tensor:
        """Return v2 (M,G). Like batch-norm statistics, it is updated in training and only read in evaluation."""
        slots = self.slots(layout)
        # generate() right after training is evaluation too. A frozen memory stays still, since no adapter holds it.
        learning = self.training and torch.is_grad_enabled() and self.keep_gate.weight.requires_grad
        values = self._blend(events.detach(), slots) if learning else self.global_values
        return values.index_select(0, slots)

    def _blend(self, events: Tensor, slots: Tensor) -> Tensor:
        old = self.global_values.clone()
        counted = nn.functional.pad(events.to(old.dtype), (0, 1), value=1.0)
        totals = counted.new_zeros(len(old), counted.shape[1]).index_add_(0, slots, counted)
        if distributed.is_available() and distributed.is_initialized():
            distributed.all_reduce(totals)
        sums, counts = totals[:, :-1], totals[:, -1:]
        mean = self.to_global(sums / counts.clamp(min=1))
        keep = self.keep_gate(torch.cat([old, mean], 1)).sigmoid()  # eq. 4
        new = torch.where(counts > 0, keep * old + (1 - keep) * mean, old)  # eq. 5
        self.global_values.copy_(new.detach())  # in place: DataParallel keeps no other change made by a replica
        return new
