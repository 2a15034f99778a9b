"""The planner of an embedded model: the memory of planner.py, over a small reader of its own.

It needs only ids, so any trainer that fine-tunes the decoder fine-tunes it too.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .cues import Sketch, reading_of
from .event_reader import EventLSTM
from .layout import Layout
from .planner import PLAN_WEIGHT, Memory, Planner
from .quoting_config import QuotingConfig
from .word_features import FEATURES, word_features

OWN_WIDTH, PLANNER_SLOTS = 48, 8
TOKENS_READ = 100_000  # at once, which bounds the memory that a long timeline takes
MOST_INFERRED = 12
LEAST_INFERRED_GAIN = 5.0  # a token, or a pair of them, weighs 1 if one event holds it, and less the more do


class Stretch(NamedTuple):
    """The tokens `start` to `end` of a timeline's ids, which are an excerpt of the event `entry`."""

    entry: int
    start: int
    end: int
    day: float = 0.0


class TokenPlanner(nn.Module):
    def __init__(self, config: QuotingConfig) -> None:
        super().__init__()
        self.config, size = config, config.planner_size
        self.words = nn.Embedding(config.known_tokens, OWN_WIDTH)
        self.dropout = nn.Dropout(config.planner_dropout)
        self.lstm = EventLSTM(config.embedding_size + OWN_WIDTH + FEATURES, size)
        self.memory = Planner(2 * size, size, PLANNER_SLOTS, config.planner_dropout / 2)

    def remember(self, row: Sequence[int], stretches: Sequence[Stretch], embeddings: nn.Module) -> Memory:
        """`embeddings` are the decoder's, which have seen far more text than any labels hold."""
        vectors, start = [], 0
        for part in parts_of_row(row, self.config.sep_token_id):
            spans = [(one.start - start, one.end - start) for one in stretches if 0 <= one.start - start < len(part)]
            vectors += [_pooled(self._states(part, embeddings), spans)] if spans else []
            start += len(part)
        sketches = [Sketch(one.entry, terms_of_ids(row[one.start : one.end]), 0, day=one.day) for one in stretches]
        title = row[: row.index(self.config.title_token_id)] if self.config.title_token_id in row else []
        return self.memory.remember(reading_of(terms_of_ids(title), sketches), torch.cat(vectors))

    def summed_loss(self, ids: Tensor, labels: Tensor, embeddings: nn.Module) -> Tensor:
        """Each event is one excerpt here, and those that a summary tells are inferred from the tokens that it holds."""
        losses = []
        for padded, label in zip(ids.tolist(), labels.tolist(), strict=True):
            row = [token for token in padded if token != self.config.pad_token_id]
            stretches, summary = self._events(row), [token for token in label if token >= 0]
            told = _inferred([terms_of_ids(row[one.start : one.end]) for one in stretches], terms_of_ids(summary))
            losses.append(self.memory(self.remember(row, stretches, embeddings), told, told) * bool(summary))
        return PLAN_WEIGHT * torch.stack(losses).sum()

    def _states(self, row: Sequence[int], embeddings: nn.Module) -> Tensor:
        ids = torch.tensor([row], device=self.words.weight.device)
        layout = Layout.of(ids, torch.ones_like(ids, dtype=torch.bool), self.config)
        known = ids[0].masked_fill(ids[0] >= self.config.known_tokens, self.config.unk_token_id)
        embedded = self.dropout(torch.cat([embeddings(known), self.words(known)], 1))
        return self.lstm(torch.cat([embedded, word_features(ids, layout, self.config).to(embedded)], 1), layout)[0]

    def _events(self, row: list[int]) -> list[Stretch]:
        first = row.index(self.config.title_token_id) + 1 if self.config.title_token_id in row[:-1] else 0
        ends = [i + 1 for i in range(first, len(row)) if row[i] == self.config.sep_token_id or i + 1 == len(row)]
        return [Stretch(entry, *span) for entry, span in enumerate(pairwise([first, *ends]))]


def _pooled(states: Tensor, spans: Sequence[tuple[int, int]]) -> Tensor:
    """The mean and the greatest of each span's states."""
    places = torch.cat([torch.arange(*span) for span in spans]).to(states.device)
    sizes = places.new_tensor([end - start for start, end in spans])
    owners = torch.arange(len(sizes)).to(sizes).repeat_interleave(sizes)[:, None].expand(-1, states.shape[1])
    blank, own = states.new_zeros(len(sizes), states.shape[1]), states[places]
    return torch.cat([blank.scatter_reduce(0, owners, own, kind, include_self=False) for kind in ("mean", "amax")], 1)


def parts_of_row(row: Sequence[int], separator: int) -> list[Sequence[int]]:
    """Parts of about equal size, each of which ends with an event."""
    cuts, size = [0], len(row) // (len(row) // TOKENS_READ + 1)
    while len(row) - cuts[-1] > size and separator in row[cuts[-1] + size : -1]:
        cuts.append(row.index(separator, cuts[-1] + size) + 1)
    return [row[start:end] for start, end in pairwise([*cuts, len(row)])]


def terms_of_ids(ids: Sequence[int]) -> set[str]:
    """A token may be a piece of a word, or one Chinese character, so pairs count too."""
    return set(map(sys.intern, map(str, [*ids, *pairwise(ids)])))


def _inferred(events: Sequence[set[str]], summary: set[str]) -> list[list[int]]:
    holders = Counter(term for terms in events for term in terms)
    told: list[int] = []
    while len(told) < MOST_INFERRED:
        gains = [sum(1 / holders[term] for term in sorted(terms & summary)) for terms in events]
        if told and max(gains) < LEAST_INFERRED_GAIN:
            break
        told.append(gains.index(max(gains)))
        summary = summary - events[told[-1]]
    return [[event] for event in told]
