"""The planner: the timeline memory over an encoder's event vectors.

Each step of time attention picks the event that matters most, given those picked before. A gate then says which
neighbours share a sentence. Shapes: E events, P events picked, C cues, L hashed words, D width of the memory.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .recurrence import recur

CUES = 16
NEIGHBOURHOOD = 256  # events that attend to each other, which keeps a long timeline's cost linear
RELATIONS = 5
PLAN_WEIGHT = 10.0  # a plan's loss counts as that of so many tokens


class Reading(NamedTuple):
    """Excerpts: their `cues` (E,C), unit bags of `words` (E,L), whose `entries` (E) they are, and `lengths` (E)."""

    cues: Tensor
    words: Tensor
    entries: Tensor
    lengths: Tensor

    def only(self, numbers: Sequence[int]) -> "Reading":
        return Reading._make(part[list(numbers)] for part in self)


class Memory(NamedTuple):
    """Time keys p, local values v1 and global values v2, each (E,D); and each event's `meaning`, a unit vector."""

    keys: Tensor
    local: Tensor
    shared: Tensor
    meaning: Tensor
    reading: Reading


class Planner(nn.Module):
    def __init__(self, width: int, size: int, slots: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.from_text = nn.Linear(width, size)
        self.from_cues = nn.Linear(CUES + 3, size)
        self.from_later = nn.Linear(size, size, bias=False)
        self.context = nn.LSTM(size, size // 2, bidirectional=True)
        self.norm = nn.LayerNorm(size)
        self.rank_keys = nn.Embedding(slots, size)
        self.global_values = nn.Embedding(slots, size)
        self.salience = _scorer(size, size)
        self.state = nn.GRU(2 * size, size)
        self.query = nn.Linear(size, size, bias=False)
        self.novelty = _scorer(RELATIONS + 3, 32)
        self.stop = _scorer(3, 16)
        self.join = _scorer(2 * size + RELATIONS + 2, 32)

    def remember(self, reading: Reading, vectors: Tensor) -> Memory:
        """`vectors` (E,width) are an encoder's."""
        reading = reading._replace(cues=reading.cues.to(vectors), words=reading.words.to(vectors))
        meaning, own = nn.functional.normalize(vectors, dim=1), self.from_text(self.dropout(vectors))
        blocks = zip(
            *(x.tensor_split(-(-len(own) // NEIGHBOURHOOD)) for x in (meaning, reading.words, own)), strict=True
        )
        likeness, later = map(torch.cat, zip(*(_look_around(*block) for block in blocks), strict=True))
        events = own + self.from_cues(torch.cat([reading.cues, likeness], 1)) + self.from_later(later)
        local = self.norm(events + recur(self.context, self.dropout(events)))
        count, size = len(local), self.rank_keys.num_embeddings
        slots = torch.arange(count, device=local.device) * (size - 1) // max(count - 1, 1)
        return Memory(local + self.rank_keys(slots), local, self.global_values(slots), meaning, reading)

    def attend(self, memory: Memory, picked: Sequence[int]) -> tuple[Tensor, Tensor]:
        """After each prefix of `picked`, the logits of time attention (P+1,E), and that of stopping (P+1)."""
        chosen = torch.tensor(picked, dtype=torch.long, device=memory.local.device)
        read = torch.cat([memory.local[chosen], memory.shared[chosen]], 1)  # eqs. 17 and 18, with pi on one event
        states = recur(self.state, self.dropout(torch.cat([memory.local.mean(0).repeat(1, 2), read])))
        salience = self.salience(self.dropout(memory.keys)).T
        relations = nn.functional.pad(_relations(memory, chosen), (0, 0, 0, 0, 1, 0)).cummax(0).values
        steps = torch.arange(len(states)).to(states).clamp(max=8).div(4).unsqueeze(1)
        extra = torch.broadcast_tensors(salience / 4, steps, memory.reading.cues[:, 0].unsqueeze(0))
        logits = self.query(states) @ memory.keys.T / memory.keys.shape[1]  # eq. 16
        logits = logits + salience + self.novelty(torch.cat([relations, torch.stack(extra, 2)], 2)).squeeze(2)
        taken = nn.functional.pad(nn.functional.one_hot(chosen, len(memory.keys)), (0, 0, 1, 0)).cumsum(0) > 0
        left = salience.detach().sigmoid().masked_fill(taken, 0)
        stop = self.stop(torch.cat([steps, left.amax(1, keepdim=True), left.sum(1, keepdim=True).log1p()], 1))
        return logits.masked_fill(taken, -torch.inf), stop.squeeze(1)

    def joins(self, memory: Memory, told: Sequence[int]) -> Tensor:
        """For events in time order, the logit that each shares a sentence with the next (P-1)."""
        chosen = torch.tensor(told, dtype=torch.long, device=memory.local.device)
        first, second = chosen[:-1], chosen[1:]
        relations = _relations(memory, first)[torch.arange(len(first)), second]
        lengths = memory.reading.lengths[list(told)].to(memory.local).log1p().unsqueeze(1) - 3
        values = self.dropout(torch.cat([memory.local[first], memory.local[second]], 1).detach()) / 4
        return self.join(torch.cat([values, relations.detach(), lengths[:-1], lengths[1:]], 1)).squeeze(1)

    def forward(self, memory: Memory, key: Sequence[Sequence[int]], sentences: Sequence[Sequence[int]]) -> Tensor:
        """Return the loss of one plan: first each `key` fact, by any event that states it, then the rest, then stop."""
        told = sorted({i for sentence in sentences for i in sentence})
        in_key = {i for fact in key for i in fact}
        tiers = self._shuffled(key), self._shuffled([[i] for i in told if i not in in_key])
        picked: list[int] = []
        wanted: list[list[Sequence[int]]] = []  # at each step, the facts that are right
        for tier in tiers:
            while tier := [fact for fact in tier if not set(fact) & set(picked)]:
                wanted.append(tier)
                picked.append(next((i for i in tier[0] if i in told), tier[0][0]))
        logits, stop = self.attend(memory, picked)
        chances = logits[:-1].float().log_softmax(1)
        picking = [
            torch.stack([-row[list(fact)].logsumexp(0) for fact in facts]).mean() * (1 if facts[0] in key else 0.5)
            for row, facts in zip(chances, wanted, strict=True)
        ]
        worth = [1.0 if i in in_key else 0.5 * (i in told) for i in range(len(memory.keys))]
        return (
            torch.stack(picking).sum() / 4
            + _binary_loss(self.salience(memory.keys).squeeze(1), worth) / 8
            + _binary_loss(stop, [False] * len(picked) + [True]) / 4
            + self.joining_loss(memory, sentences) / 4
        )

    def joining_loss(self, memory: Memory, sentences: Sequence[Sequence[int]]) -> Tensor:
        told = sorted({i for sentence in sentences for i in sentence})
        joined = [any(a in one and b in one for one in sentences) for a, b in pairwise(told)]
        return _binary_loss(self.joins(memory, told), joined)

    def _shuffled(self, facts: Sequence[Sequence[int]]) -> list[Sequence[int]]:
        return [facts[i] for i in torch.randperm(len(facts)).tolist()] if self.training else list(facts)


def _scorer(inputs: int, hidden: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), nn.Linear(hidden, 1))


def _binary_loss(logits: Tensor, targets: Sequence[float]) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(targets), reduction="sum")


def _look_around(meaning: Tensor, words: Tensor, own: Tensor) -> tuple[Tensor, Tensor]:
    """How like the others each event is (E,3); and what later ones on its topic say (E,D), which may correct it."""
    alike = meaning @ meaning.T
    typical = alike.mean(1)
    likeness = torch.stack([alike.tril(-1).amax(1), alike.triu(1).amax(1), 4 * (typical - typical.mean())], 1)
    is_later = torch.ones_like(alike, dtype=torch.bool).triu(1)
    scores = (6 * (alike + words @ words.T) - 5).masked_fill(~is_later, -torch.inf)
    return likeness, nn.functional.pad(scores, (0, 1)).softmax(1)[:, :-1] @ own  # the last column reads nothing


def _relations(memory: Memory, chosen: Tensor) -> Tensor:
    """Of each chosen event to every event (P,E,5): meaning, words, nearness before and after it, and the same entry."""
    words, entries = memory.reading.words, memory.reading.entries.to(chosen.device)
    gaps = (entries - entries[chosen].unsqueeze(1)).to(words)
    near = 1 / gaps.abs().clamp(min=1).sqrt()
    alike = memory.meaning[chosen] @ memory.meaning.T, words[chosen] @ words.T
    return torch.stack([*alike, near * (gaps < 0), near * (gaps > 0), (gaps == 0).to(words)], 2)
