"""Planned groups to sentences. A draft that fails gives way to the next beam, to its events alone, then to a quote."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import tee

from ..mts.writer import Writer
from .brief import Brief
from .check import fault_of
from .check.claims import Draft
from .dating import without_opening_date
from .excerpts import Excerpt
from .plan import Group
from .quote import quoted
from .referents import antecedent
from .sentence import Sentence
from .spelling import StandIns

LONGEST_EXCERPT = 200  # words; a longer one is quoted, since the writer never saw its like


class Scribe:
    """Writes one timeline's sentences, and remembers them: a plan is often written again with one event less."""

    def __init__(
        self, writer: Writer | None, title: str, excerpts: Sequence[Excerpt], search: Mapping[str, object], checks: bool
    ) -> None:
        self.writer, self.title, self.excerpts, self.search, self.checks = writer, title, excerpts, search, checks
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
        drafts = self._drafts(brief, words)
        if draft := next((one for one in drafts if one.text and not (self.checks and fault_of(one))), None):
            self.accepted[group, words] = draft
            events = sorted({one.event for one in draft.cited})
            sentences.append(Sentence(draft.text, events, without_opening_date(draft.text), []))
        elif len(group) > 1:
            for one in group:
                self._tell((one,), words and words // len(group) + 2, sentences)
        else:
            before = antecedent(group[0], self.excerpts)
            if before and not (sentences and before.event in sentences[-1].events):
                sentences.append(quoted(before, self.title, written, self.excerpts))
            sentences.append(quoted(group[0], self.title, [one.text for one in sentences], self.excerpts))

    def _drafts(self, brief: Brief, words: int | None) -> Iterator[Draft]:
        if self.writer is None or any(len(one.text.split()) > LONGEST_EXCERPT for one in brief.told):
            return
        if earlier := self.accepted.get((tuple(brief.told), words)):
            again = Draft(earlier.text, brief)
            if bool(brief.written) == bool(earlier.brief.written) and earlier.terms & earlier.known <= again.known:
                yield again
        prompt = brief.prompt(words)
        if prompt not in self.drafts:
            stand_ins = StandIns(prompt, self.writer.can_spell)
            self.drafts[prompt] = map(stand_ins.take_out, self.writer.drafts(stand_ins.put_in(prompt), self.search))
        self.drafts[prompt], texts = tee(self.drafts[prompt])
        yield from (Draft(text, brief) for text in texts)
