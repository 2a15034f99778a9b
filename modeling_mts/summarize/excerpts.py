"""What a plan chooses among: each short event whole, and a long one by its sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..text.pointing import points_back
from ..text.qualifiers import REVERSAL, limits_the_one_before
from ..text.sentences import Span, is_balanced, sentence_spans
from ..text.stems import content_stems
from ..text.words import bulk_of

JOINED_WORDS = 30  # neighbouring sentences of one event stay together up to this length
POINTING_WORDS = 60  # up to this one, if the later has a pronoun for someone in the earlier
TAKEN_BACK_WORDS = 120  # and up to this one, if the later limits the earlier, or takes it back
ANNOUNCES = re.compile(r"(?:the following|as follows|如下)\W*$")
NEXT_IN_CHRONICLE = re.compile(r"；(?=\d{4}年)")

Events = Iterable[tuple[str, str]]  # each a date in words, and a text


@dataclass(frozen=True)
class Excerpt:
    """`date` is its event's, in words ("On 2 April 1987"), or is empty if there is none or the text states it."""

    number: int  # in the timeline
    event: int
    offset: int  # in its event's text
    date: str
    text: str

    @cached_property
    def stems(self) -> set[str]:
        return content_stems(self.text)


Group = tuple[Excerpt, ...]  # what one sentence tells
Said = tuple[Group, str]  # and that sentence


def excerpts_of(events: Events, apart: bool = False) -> list[Excerpt]:
    """Sentences are kept `apart` for a model that only quotes, unless one limits the other."""
    excerpts: list[Excerpt] = []
    for event, (date, text) in enumerate(events):
        for start, end in _excerpt_spans(text, apart):
            excerpts.append(Excerpt(len(excerpts), event, start, date, text[start:end]))
    return excerpts


def _excerpt_spans(text: str, apart: bool) -> list[Span]:
    spans: list[Span] = []
    for start, end in _statement_spans(text):
        if spans:
            sentence = text[start:end]
            is_bound = (
                REVERSAL.search(sentence) or limits_the_one_before(sentence) or ANNOUNCES.search(text, *spans[-1])
            )
            most = 0 if apart else POINTING_WORDS if points_back(sentence) else JOINED_WORDS
            if bulk_of(text[spans[-1][0] : end]) <= (TAKEN_BACK_WORDS if is_bound else most):
                start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _statement_spans(text: str) -> Iterator[Span]:
    """A Chinese chronicle strings whole events together with semicolons."""
    for start, end in sentence_spans(text):
        for found in NEXT_IN_CHRONICLE.finditer(text, start, end):
            if is_balanced(text[start : found.end()]):
                yield start, found.end()
                start = found.end()
        yield start, end
