"""Which excerpts a summary tells, the most important first. Every model plans this way."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from ..text.stems import content_stems
from .corrections import correction_of
from .excerpts import Excerpt
from .referents import Referents
from .wishes import Wishes

MOST_LEANED_ON = 2  # excerpts, for each that is picked
TERSE_WORDS = 18  # a quote is cut toward this length to make room for another
SAME_NEWS = 0.8  # of their words
INTRODUCERS = 6  # only one of so many best excerpts left is told for the sake of a later "the deal"
# These are logits.
SURE_TO_STOP = (1.5, 0.3)  # for a writer, who tells an event in few words, and for quotes
FOCUS = 8.0


class Scales(Protocol):
    """A model's judgement of one timeline's excerpts."""

    def after(self, picked: Sequence[int]) -> tuple[Tensor, float]:
        """The logit of telling each excerpt next, and that of stopping."""


class Pick(NamedTuple):
    """An excerpt, with those that correct it or say who it means. `is_spare` once the planner would stop."""

    excerpts: list[Excerpt]
    is_spare: bool


class Plan:
    """Steps are worked out as they are asked for, each by one step of the memory's time attention."""

    def __init__(self, scales: Scales, referents: Referents, wishes: Wishes, quotes: bool) -> None:
        self.scales, self.referents, self.excerpts, self.kept = scales, referents, referents.excerpts, wishes.kept
        self.leans_on = referents.for_a_quote if quotes else referents.for_a_writer
        self.sure_to_stop = SURE_TO_STOP[quotes]
        # A long quote takes the room of another. A Chinese one seldom does, as its last clauses can go.
        lengths = torch.tensor([len(one.text.split()) * quotes for one in self.excerpts])
        self.price = lengths.clamp(min=TERSE_WORDS).log()
        self.steps: list[Pick] = []
        self.picked: list[int] = []
        self.is_told = torch.zeros(len(self.excerpts), dtype=torch.bool)
        for event, words in wishes.kept.items():
            own = [one for one in self.excerpts if one.event == event]
            holders = [one for one in own if words.casefold() in one.text.casefold()] or own
            if holders and not any(one.number in self.picked for one in holders):
                logits = scales.after([])[0]
                self._take(max(holders, key=lambda one: float(logits[one.number])), is_spare=False)
        self.least_steps = max(1, len(self.steps))

    def step(self, index: int) -> Pick | None:
        """None once all has been told."""
        while len(self.steps) <= index and not self.is_told.all():
            logits, stop = self.scales.after(self.picked)
            is_spare = bool(self.steps and (self.steps[-1].is_spare or stop > self.sure_to_stop))
            ranked = (
                (logits.nan_to_num() - self.price)
                .masked_fill(self.is_told, -torch.inf)
                .argsort(descending=True, stable=True)
            )
            best = [self.excerpts[i] for i in ranked[:INTRODUCERS].tolist() if not self.is_told[i]]
            if is_spare and not self.steps[-1].is_spare and (introducer := self._introducer_among(best)):
                self._take(introducer, is_spare=False)
            else:
                self._take(best[0], is_spare)
        return self.steps[index] if index < len(self.steps) else None

    def stands_alone(self, excerpt: Excerpt) -> bool:
        return not (self.leans_on(excerpt) or correction_of(excerpt, self.excerpts))

    def _introducer_among(self, best: Sequence[Excerpt]) -> Excerpt | None:
        told = [self.excerpts[number] for number in self.picked]
        wanted = {self.referents.introducer(one, told) for one in told}
        return next((one for one in best if one in wanted), None)

    def _take(self, excerpt: Excerpt, is_spare: bool) -> None:
        """A step is whole in itself, since an earlier one may be left out for its length."""
        chain = [excerpt]
        while correction := correction_of(chain[-1], self.excerpts):
            chain.append(correction)
        for one in list(chain):
            leaning: Excerpt | None = one
            for _ in range(MOST_LEANED_ON):
                if leaning := leaning and self.leans_on(leaning):
                    chain.append(leaning)
        chain = list(dict.fromkeys(chain))
        self.picked += [one.number for one in chain if one.number not in self.picked]
        self.is_told[[other.number for other in self.excerpts if any(_same_news(one, other) for one in chain)]] = True
        self.steps.append(Pick(chain, is_spare))


def _same_news(one: Excerpt, other: Excerpt) -> bool:
    if one.text == other.text:
        return True
    shared = one.stems & other.stems
    is_alike = len(shared) > SAME_NEWS * max(len(one.stems), len(other.stems))
    return is_alike and one.date == other.date and not any(map(str.isdigit, one.stems ^ other.stems))


def told_in(steps: Sequence[Pick]) -> list[Excerpt]:
    return sorted({one for step in steps for one in step.excerpts}, key=lambda one: one.number)


def focus_by_words(focus: str, excerpts: Sequence[Excerpt]) -> Tensor:
    """How much each excerpt is about `focus`, as a logit."""
    wanted = content_stems(focus)
    shares = [
        len(wanted & one.stems) / len(wanted) if wanted else bool(focus and focus in one.text) for one in excerpts
    ]
    return FOCUS * torch.tensor(shares, dtype=torch.float32)
