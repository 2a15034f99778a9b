"""What a timeline with a reference summary teaches the planner and the writer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..text.sentences import split_sentences
from ..text.stems import content_stems
from .brief import Brief
from .citations import Citation, Citer
from .excerpts import Excerpt, Group


class Reference(NamedTuple):
    """One sentence of a reference summary. Where it cites no `events`, they are inferred."""

    text: str
    events: Sequence[int] = ()


class Verdict(NamedTuple):
    """Whether a sentence is true to its brief, and well formed."""

    text: str
    brief: Brief
    is_sound: bool


@dataclass(frozen=True)
class Lesson:
    """Each fact in `key` lists the events that state it. Without any, all that the summary tells counts as key."""

    title: str
    excerpts: Sequence[Excerpt]
    sentences: Sequence[Reference] = ()
    key: Sequence[Sequence[int]] = ()

    @cached_property
    def citations(self) -> list[Citation]:
        citer, in_key = Citer(self.excerpts), {event for fact in self.key for event in fact}
        return [citer.cite(one.text, one.events, in_key) for one in self.sentences]

    @cached_property
    def groups(self) -> list[list[int]]:
        """The excerpts that each sentence tells."""
        return [[one.number for one in citation.told] for citation in self.citations if citation.told]

    @cached_property
    def facts(self) -> list[list[int]]:
        """The excerpts that state each key fact."""
        told = sorted({number for group in self.groups for number in group})
        return [[self._stating(event, told) for event in fact] for fact in self.key] or [[one] for one in told]

    @cached_property
    def needed(self) -> list[Excerpt]:
        """What the writer must read: all that the summary draws on, and a statement of each key fact."""
        used = {one.number for citation in self.citations for one in (*citation.told, *citation.background)}
        used.update(fact[0] for fact in self.facts if not used.intersection(fact))
        return [self.excerpts[number] for number in sorted(used)]

    def _stating(self, event: int, told: Sequence[int]) -> int:
        said = content_stems(" ".join(one.text for one in self.sentences))
        own = [one for one in self.excerpts if one.event == event]
        return max(own, key=lambda one: (one.number in told, len(one.stems & said))).number


@dataclass(frozen=True)
class PickedLesson(Lesson):
    """It has no sentences, and teaches only the plan: the excerpts `stating` each key fact, and those `also` told."""

    stating: Sequence[Group] = ()
    also: Group = ()

    @cached_property
    def groups(self) -> list[list[int]]:
        return [
            [number] for number in sorted({one.number for one in (*(fact[0] for fact in self.stating), *self.also)})
        ]

    @cached_property
    def facts(self) -> list[list[int]]:
        return [[one.number for one in fact] for fact in self.stating]


def references_of(summary: str, label: Mapping[str, Any] | None) -> tuple[list[Reference], Sequence[Sequence[int]]]:
    """The sentences and key facts of a `label`, or without one the sentences of `summary`."""
    sentences, key = ((label or {}).get(name) or () for name in ("sentences", "key"))
    given = [Reference(one["text"], one.get("events") or ()) for one in sentences]
    return given or [Reference(text) for line in summary.splitlines() for text in split_sentences(line)], key
