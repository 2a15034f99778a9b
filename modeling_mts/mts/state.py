"""What the decoder reads, what it carries from step to step, and what a step leaves behind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from torch import Tensor

from .word_table import WordTable


@dataclass
class Readable:
    """A source padded and projected for attention, once. All hypotheses of a timeline share it."""

    ids: Tensor  # B,S
    table: WordTable
    word_bias: Tensor  # B,1,S: 0, or -inf on padding
    event_bias: Tensor  # B,1,E
    event_of: Tensor  # B,1,S
    events: Tensor  # B,E,D
    event_keys: Tensor | None  # B,1,E,A: W_e a
    time_keys: Tensor  # B,k,E
    global_values: Tensor | None  # B,E,G


class Carry(NamedTuple):
    """The recurrent state, (B,K,...) each."""

    hidden: Tensor  # s~
    cell: Tensor  # z
    context: Tensor  # c
    coverage: Tensor | None


class Step(NamedTuple):
    """One step's values (B,K,...), or all steps' (B,K,T,...). Those of a part that is switched off are None."""

    state: Tensor  # s
    hidden: Tensor  # s~
    cell: Tensor  # z
    context: Tensor  # c
    previous_context: Tensor
    copy_weights: Tensor  # gamma, normalised
    word_attention: Tensor | None  # alpha, when asked for
    event_attention: Tensor | None  # beta
    time_attention: Tensor | None  # pi
    overlap: Tensor | None  # the coverage loss


@dataclass
class MTSCache:
    """The `cache` of `generate()`."""

    readable: Readable
    carry: Carry
    trail: Tensor | None  # B,K,2,S: see copy_trail.py
    length: int = 0

    def get_seq_length(self) -> int:
        return self.length

    def reorder_cache(self, beam_idx: Tensor) -> None:
        self._pick(lambda x: x.flatten(0, 1).index_select(0, beam_idx).view(x.shape))

    def keep_timelines(self, rows: Tensor) -> None:
        self._pick(lambda x: x[rows])
        self.readable = replace(
            self.readable, **{name: x[rows] for name, x in vars(self.readable).items() if x is not None}
        )

    def _pick(self, pick: Callable[[Tensor], Tensor]) -> None:
        hidden, cell, context, coverage = self.carry
        self.carry = Carry(pick(hidden), pick(cell), pick(context), None if coverage is None else pick(coverage))
        self.trail = None if self.trail is None else pick(self.trail)
