"""The most of a plan that can be quoted within a length. Sentences stay whole while there is room."""

import math
from collections.abc import Mapping, Sequence
from itertools import count

from ...text.sentences import Span
from ..excerpts import Excerpt, Said
from ..plan import TERSE_WORDS, Pick, Plan
from ..request import Request, warn_of_length
from ..sentence import Sentence
from .quoter import LONG_WORDS, Quoter

MOST_PASSED_OVER = 6  # steps that do not fit

Forms = Mapping[Excerpt, list[Span]]


class Quotation:
    """One timeline's plan, which may be quoted at many lengths."""

    def __init__(self, plan: Plan, quoter: Quoter, request: Request) -> None:
        self.plan, self.quoter, self.sentences = plan, quoter, request.sentences

    def summary(self, words: int | None, usual_words: int) -> list[Sentence]:
        """With no limit given, the planner may stop short of `usual_words`."""
        may_stop = not (words or self.sentences)
        room = words or (usual_words * (2 if self.quoter.language == "zh" else 1) if may_stop else math.inf)
        steps = self._steps(room, may_stop)
        forms = self._forms(steps, TERSE_WORDS)
        if not self._fits(forms, room) and not self._fits(forms := self._forms(steps, 0), room) and not may_stop:
            warn_of_length(bool(self.plan.kept))
        for excerpt, fuller in self._forms(steps, LONG_WORDS).items():
            longer = self.quoter.forms(excerpt)
            tries = (forms | {excerpt: one} for one in longer[longer.index(fuller) : longer.index(forms[excerpt])])
            forms = next((one for one in tries if self._fits(one, room)), forms)
        sentences = self._written(forms)
        labelled = self.quoter.labelled(sentences)
        return labelled if self._length(labelled) <= (words or math.inf) else sentences

    def _steps(self, room: float, may_stop: bool) -> list[Pick]:
        kept = [step for i in range(self.plan.least_steps if self.plan.kept else 0) if (step := self.plan.step(i))]
        steps, passed_over = list(kept), 0
        for index in count(len(kept)):
            step = self.plan.step(index)
            if step is None or (may_stop and step.is_spare) or passed_over == MOST_PASSED_OVER:
                break
            if (may_stop and not steps) or self._fits(self._forms([*steps, step], TERSE_WORDS if steps else 0), room):
                steps.append(step)
            else:
                passed_over += 1
        parts = (Pick([one], False) for step in self.plan.steps for one in step.excerpts if self.plan.stands_alone(one))
        return steps or [next((one for one in parts if self._fits(self._forms([one], 0), room)), self.plan.steps[0])]

    def _forms(self, steps: Sequence[Pick], words: int) -> dict[Excerpt, list[Span]]:
        """The most important first."""
        return {one: self.quoter.form_within(one, words) for step in steps for one in step.excerpts}

    def _written(self, forms: Forms) -> list[Sentence]:
        told, sentences, before = sorted(forms, key=lambda one: one.number), [], list[Said]()
        for one in told:
            sentences.append(self.quoter.sentence(one, forms[one], before, told))
            before.append(((one,), sentences[-1].text))
        return sentences

    def _fits(self, forms: Forms, room: float) -> bool:
        return len(forms) <= (self.sentences or math.inf) and (
            room == math.inf or self._length(self._written(forms)) <= room
        )

    def _length(self, sentences: Sequence[Sentence]) -> int:
        return sum(self.quoter.length_of(one.text) for one in sentences)
