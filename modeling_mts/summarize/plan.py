"""Which excerpts a summary tells, the most important first, and which of them share a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..mts.planner import Planner
from ..text.lemmas import content_lemmas
from .corrections import correction_of
from .cues import reading_of
from .excerpts import Excerpt
from .referents import bystander, missing_introduction
from .wishes import Wishes

MAIN_STEPS = 4
MOST_JOINED = 3
MOST_JOINED_WORDS = 90  # the writer garbles more than this
# These are logits.
SURE_TO_STOP = -0.45
JOIN_ABOVE = (-0.5, 0.5)  # for a second event, and for a third
FOCUS = 8.0

Group = tuple[Excerpt, ...]


class Step(NamedTuple):
    """An excerpt, with those that correct it or say who it means. `is_spare` once the planner would stop."""

    excerpts: list[Excerpt]
    is_spare: bool


class Plan:
    """Steps are worked out as they are asked for, each by one step of the memory's time attention."""

    def __init__(self, planner: Planner, title: str, excerpts: Sequence[Excerpt], wishes: Wishes) -> None:
        self.planner, self.title, self.excerpts, self.kept = planner, title, excerpts, wishes.kept
        self.memory = planner.remember(reading_of(title, excerpts))
        self.steps: list[Step] = []
        self.picked: list[int] = []
        self.bias = self._toward(wishes.focus) if wishes.focus else torch.zeros(len(excerpts))  # -inf once it is told
        for event, words in wishes.kept.items():
            own = [one for one in excerpts if one.event == event]
            holders = [one.number for one in own if words.casefold() in one.text.casefold()] or [
                one.number for one in own
            ]
            if holders and not set(holders) & set(self.picked):
                logits = planner.attend(self.memory, [])[0][-1]
                self._take(excerpts[max(holders, key=lambda number: float(logits[number]))], is_spare=False)
        self.least_steps = max(1, len(self.steps))

    def step(self, index: int) -> Step | None:
        """None once all has been told."""
        while len(self.steps) <= index and self.bias.isfinite().any():
            if introduction := self._introduction():
                self._take(introduction, self.steps[-1].is_spare)
                continue
            logits, stop = self.planner.attend(self.memory, self.picked)
            is_spare = bool(self.steps and (self.steps[-1].is_spare or stop[-1] > SURE_TO_STOP))
            self._take(self.excerpts[int((logits[-1].cpu() + self.bias).argmax())], is_spare)
        return self.steps[index] if index < len(self.steps) else None

    def _introduction(self) -> Excerpt | None:
        """Once the main events are planned, every other step may say what they mean by "the count" or "the deal"."""
        if len(self.steps) < MAIN_STEPS or (len(self.steps) - MAIN_STEPS) % 2:
            return None
        return missing_introduction([self.excerpts[i] for i in self.picked], self.excerpts, self.title)

    def _take(self, excerpt: Excerpt, is_spare: bool) -> None:
        chain: list[Excerpt] = []
        found: Excerpt | None = excerpt
        while found and found.number not in self.picked:
            chain.append(found)
            self.picked.append(found.number)
            self.bias[
                [one.number for one in self.excerpts if (one.text, one.date) == (found.text, found.date)]
            ] = -torch.inf
            found = correction_of(found, self.excerpts)
        for other in filter(None, [bystander(one, self.excerpts, self.title) for one in chain]):
            if other.number not in self.picked:
                chain.append(other)
                self.picked.append(other.number)
                self.bias[other.number] = -torch.inf
        self.steps.append(Step(chain, is_spare))

    def _toward(self, focus: str) -> Tensor:
        """How much each excerpt is about `focus`, by meaning and by words, as a logit."""
        meaning = (self.memory.meaning @ nn.functional.normalize(self.planner.encoder([focus]))[0]).float().cpu()
        wanted = content_lemmas(focus)
        shared = torch.tensor([len(wanted & one.lemmas) / max(len(wanted), 1) for one in self.excerpts])
        spread = (meaning.max() - meaning.min()).clamp(min=1e-3)
        return FOCUS * ((meaning - meaning.min()) / spread + shared)

    def groups(self, steps: int, sentences: int | None) -> list[Group]:
        """The first so many steps in time order. Neighbours are joined where the planner would, or to keep a limit."""
        told = sorted((one for step in self.steps[:steps] for one in step.excerpts), key=lambda one: one.number)
        logits = self.planner.joins(self.memory, [one.number for one in told]).tolist()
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
