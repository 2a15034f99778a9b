"""Reading each event on its own: the BiLSTM (eq. 1) and the selective reading unit (eqs. 2 and 3)."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from .layout import Layout
from .recurrence import recur

# A group of events is padded to its longest. A smaller group costs more in calls than it saves in padding.
MIN_GROUP_TOKENS, MAX_GROUP_TOKENS, MIN_GROUP_FILL = 1024, 8192, 0.85


class EventLSTM(nn.Module):
    """Eq. 1. Two one-way LSTMs over groups of similar length, since packed input would miss the fused CPU kernel."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_size, hidden_size)
        self.leftward = nn.LSTM(input_size, hidden_size)

    def forward(self, inputs: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
        """Map inputs (N,d+k) to word states h (N,D) and each event's final state q (M,D)."""
        first, last = layout.starts, layout.starts + layout.lengths - 1
        tokens = torch.arange(len(inputs), device=inputs.device)
        mirrored = (first + last)[layout.token_event] - tokens
        grids, place = _padded_groups(layout)
        right = _run_groups(self.rightward, inputs, grids).index_select(0, place)
        left = _run_groups(self.leftward, inputs, [mirrored[grid] for grid in grids]).index_select(0, place[mirrored])
        return right + left, right.index_select(0, last) + left.index_select(0, first)


def _run_groups(lstm: nn.LSTM, inputs: Tensor, grids: list[Tensor]) -> Tensor:
    groups = inputs.index_select(0, torch.cat([grid.flatten() for grid in grids])).split([g.numel() for g in grids])
    states = [recur(lstm, group.unflatten(0, grid.shape)) for group, grid in zip(groups, grids, strict=True)]
    return torch.cat([state.flatten(0, 1) for state in states])


def _padded_groups(layout: Layout) -> tuple[list[Tensor], Tensor]:
    """Return a grid of token numbers (width,events) for each group, and each token's place in the joined grids."""
    lengths, order = layout.lengths.sort(descending=True, stable=True)
    grids, real = [], []
    for begin, end, width in _group_bounds(lengths.tolist()):
        steps = torch.arange(width, device=order.device)[:, None]
        grids.append(layout.starts[order[begin:end]] + steps.minimum(lengths[begin:end] - 1))
        real.append((steps < lengths[begin:end]).flatten())
    places = torch.cat(real).nonzero().squeeze(1)
    tokens = torch.cat([grid.flatten() for grid in grids])[places]
    return grids, torch.empty_like(places).index_copy_(0, tokens, places)


def _group_bounds(lengths: list[int]) -> Iterator[tuple[int, int, int]]:
    begin = 0
    for i, length in enumerate(lengths):
        size = (i - begin) * lengths[begin]
        if size >= MAX_GROUP_TOKENS or (size >= MIN_GROUP_TOKENS and length < MIN_GROUP_FILL * lengths[begin]):
            yield begin, i, lengths[begin]
            begin = i
    yield begin, len(lengths), lengths[begin]


class SelectiveReader(nn.Module):
    """Eqs. 2 and 3: a GRU whose update gate is one scalar a word, normalised over the event."""

    def __init__(self, size: int, attention_size: int) -> None:
        super().__init__()
        self.gate_product = nn.Linear(size, attention_size, bias=False)  # W_1, in three blocks
        self.gate_word = nn.Linear(size, attention_size, bias=False)
        self.gate_event = nn.Linear(size, attention_size)
        self.gate_score = nn.Linear(attention_size, 1, bias=False)
        self.from_word = nn.Linear(size, 2 * size)  # W_r and W_x
        self.from_state = nn.Linear(size, 2 * size, bias=False)  # U_r and U

    def forward(self, words: Tensor, finals: Tensor, layout: Layout) -> Tensor:
        """Map h (N,D) and q (M,D) to event vectors a (M,D). Step j runs only on events that have a word j."""
        lengths, order = layout.lengths.sort(descending=True, stable=True)
        steps = torch.arange(int(lengths[0]), device=words.device)
        sizes = len(lengths) - torch.searchsorted(lengths.flip(0), steps, right=True)
        step_of = steps.repeat_interleave(sizes)
        within = torch.arange(len(words), device=words.device) - (sizes.cumsum(0) - sizes)[step_of]
        by_step = layout.starts[order][within] + step_of
        inputs = self.from_word(words.index_select(0, by_step)).split(sizes.tolist())
        gates = self._gates(words, finals, layout).index_select(0, by_step).to(inputs[0].dtype).split(sizes.tolist())

        state, finished = inputs[0].new_zeros(finals.shape), []
        for word, gate in zip(inputs, gates, strict=True):
            if len(word) < len(state):
                state, done = state.split([len(word), len(state) - len(word)])
                finished.append(done)
            word_reset, word_new = word.chunk(2, 1)
            state_reset, state_new = self.from_state(state).chunk(2, 1)
            candidate = torch.addcmul(word_new, (word_reset + state_reset).sigmoid(), state_new).tanh()
            state = state.lerp(candidate.to(state.dtype), gate)  # eq. 2
        return torch.cat([state, *reversed(finished)]).index_select(0, order.argsort())  # eq. 3

    def _gates(self, words: Tensor, finals: Tensor, layout: Layout) -> Tensor:
        event = layout.token_event
        hidden = self.gate_product(words * finals.index_select(0, event)) + self.gate_word(words)
        scores = self.gate_score((hidden + self.gate_event(finals).index_select(0, event)).tanh()).squeeze(1)
        scores = scores.to(words.dtype)
        zeros = scores.new_zeros(len(finals))
        weights = (scores - zeros.scatter_reduce(0, event, scores.detach(), "amax", include_self=False)[event]).exp()
        return (weights / zeros.index_add(0, event, weights).index_select(0, event))[:, None]
