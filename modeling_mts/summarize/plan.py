"""Which excerpts a summary tells, the most important first, and which of them share a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from .corrections import correction_of
from .drafting import Group
from .excerpts import Excerpt
from .referents import bystander
from .weighing import Networks, Weighing
from .wishes import Wishes

MOST_JOINED = 3
MOST_JOINED_WORDS = 90  # the writer garbles more than this
# These are logits.
SURE_TO_STOP = 0.3
JOIN_ABOVE = (-0.5, 0.5)  # for a second event, and for a third


class Step(NamedTuple):
    """An excerpt, with those that correct it or say who it means. `is_spare` once the planner would stop."""

    excerpts: list[Excerpt]
    is_spare: bool


class Plan:
    """Steps are worked out as they are asked for, each by one step of the memory's time attention."""

    def __init__(self, networks: Networks, title: str, excerpts: Sequence[Excerpt], wishes: Wishes) -> None:
        self.title, self.excerpts, self.kept = title, excerpts, wishes.kept
        self.weighing = Weighing(networks, title, excerpts, wishes)
        self.steps: list[Step] = []
        self.picked: list[int] = []
        self.is_told = torch.zeros(len(excerpts), dtype=torch.bool)
        for event, words in wishes.kept.items():
            own = [one for one in excerpts if one.event == event]
            holders = [one.number for one in own if words.casefold() in one.text.casefold()] or [
                one.number for one in own
            ]
            if holders and not set(holders) & set(self.picked):
                logits = self.weighing.after([])[0]
                self._take(excerpts[max(holders, key=lambda number: float(logits[number]))], is_spare=False)
        self.least_steps = max(1, len(self.steps))

    def step(self, index: int) -> Step | None:
        """None once all has been told."""
        while len(self.steps) <= index and not self.is_told.all():
            logits, stop = self.weighing.after(self.picked)
            is_spare = bool(self.steps and (self.steps[-1].is_spare or stop > SURE_TO_STOP))
            self._take(self.excerpts[int(logits.masked_fill(self.is_told, -torch.inf).argmax())], is_spare)
        return self.steps[index] if index < len(self.steps) else None

    def _take(self, excerpt: Excerpt, is_spare: bool) -> None:
        chain: list[Excerpt] = []
        found: Excerpt | None = excerpt
        while found and found.number not in self.picked:
            chain.append(found)
            self.picked.append(found.number)
            repeats = [one.number for one in self.excerpts if (one.text, one.date) == (found.text, found.date)]
            self.is_told[repeats] = True
            found = correction_of(found, self.excerpts)
        for other in filter(None, [bystander(one, self.excerpts, self.title) for one in chain]):
            if other.number not in self.picked:
                chain.append(other)
                self.picked.append(other.number)
                self.is_told[other.number] = True
        self.steps.append(Step(chain, is_spare))

    def groups(self, steps: int, sentences: int | None) -> list[Group]:
        """The first so many steps in time order. Neighbours are joined where the planner would, or to keep a limit."""
        told = sorted((one for step in self.steps[:steps] for one in step.excerpts), key=lambda one: one.number)
        logits = self.weighing.joins(told)
        group_of: dict[Excerpt, Group] = {one: (one,) for one in told}
        count = len(told)
        for i in sorted(range(len(logits)), key=lambda i: -logits[i]):
            joined: Group = group_of[told[i]] + group_of[told[i + 1]]
            is_needed = sentences is not None and count > sentences
            if (is_needed or logits[i] > JOIN_ABOVE[len(joined) > 2]) and _fits_a_sentence(joined):
                group_of.update(dict.fromkeys(joined, joined))
                count -= 1
        return list(dict.fromkeys(group_of.values()))


def _fits_a_sentence(group: Group) -> bool:
    words = sum(len(one.text.split()) for one in group)
    return len(group) <= MOST_JOINED and words <= MOST_JOINED_WORDS / (len(group) - 1) ** 1.3
