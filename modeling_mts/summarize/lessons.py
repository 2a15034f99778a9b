"""What a timeline with a reference summary teaches the planner and the writer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..mts.planner import Reading
from ..text.lemmas import content_lemmas
from ..text.sentences import split_sentences
from .brief import Brief
from .citations import Citation, Citer
from .cues import reading_of
from .excerpts import Excerpt
from .spelling import StandIns


class Reference(NamedTuple):
    """One sentence of a reference summary. Where it cites no `events`, they are inferred."""

    text: str
    events: Sequence[int] = ()


@dataclass(frozen=True)
class Lesson:
    """Each fact in `key` lists the events that state it. Without any, all that the summary tells counts as key."""

    title: str
    excerpts: Sequence[Excerpt]
    sentences: Sequence[Reference]
    key: Sequence[Sequence[int]] = ()

    @cached_property
    def citations(self) -> list[Citation]:
        citer, in_key = Citer(self.excerpts), {event for fact in self.key for event in fact}
        return [citer.cite(one.text, one.events, in_key) for one in self.sentences]

    def plan(self) -> tuple[Reading, list[list[int]], list[list[int]]]:
        """The arguments of `Planner.forward`."""
        groups = [[one.number for one in citation.told] for citation in self.citations if citation.told]
        told = sorted({number for group in groups for number in group})
        key = [[self._stating(event, told) for event in fact] for fact in self.key]
        return reading_of(self.title, self.excerpts), key or [[number] for number in told], groups

    def briefs(self) -> Iterator[tuple[Brief, str]]:
        """Each sentence that tells an event, after what the writer would have been given for it."""
        texts = [one.text for one in self.sentences]
        for i, (told, background) in enumerate(self.citations):
            if background:
                yield Brief(self.title, tuple(texts[:i]), told, background), texts[i]
            elif told:
                yield Brief.of(self.title, texts[:i], told, self.excerpts), texts[i]

    def _stating(self, event: int, told: Sequence[int]) -> int:
        said = content_lemmas(" ".join(one.text for one in self.sentences))
        own = [one for one in self.excerpts if one.event == event]
        return max(own, key=lambda one: (one.number in told, len(one.lemmas & said))).number


def references_of(summary: str, label: Mapping[str, Any] | None) -> tuple[list[Reference], Sequence[Sequence[int]]]:
    """The sentences and key facts of a `label`, or without one the sentences of `summary`."""
    sentences, key = ((label or {}).get(name) or () for name in ("sentences", "key"))
    given = [Reference(one["text"], one.get("events") or ()) for one in sentences]
    return given or [Reference(text) for line in summary.splitlines() for text in split_sentences(line)], key


def training_pair(brief: Brief, text: str, with_length: bool, can_spell: Callable[[str], bool]) -> tuple[str, str]:
    prompt = brief.prompt(len(text.split()) if with_length else None, text)
    stand_ins = StandIns(f"{prompt} {text}", can_spell)
    return stand_ins.put_in(prompt), stand_ins.put_in(text)
