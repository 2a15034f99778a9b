"""A timeline's summary, and the timeline as a model reads it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mts_tokenization.date_phrases import date_phrase
from mts_tokenization.timeline_encoding import EncodedTimeline, PlainEvent, PlainTimeline, TimelineEncoder

from ..text.tidy import tidy
from ..text.words import is_chinese
from ..timeline.events import Timeline
from .sentence import Sentence, as_result
from .steering import Steered

if TYPE_CHECKING:  # `--fast` uses this file, and must not import transformers
    from .base_model import MTSBaseForConditionalGeneration
    from .embedded.scales import EmbeddedModel


@dataclass(frozen=True)
class Summary:
    """`texts` are the events as the model read them, which the sentences' spans point into."""

    timeline: Timeline
    texts: list[str]
    sentences: list[Sentence]
    model: "MTSBaseForConditionalGeneration | EmbeddedModel"
    tokenizer: TimelineEncoder
    steered: Steered

    @property
    def text(self) -> str:
        return str(as_result(self.sentences)["summary_text"])

    def rows(self) -> list[int]:
        """The rows of the user's file that the summary drew on."""
        return list(dict.fromkeys(self.timeline.events[i].row for sentence in self.sentences for i in sentence.events))


def summary_of(
    timeline: Timeline,
    steered: Steered,
    sentences: list[Sentence],
    model: "MTSBaseForConditionalGeneration | EmbeddedModel",
    tokenizer: TimelineEncoder,
) -> Summary:
    """`sentences` cite the steered timeline, and the summary will cite the whole one."""
    texts = [event["text"] for event in model_input(timeline, tokenizer)["events"]]
    cited = [one.renumbered(steered.numbers) for one in sentences]
    return Summary(timeline, texts, cited, model, tokenizer, steered)


def events_in_words(timeline: EncodedTimeline) -> tuple[str, list[tuple[str, str]]]:
    """The title, and each event's date and text."""
    return timeline.title, [(one.date, one.text) for one in timeline.events]


def dates_in_words(events: Sequence[tuple[str | None, str]]) -> list[tuple[str, str]]:
    """What a model reads of events that are each an ISO date and a text."""
    chinese = is_chinese(" ".join(text for _, text in events))
    tidied = ((date, tidy(text)) for date, text in events)
    return [(date_phrase(date, text, chinese) if date else "", text) for date, text in tidied]


def model_input(timeline: Timeline, tokenizer: TimelineEncoder) -> PlainTimeline:
    """A whole-word vocabulary was learned on its corpus's own spacing, so that is left as it is."""
    events = [
        PlainEvent(date=one.date, text=one.text if tokenizer.copy_slots else tidy(one.text)) for one in timeline.events
    ]
    return {"title": timeline.title, "events": events}
