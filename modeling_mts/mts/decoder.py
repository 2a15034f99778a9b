"""The recurrence (eqs. 6 to 14, 16, 18, 21 and 22). One step serves training and search.

Whatever does not feed the next step is left to the copy head, which sees all steps at once.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .configuration import MTSConfig
from .copy_trail import TRAIL_SCALE, follow_trail
from .encoder import Source
from .layout import unpack
from .state import Carry, MTSCache, Readable, Step
from .word_table import WordTable


class FirstState(nn.Module):
    """Eq. 6. For any number of events, the cell reads the first event, the mean and the last instead of all."""

    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.fixed_events = config.fixed_events
        self.cell = nn.LSTMCell((config.fixed_events or 3) * config.hidden_size, config.hidden_size)
        self.start = nn.Parameter(torch.empty(2, config.hidden_size))

    def forward(self, events: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        if self.fixed_events:
            joined = nn.functional.pad(events, (0, 0, 0, self.fixed_events - events.shape[1])).flatten(1)
        else:
            counts = mask.sum(1)
            last = events[torch.arange(len(events), device=events.device), counts - 1]
            joined = torch.cat([events[:, 0], events.sum(1) / counts[:, None], last], 1)
        hidden, cell = self.start[:, None].expand(-1, len(events), -1)
        return self.cell(joined, (hidden, cell))


class MTSDecoder(nn.Module):
    def __init__(self, config: MTSConfig) -> None:
        super().__init__()
        self.config = config
        size, width, global_size = config.hidden_size, config.attention_size, config.global_size or config.hidden_size
        self.first_state = FirstState(config)
        self.from_input = nn.Linear(config.embedding_size + size * config.use_copy_feedback, 4 * size)
        self.from_state = nn.Linear(2 * size, 4 * size, bias=False)
        # One product gives W_b s, W_d s, s' W_pi and the two weights of the copy trail.
        self.query_sizes = [
            width,
            width * config.use_event_attention,
            config.key_size * config.uses_memory,
            2 * config.use_copy_feedback,
        ]
        self.queries = nn.Linear(size, sum(self.query_sizes), bias=False)
        self.word_keys = nn.Linear(size, width, bias=False)  # W_h
        self.word_score = nn.Linear(width, 1, bias=False)  # w_a
        if config.use_event_attention:
            self.event_keys = nn.Linear(size, width, bias=False)  # W_e
            self.event_score = nn.Linear(width, 1, bias=False)  # w_c
        if config.use_global_value:
            self.global_gate = nn.Linear(2 * size + global_size, 1)  # W_n
            self.from_global = nn.Identity() if global_size == size else nn.Linear(global_size, size, bias=False)
        if config.use_coverage:
            self.from_coverage = nn.Linear(1, width, bias=False)

    def start(self, source: Source, hypotheses: int) -> MTSCache:
        """Return the state before the first word, for `hypotheses` rows a timeline."""
        readable = self._project(source)
        first = self.first_state(readable.events, source.layout.event_mask)
        hidden, cell = (x[:, None].expand(-1, hypotheses, -1) for x in first)
        blank = readable.word_bias.new_zeros(len(hidden), hypotheses, 2, source.ids.shape[1])
        carry = Carry(hidden, cell, torch.zeros_like(hidden), blank[:, :, 0] if self.config.use_coverage else None)
        return MTSCache(readable, carry, blank if self.config.use_copy_feedback else None)

    def _project(self, source: Source) -> Readable:
        tokens, present = source.layout.token_mask, source.layout.event_mask
        keys = unpack(self.word_keys(source.words), tokens).mT.contiguous()
        events = unpack(source.events, present)
        return Readable(
            ids=source.ids,
            table=WordTable(keys, unpack(source.words, tokens).to(keys.dtype), self.word_score.weight[0]),
            word_bias=tokens[:, None].to(source.words.dtype).log(),
            event_bias=present[:, None].to(source.words.dtype).log(),
            event_of=source.layout.event_of[:, None],
            events=events,
            event_keys=self.event_keys(events)[:, None] if self.config.use_event_attention else None,
            time_keys=unpack(source.time_keys, present).mT,
            global_values=None if source.global_values is None else unpack(source.global_values, present),
        )

    def forward(
        self, cache: MTSCache, ids: Tensor, embedded: Tensor, active: Sequence[int] | None = None, alpha: bool = False
    ) -> Step:
        """Advance `cache` over ids (B,K,T) and their embeddings. At step t only the first `active[t]` timelines run."""
        trails: Sequence[Tensor | None] = [None] * ids.shape[2]
        if cache.trail is not None:
            trails, weights = follow_trail(cache.trail, cache.readable.ids, ids)
            words = cache.readable.table.words
            copied = torch.bmm(weights.flatten(1, 2).to(words.dtype), words).unflatten(1, ids.shape[1:])
            embedded, cache.trail = torch.cat([embedded, copied], -1), trails[-1]
        steps = []
        for t, (inputs, trail) in enumerate(zip(self.from_input(embedded).unbind(2), trails, strict=True)):
            if active is not None and active[t] < len(inputs):
                n = active[t]
                inputs, trail = inputs[:n], None if trail is None else trail[:n]
                cache.carry = Carry._make(x if x is None or len(x) == n else x[:n] for x in cache.carry)
            cache.carry, step = self.step(cache.readable, cache.carry, inputs, trail, alpha)
            steps.append(step)
        cache.length += len(steps)
        return Step._make(None if parts[0] is None else _stack(parts, len(ids)) for parts in zip(*steps, strict=True))

    def step(
        self, source: Readable, carry: Carry, inputs: Tensor, trail: Tensor | None, keep_alpha: bool
    ) -> tuple[Carry, Step]:
        n = len(inputs)
        gates = inputs + self.from_state(torch.cat([carry.context, carry.hidden], -1))
        opened, candidate = gates.split([3 * carry.cell.shape[-1], carry.cell.shape[-1]], -1)
        write, keep, show = opened.sigmoid().chunk(3, -1)
        cell = torch.addcmul(keep * carry.cell, write, candidate.tanh())
        state = show * cell.tanh()  # eq. 7
        word_query, event_query, time_query, trail_query = self.queries(state).split(self.query_sizes, -1)

        covered = None if carry.coverage is None else self.from_coverage.weight * carry.coverage[:, :, None]
        scores = source.table.scores(word_query, covered) + source.word_bias[:n]  # eq. 8
        if trail is not None:
            scores = scores + (trail_query[..., None] * trail).sum(2) * TRAIL_SCALE
        gamma, copy_weights, beta = self._attend(source, scores, event_query)
        context = source.table.read(gamma)  # eqs. 10, 14

        hidden, pi = state, None
        if self.config.uses_memory:
            pi = (torch.bmm(time_query, _first(source.time_keys, n)) + source.event_bias[:n]).softmax(-1)  # eq. 16
            if source.global_values is not None:
                memory = torch.bmm(pi, _first(source.global_values, n))  # eq. 18
                gate = self.global_gate(torch.cat([state, context, memory], -1)).sigmoid()  # eq. 21
                hidden = gate * state + (1 - gate) * self.from_global(memory)  # eq. 22

        coverage = overlap = None
        if carry.coverage is not None:
            coverage, overlap = carry.coverage + copy_weights, carry.coverage.minimum(copy_weights).sum(-1, True)
        alpha = scores.softmax(-1) if keep_alpha else None
        step = Step(state, hidden, cell, context, carry.context, copy_weights, alpha, beta, pi, overlap)
        return Carry(hidden, cell, context, coverage), step

    def _attend(self, source: Readable, scores: Tensor, query: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        """Return the context's weights, the copy weights and the event attention."""
        n = len(scores)
        if source.event_keys is None:
            alpha = scores.softmax(-1)  # eq. 9
            return alpha, alpha, None
        hidden = (_first(source.event_keys, n) + query[:, :, None]).tanh()
        event_scores = self.event_score(hidden).squeeze(-1) + source.event_bias[:n]  # eq. 11
        beta = event_scores.softmax(-1)  # eq. 12
        event_of = source.event_of[:n].expand_as(scores)
        normalised = (scores + event_scores.gather(-1, event_of)).softmax(-1)
        if self.config.normalize_context:
            return normalised, normalised, beta
        return scores.softmax(-1) * beta.gather(-1, event_of), normalised, beta  # eqs. 9, 13


def _first(x: Tensor, n: int) -> Tensor:
    """x[:n], without the copy in the backward pass where it is all of x."""
    return x if len(x) == n else x[:n]


def _stack(steps: Sequence[Tensor], batch: int) -> Tensor:
    """Join steps (n,K,x) into (B,K,T,x), with zeros where a timeline had stopped."""
    if len(steps[-1]) == batch:
        return torch.stack(list(steps), 2)
    ran = torch.arange(batch) < torch.tensor([len(step) for step in steps])[:, None]
    return unpack(torch.cat(list(steps)), ran.to(steps[0].device)).permute(1, 2, 0, 3)
