"""Plan, write and check: the longest plan whose summary keeps to the length."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import torch

from ..errors import InputError
from .drafting import Drafter, Group
from .excerpts import Excerpt, excerpts_of
from .plan import Plan
from .sentence import Sentence
from .weighing import Networks
from .wishes import Wishes
from .write import Scribe, usual_words

EVENTS_A_SENTENCE = 2
LEAST_ROOM = 0.8  # of an event's usual length, for it to be worth a try


@dataclass(frozen=True)
class Request:
    """At most so many `sentences` and `words`. `search` holds options of the writer's `generate()`."""

    sentences: int | None = None
    words: int | None = None
    quote: bool = False
    checks: bool = True
    search: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(limit is not None and limit < 1 for limit in (self.sentences, self.words)):
            raise InputError("a summary needs at least 1 sentence and 1 word")


class Composer:
    """One timeline, whose events are each a date in words and a text, and which may be summarized at many lengths."""

    def __init__(
        self, networks: Networks, title: str, events: Iterable[tuple[str, str]], request: Request, wishes: Wishes
    ) -> None:
        excerpts = excerpts_of(events)
        if not excerpts:
            raise InputError("the timeline's events have no text")
        self.quote, self.sentences = request.quote, request.sentences
        with torch.inference_mode():
            self.plan = Plan(networks, title, excerpts, wishes)
        drafter = None if request.quote else Drafter(self.plan.weighing, title, request.search)
        self.scribe = Scribe(drafter, title, excerpts, request.checks, wishes.kept)

    @torch.inference_mode()
    def summary(self, words: int | None, usual_words: int) -> list[Sentence]:
        """With no limit given, the planner may stop short of `usual_words`."""
        may_stop = not (words or self.sentences)
        room = words or (usual_words if may_stop else None)
        steps = self.plan.least_steps
        while self._has_room(steps, self._expected_words(steps), room, may_stop):
            steps += 1
        summary = self._written(steps)
        if not self._fits(summary, room):
            return self._shortened(steps, room, is_strict=not may_stop)
        while self._has_room(steps, words_in(summary), room, may_stop):
            if not self._fits(longer := self._written(steps + 1), room):
                break
            summary, steps = longer, steps + 1
        return summary

    def _shortened(self, steps: int, room: int | None, is_strict: bool) -> list[Sentence]:
        for fewer in range(steps, self.plan.least_steps - 1, -1):
            if self._fits(summary := self._written(fewer), room):
                return summary
            is_near = is_strict and room and words_in(summary) < 1.3 * room
            if is_near and self._fits(terse := self._written(fewer, room), room):
                return terse
        if not is_strict:
            return summary
        tries = (self._written(self.plan.least_steps, room * share // 4) for share in (4, 3, 2) if room)
        if fitting := next((one for one in tries if self._fits(one, room)), None):
            return fitting
        what = "kept events" if self.plan.kept else "main event"
        warnings.warn(f"the {what} cannot be told truly at that length, so the summary is longer", stacklevel=2)
        return summary

    def _written(self, steps: int, room: int | None = None) -> list[Sentence]:
        """With `room`, each sentence is asked to keep to its share of it."""
        groups = self.plan.groups(steps, self.sentences)
        usual = [self._usual_words(group) for group in groups]
        return self.scribe.write(groups, [room and int(0.9 * room * one / sum(usual)) for one in usual])

    def _has_room(self, steps: int, used: float, room: int | None, may_stop: bool) -> bool:
        step = self.plan.step(steps)
        if step is None or (may_stop and step.is_spare):
            return False
        if self.sentences and steps >= self.sentences * (1 if self.quote else EVENTS_A_SENTENCE):
            return False
        return room is None or used + LEAST_ROOM * self._usual_words(step.excerpts) <= room

    def _expected_words(self, steps: int) -> float:
        self.plan.step(steps - 1)
        return sum(self._usual_words(step.excerpts) for step in self.plan.steps[:steps])

    def _usual_words(self, excerpts: Group | Sequence[Excerpt]) -> float:
        return sum(len(one.text.split()) + 3 for one in excerpts) if self.quote else usual_words(excerpts)

    def _fits(self, summary: Sequence[Sentence], room: int | None) -> bool:
        return len(summary) <= (self.sentences or len(summary)) and (room is None or words_in(summary) <= room)


def words_in(summary: Sequence[Sentence]) -> int:
    return sum(len(one.text.split()) for one in summary)
