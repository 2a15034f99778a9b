"""Plan, write and check: the longest plan whose summary keeps to the length."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, takewhile

from .grouping import groups_of
from .plan import Pick, Plan, told_in
from .request import warn_of_length
from .sentence import Sentence
from .weighing import Weighing
from .write import Scribe, usual_words

EVENTS_A_SENTENCE = 2
MOST_PASSED_OVER = 3  # steps that do not fit
FULL = 0.8  # of its room, after which a summary stops at such a step
LEEWAY = 1.1  # of the usual length, which a plan may turn out to take
LONG_EVENT = 90  # words
LEAST_ROOM = 0.8  # of an event's usual length, for it to be worth a try


class Composer:
    """One timeline's plan, which may be written at many lengths, in at most so many `sentences`."""

    def __init__(self, plan: Plan, weighing: Weighing, scribe: Scribe, sentences: int | None) -> None:
        self.plan, self.weighing, self.scribe, self.sentences = plan, weighing, scribe, sentences

    def summary(self, words: int | None, usual_words: int) -> list[Sentence]:
        """With no limit given, the planner may stop short of `usual_words`."""
        may_stop = not (words or self.sentences)
        room = words or (usual_words if may_stop else None)
        coming, least = self._coming(may_stop, room), self.plan.least_steps
        steps, waiting = list(islice(coming, least)), list[Pick]()
        for step in coming:
            if not self._has_room(steps, step, usual_words_of(steps), room):
                waiting = [step]
                break
            steps.append(step)
        while not self._fits(summary := self._written(steps), int(LEEWAY * usual_words) if may_stop else room):
            if room and not may_stop and (terse := self._terse(steps, summary, room)):
                return terse
            if len(steps) <= least:
                if not may_stop:
                    warn_of_length(bool(self.plan.kept))
                return summary
            waiting.insert(0, steps.pop())  # it may fit once a longer one before it has gone
        passed_over = 0
        for step in () if may_stop and words_in(summary) > FULL * usual_words else chain(waiting, coming):
            has_room = self._has_room(steps, step, words_in(summary), room)
            if has_room and self._fits(longer := self._written([*steps, step]), room):
                summary, steps = longer, [*steps, step]
            elif (passed_over := passed_over + 1) > MOST_PASSED_OVER or words_in(summary) > FULL * (room or 0):
                break
        return summary

    def _coming(self, may_stop: bool, room: int | None) -> Iterator[Pick]:
        """An event that is far too long to be told by itself does not open the plan, unless it was kept."""
        steps = takewhile(lambda step: step and not (may_stop and step.is_spare), map(self.plan.step, count()))
        few = list(islice(filter(None, steps), MOST_PASSED_OVER))
        if not self.plan.kept:
            few.sort(key=lambda step: any(len(one.text.split()) > max(room or 0, LONG_EVENT) for one in step.excerpts))
        return chain(few, filter(None, steps))

    def _terse(self, steps: Sequence[Pick], summary: Sequence[Sentence], room: int) -> list[Sentence] | None:
        """The same events in shorter sentences, if they nearly fit or none can be left out."""
        shares = (4, 3, 2) if len(steps) <= self.plan.least_steps else (4,) * (words_in(summary) < 1.3 * room)
        tries = (self._written(steps, room * share // 4) for share in shares)
        return next((one for one in tries if self._fits(one, room)), None)

    def _written(self, steps: Sequence[Pick], room: int | None = None) -> list[Sentence]:
        """With `room`, each sentence is asked to keep to its share of it."""
        told = told_in(steps)
        groups = groups_of(told, self.weighing.joins(told), self.sentences)
        usual = [usual_words(group) for group in groups]
        return self.scribe.write(groups, [room and int(0.9 * room * one / sum(usual)) for one in usual])

    def _has_room(self, steps: Sequence[Pick], step: Pick, used: float, room: int | None) -> bool:
        if self.sentences and len(steps) >= self.sentences * EVENTS_A_SENTENCE:
            return False
        return room is None or used + LEAST_ROOM * (usual_words_of([*steps, step]) - usual_words_of(steps)) <= room

    def _fits(self, summary: Sequence[Sentence], room: int | None) -> bool:
        return len(summary) <= (self.sentences or len(summary)) and (room is None or words_in(summary) <= room)


def usual_words_of(steps: Sequence[Pick]) -> float:
    return usual_words(told_in(steps))


def words_in(summary: Sequence[Sentence]) -> int:
    return sum(len(one.text.split()) for one in summary)
