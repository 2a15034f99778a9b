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
from .embedded.salience import judge_salience
from .excerpts import events_in_words, excerpts_in, excerpts_of
from .plan import Plan
from .summary import Summary, model_input


@torch.inference_mode()
def left_out(summary: Summary, count: int = 3) -> list[int]:
    """The events that the model would tell next, the most important first."""
    steered, model = summary.steered, summary.model
    encoded = summary.tokenizer.encode_timeline(model_input(steered.timeline, summary.tokenizer))
    told = {event for sentence in summary.sentences for event in sentence.events}
    if isinstance(model, MTSBaseForConditionalGeneration):
        title, events = events_in_words(encoded)
        plan = Plan(model.networks(), title, excerpts_of(events), steered.wishes)
        steps = filter(None, map(plan.step, range(2 * (len(told) + count))))
        ranking = [one.event for step in steps for one in step.excerpts]
    else:
        chances = [one[1] for one in judge_salience(model, [encoded.ids])[0].chances]
        worth = [
            sum(chances[one.start : one.start + len(one.offsets)]) / (len(one.offsets) + 1) for one in encoded.events
        ]
        ranking = sorted(range(len(worth)), key=lambda event: -worth[event])
    return [number for event in dict.fromkeys(ranking) if (number := steered.numbers[event]) not in told][:count]


def doubts(text: str, events: Sequence[int], timeline: Timeline, before: Sequence[str] = ()) -> list[str]:
    """The tests that `text` fails, as a telling of `events` after the sentences `before`. Each is a key of `DOUBTS`."""
    excerpts, written = excerpts_in(timeline), list(before)
    whole_text = " ".join(one.text for one in excerpts)
    chinese = language_of(whole_text) == "zh"
    found: list[str] = []
    for sentence in split_sentences(text):
        told, background = Citer(excerpts).cite(sentence, events)
        brief = Brief(timeline.title or "", tuple(written), told, background)
        found += doubts_about(Draft(sentence, brief, whole_text), chinese)
        written.append(sentence)
    return list(dict.fromkeys(found))
