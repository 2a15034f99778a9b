"""For someone who must vouch for a summary: what it left out, and whether a sentence that they edited still holds."""

from collections.abc import Sequence

import torch

from ..text.sentences import split_sentences
from ..text.words import language_of
from ..timeline.events import Timeline
from .base_model import MTSBaseForConditionalGeneration
from .brief import Brief
from .check import doubts_about
from .check.claims import Draft
from .citations import Citer
from .embedded.summarize import embedded_plan
from .excerpts import excerpts_of
from .summary import Summary, dates_in_words, events_in_words, model_input


@torch.inference_mode()
def left_out(summary: Summary, count: int = 3) -> list[int]:
    """The events that the model would tell next, the most important first."""
    steered, model = summary.steered, summary.model
    encoded = summary.tokenizer.encode_timeline(model_input(steered.timeline, summary.tokenizer))
    told = {event for sentence in summary.sentences for event in sentence.events}
    if isinstance(model, MTSBaseForConditionalGeneration):
        plan = model.plan(*events_in_words(encoded), steered.wishes)
    else:
        plan = embedded_plan(model, encoded, steered.wishes)
    steps = filter(None, map(plan.step, range(2 * (len(told) + count))))
    ranking = [one.event for step in steps for one in step.excerpts]
    return [number for event in dict.fromkeys(ranking) if (number := steered.numbers[event]) not in told][:count]


def doubts(text: str, events: Sequence[int], timeline: Timeline, before: Sequence[str] = ()) -> list[str]:
    """The tests that `text` fails, as a telling of `events` after the sentences `before`. Each is a key of `DOUBTS`."""
    excerpts, written = excerpts_of(dates_in_words([(one.date, one.text) for one in timeline.events])), list(before)
    whole_text = " ".join(one.text for one in excerpts)
    chinese = language_of(whole_text) == "zh"
    found: list[str] = []
    for sentence in split_sentences(text):
        told, background = Citer(excerpts).cite(sentence, events)
        brief = Brief(timeline.title or "", tuple(written), told, background)
        found += doubts_about(Draft(sentence, brief, whole_text), chinese)
        written.append(sentence)
    return list(dict.fromkeys(found))
