"""What a plan chooses among: each short event whole, and a long one by its sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mts_tokenization.date_phrases import date_phrase
from mts_tokenization.tokenization_mts import EncodedTimeline

from ..text.lemmas import content_lemmas
from ..text.pointing import points_back
from ..text.qualifiers import REVERSAL, limits_the_one_before
from ..text.sentences import sentence_spans
from ..text.tidy import tidy
from ..text.words import is_chinese
from ..timeline.events import Timeline

JOINED_WORDS = 30  # neighbouring sentences of one event stay together up to this length
POINTING_WORDS = 60  # up to this one, if the later has a pronoun for someone in the earlier
TAKEN_BACK_WORDS = 120  # and up to this one, if the later limits the earlier, or takes it back


@dataclass(frozen=True)
class Excerpt:
    """`date` is its event's, in words ("On 2 April 1987"), or is empty if there is none or the text states it."""

    number: int  # in the timeline
    event: int
    offset: int  # in its event's text
    date: str
    text: str

    @cached_property
    def lemmas(self) -> set[str]:
        return content_lemmas(self.text)


def events_in_words(timeline: EncodedTimeline) -> tuple[str, list[tuple[str, str]]]:
    """The title, and each event's date and text."""
    return timeline.title, [(one.date, one.text) for one in timeline.events]


def excerpts_in(timeline: Timeline) -> list[Excerpt]:
    events = [(one.date, tidy(one.text)) for one in timeline.events]
    chinese = is_chinese(" ".join(text for _, text in events))
    return excerpts_of((date_phrase(date, text, chinese) if date else "", text) for date, text in events)


def excerpts_of(events: Iterable[tuple[str, str]]) -> list[Excerpt]:
    """Cut up events, each given as its date and its text."""
    excerpts: list[Excerpt] = []
    for event, (date, text) in enumerate(events):
        for start, end in _spans(text):
            excerpts.append(Excerpt(len(excerpts), event, start, date, text[start:end]))
    return excerpts


def _spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text):
        takes_back = REVERSAL.search(text, start, end) or limits_the_one_before(text[start:end])
        most = TAKEN_BACK_WORDS if takes_back else POINTING_WORDS if points_back(text[start:end]) else JOINED_WORDS
        if spans and len(text[spans[-1][0] : end].split()) <= most:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
