"""Choosing the sentences: greedily, by their merit, while the promises hold and the length allows."""

import heapq
import warnings
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...text.words import content_words
from ..wishes import Wishes
from .candidates import Candidate, SourceSentence, forms_of, whole_form
from .context import can_stand
from .incidents import incident_roles, is_timed
from .merit import Said, merit_of

SHORTLIST = 20
MOST_SENTENCES = 6
# In a story that someone wrote as a timeline, the first and last events and each event's first sentence matter more.
OPENING_BONUS, ENDING_BONUS, FOLLOW_UP_PENALTY = 2.5, 1.5, 0.6
# A third of the timeline may go unmentioned only if a model, fine-tuned to ignore it, rates it this far down.
IGNORED_GAP = 0.5
FOCUS_BONUS = 30.0  # for a sentence that holds every word of the focus


class Chooser:
    """Args:
    expected: the model's idea of the length, in words.
    sentences, words: the user's limits, which replace it.
    """

    def __init__(
        self,
        source: Sequence[SourceSentence],
        shorten: bool,
        expected: float,
        sentences: int | None,
        words: int | None,
        wishes: Wishes,
    ) -> None:
        self.source, self.shorten = [one for one in source if one.words] or list(source), shorten
        self.most_sentences = sentences or (len(source) if words else MOST_SENTENCES)
        self.most_words = words
        self.wanted_words = None if sentences or words else expected
        self.chosen: list[Candidate] = []
        self.said: Said = Counter()
        self.forms: dict[int, list[Candidate]] = {}
        self.is_story = sum(bool(one.date) for one in source) * 2 > len(source)
        self.roles = incident_roles(self.source)
        self.is_log = bool(self.roles) and is_timed(self.source)  # which opens and ends with routine
        self.landmarks = {} if self.is_log else {source[-1].event: ENDING_BONUS, source[0].event: OPENING_BONUS}
        self.kept, self.focus = wishes.kept, {word[:5] for word in content_words(wishes.focus)}
        self.first_merit = {one.number: self._merit(whole_form(one)) for one in self.source}

    def choose(self) -> list[Candidate]:
        for event, words in self.kept.items():
            self._keep([one for one in self.source if one.event == event], words)
        for sentence, cue in [] if self.focus else self.roles:
            self._take((form for form in self._forms(sentence) if cue.search(form.text)), needs_context=not self.is_log)
        if self.is_story and not self.is_log and not self.focus:
            self._cover_start_middle_and_end()
        while self._take_best_of(self.source, optional=True):
            pass
        if not self.chosen:  # nothing fits, and cutting further would not be safe
            forms = [form for one in self.source for form in self._forms(one)]
            self.chosen = [min(forms, key=lambda form: (not can_stand([], form), word_count(form)))]
        return self.chosen

    def _keep(self, sentences: Sequence[SourceSentence], words: str) -> None:
        """Tell one of an event's sentences, with the words that were asked for, whatever the limits say."""
        forms = [form for one in sentences for form in self._forms(one)]
        forms = [form for form in forms if words.casefold() in form.text.casefold()] or forms
        if forms and not self._take(forms, needs_context=False):
            shortest = min(forms, key=word_count)
            self.chosen.insert(self._place(shortest), shortest)
            if len(self.chosen) > self.most_sentences > 0 and self.wanted_words is None:
                warnings.warn("the kept events cannot be told at that length, so the summary is longer", stacklevel=2)

    def _cover_start_middle_and_end(self) -> None:
        events = self.source[-1].event + 1
        thirds = [[one for one in self.source if one.event * 3 // events == third] for third in (0, 2, 1)]
        peaks = [max(map(_peak, third), default=0.0) for third in thirds]
        wanted = [third for third, peak in zip(thirds, peaks, strict=True) if third and peak > max(peaks) - IGNORED_GAP]
        missing = [third for third in wanted if not any(form.source in third for form in self.chosen)]
        for i, third in enumerate(missing):
            if not self._take_best_of(third, share=1 / (len(missing) - i)):
                self._take_best_of(third)
        if self.wanted_words and len(wanted) == 3:  # a long story earns a sentence or two more
            self.wanted_words = max(self.wanted_words, self._length() * min(1.6, (events / 10) ** 0.3))

    def _take_best_of(self, sentences: Sequence[SourceSentence], optional: bool = False, share: float = 1.0) -> bool:
        """Shorten only the most promising sentences, and look further only if none of them fits."""
        taken = {form.source.number for form in self.chosen}
        free = [one for one in sentences if one.number not in taken]
        for size in (SHORTLIST, len(free)):
            best = heapq.nlargest(size, free, key=lambda one: self.first_merit[one.number])
            if self._take((form for one in best for form in self._forms(one)), optional, share):
                return True
            if optional and self.wanted_words and len(self.chosen) > 1:
                break
        return False

    def _take(
        self, forms: Iterable[Candidate], optional: bool = False, share: float = 1.0, needs_context: bool = True
    ) -> bool:
        if len(self.chosen) >= self.most_sentences:
            return False
        room = (self.most_words - sum(map(word_count, self.chosen))) * share if self.most_words else None
        ranked = sorted(
            (form for form in forms if room is None or word_count(form) <= room), key=self._merit, reverse=True
        )
        best = next((form for form in ranked if self._fits(form, needs_context)), None)
        if best is None:
            return False
        enough = self.wanted_words and self._length() + len(best.words) / 2 > self.wanted_words
        if optional and enough and len(self.chosen) > (len(self.source) > 2):
            return False
        self.chosen.insert(self._place(best), best)
        texts = [word.text for word in best.words]
        self.said.update([*texts, *pairwise(texts), *best.runs])
        return True

    def _forms(self, sentence: SourceSentence) -> list[Candidate]:
        if sentence.number not in self.forms:
            self.forms[sentence.number] = list(forms_of(sentence, self.shorten))
        return self.forms[sentence.number]

    def _length(self) -> int:
        return sum(len(form.words) for form in self.chosen)

    def _place(self, form: Candidate) -> int:
        return bisect(self.chosen, form.source.number, key=lambda other: other.source.number)

    def _merit(self, form: Candidate) -> float:
        source, merit = form.source, merit_of(form, self.said)
        if self.focus:
            merit *= 1 + FOCUS_BONUS * len(self.focus & {word[:5] for word in form.content}) / len(self.focus)
        if not self.is_story:
            return merit
        return merit * (self.landmarks.get(source.event, 1) if source.opens_event else FOLLOW_UP_PENALTY)

    def _fits(self, form: Candidate, needs_context: bool) -> bool:
        """No repeat, no step back in time, and no sentence parted from one that it leans on."""
        at = self._place(form)
        before, after = self.chosen[:at], self.chosen[at:]
        if any(run in self.said for run in form.runs) or any(_same_news(form, other) for other in self.chosen):
            return False
        if len(set(form.runs)) < len(form.runs):
            return False
        years = [one.year for one in (*before, form, *after) if one.year]
        if years != sorted(years):
            return False
        if not needs_context:
            return True
        # A log's sentences were taken without their context, so the next one may lack it already.
        parts_next = after and can_stand(before, after[0]) and not can_stand([*before, form], after[0])
        return can_stand(before, form) and not parts_next


def _same_news(one: Candidate, other: Candidate) -> bool:
    shared = len(one.content & other.content)
    return one.source is other.source or shared >= 0.8 * max(len(one.content), len(other.content))


def _peak(sentence: SourceSentence) -> float:
    return sum(word.chances[2] for word in sentence.words) / max(len(sentence.words), 1)


def word_count(form: Candidate) -> int:
    """As the user counts: by spaces, or by characters in Chinese; with the date that will stand before it."""
    if form.source.is_chinese:
        return len(form.text) + len(form.source.date) + 2
    return len(form.text.split()) + len(form.source.date.split())
