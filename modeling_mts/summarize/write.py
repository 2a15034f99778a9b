"""Planned groups to sentences. A draft that fails gives way to the next beam, to its events alone, then to a quote."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import tee

from ..mts.writer import Writer
from .brief import Brief
from .check import fault_of
from .check.claims import Draft, terms_in
from .dating import without_entry_date
from .excerpts import Excerpt
from .plan import Group
from .quote import quoted
from .referents import antecedent
from .sentence import Sentence
from .spelling import StandIns

FULL_ENOUGH = 0.55  # of an event's words, as `Draft.fullness` counts them
LONGEST_EXCERPT = 200  # words; a longer one is quoted, since the writer never saw its like


class Scribe:
    """Writes one timeline's sentences, and remembers them: a plan is often written again with one event less."""

    def __init__(
        self,
        writer: Writer | None,
        title: str,
        excerpts: Sequence[Excerpt],
        search: Mapping[str, object],
        checks: bool,
        kept: Mapping[int, str] | None = None,
    ) -> None:
        self.kept = kept or {}
        self.writer, self.title, self.excerpts, self.search, self.checks = writer, title, excerpts, search, checks
        self.whole_text = " ".join([title, *(one.text for one in excerpts)])
        self.drafts: dict[str, Iterator[str]] = {}
        self.accepted: dict[tuple[Group, int | None], Draft] = {}

    def write(self, groups: Sequence[Group], lengths: Sequence[int | None]) -> list[Sentence]:
        sentences: list[Sentence] = []
        for group, words in zip(groups, lengths, strict=True):
            self._tell(group, words, sentences)
        return sentences

    def _tell(self, group: Group, words: int | None, sentences: list[Sentence]) -> None:
        written = [one.text for one in sentences]
        brief = Brief.of(self.title, written, group, self.excerpts)
        if draft := self._best(brief, words):
            self.accepted[group, words] = draft
            events = sorted({one.event for one in draft.cited})
            entry = group[0].date if len(events) == 1 else ""
            sentences.append(Sentence(draft.text, events, without_entry_date(draft.text, entry), []))
        elif len(group) > 1:
            for one in group:
                self._tell((one,), words and words // len(group) + 2, sentences)
        else:
            before = antecedent(group[0], self.excerpts)
            if before and not (sentences and before.event in sentences[-1].events):
                sentences.append(quoted(before, self.title, written, self.excerpts))
            sentences.append(quoted(group[0], self.title, [one.text for one in sentences], self.excerpts))

    def _best(self, brief: Brief, words: int | None) -> Draft | None:
        """The first that passes and tells enough. Failing that, the fullest for one event, and none for several."""
        thin = []
        for draft in self._drafts(brief, words):
            if draft.text and not (self.checks and (fault_of(draft) or self._loses_kept_words(draft))):
                if words or not self.checks or draft.fullness >= FULL_ENOUGH:
                    return draft
                thin.append(draft)
        return max(thin, key=lambda one: one.fullness) if thin and len(brief.told) == 1 else None

    def _loses_kept_words(self, draft: Draft) -> bool:
        """An event that was kept for some of its words is not told without them."""
        asked = (terms_in(self.kept.get(one.event, "")) & terms_in(one.text) for one in draft.brief.told)
        return any(terms - draft.terms - draft.known for terms in asked)

    def _drafts(self, brief: Brief, words: int | None) -> Iterator[Draft]:
        """The last ones are written as if they opened the summary, which makes the writer name its subjects."""
        if self.writer is None or any(len(one.text.split()) > LONGEST_EXCERPT for one in brief.told):
            return
        if earlier := self.accepted.get((tuple(brief.told), words)):
            again = replace(earlier, brief=brief)
            if bool(brief.written) == bool(earlier.brief.written) and earlier.terms & earlier.known <= again.known:
                yield again
        hint = words or round(usual_words(brief.told))
        for prompt in [brief.prompt(hint), *[replace(brief, written=()).prompt(words)] * (len(brief.told) == 1)]:
            if prompt not in self.drafts:
                stand_ins = StandIns(prompt, self.writer.can_spell)
                beams = self.writer.drafts(stand_ins.put_in(prompt), self.search)
                self.drafts[prompt] = map(stand_ins.take_out, beams)
            self.drafts[prompt], texts = tee(self.drafts[prompt])
            yield from (Draft(text, brief, self.whole_text) for text in texts)


def usual_words(excerpts: Sequence[Excerpt]) -> float:
    """How long a sentence needs to be to tell them."""
    sizes = [len(one.text.split()) for one in excerpts]
    return sum(min(size + 3, 11 + size / 7) for size in sizes)
