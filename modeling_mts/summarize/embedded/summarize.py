"""Grounded decoding, from timelines to cited sentences."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import torch

from ..bounds import TokenBounds
from ..excerpts import excerpts_of
from ..plan import Plan
from ..quoting.fitting import Quotation
from ..quoting.quoter import Quoter
from ..referents import Referents
from ..request import USUAL_LENGTH, Request
from ..sentence import Sentence, as_result
from ..wishes import Wishes
from .scales import EmbeddedModel, scales_of

if TYPE_CHECKING:
    from mts_tokenization.timeline_encoding import EncodedTimeline, GivenTimeline, TimelineEncoder


@torch.no_grad()
def embedded_plan(model: EmbeddedModel, timeline: "EncodedTimeline", wishes: Wishes) -> Plan:
    excerpts = excerpts_of(((one.date, one.text) for one in timeline.events), apart=True)
    referents = Referents(timeline.title, excerpts)
    return Plan(scales_of(model, timeline, excerpts, wishes.focus), referents, wishes, quotes=True)


@torch.no_grad()
def grounded_summary(
    model: EmbeddedModel,
    tokenizer: "TimelineEncoder",
    timeline: "EncodedTimeline",
    request: Request,
    wishes: Wishes,
    bounds: TokenBounds,
) -> list[Sentence]:
    def is_word(word: str) -> bool:
        lower, upper = (tokenizer.backend_tokenizer.token_to_id(f" {form}") for form in (word.lower(), word))
        return (lower is not None and upper is None) or f" {word.lower()} " in f" {model.config.ordinary_words} "

    was_training = model.training
    try:
        plan = embedded_plan(model.eval() if was_training else model, timeline, wishes)
        quotation = Quotation(plan, Quoter(plan.referents, is_word, wishes.kept), request)
        return bounds.fit(partial(quotation.summary, usual_words=USUAL_LENGTH), request.words)
    finally:
        if was_training:
            model.train()


def cited_summaries(
    model: EmbeddedModel,
    tokenizer: "TimelineEncoder",
    timelines: Sequence["GivenTimeline"],
    sentences: int | None,
    words: int | None,
) -> list[dict[str, object]]:
    """Return grounded decoding in the form that `model.summarize` gives."""
    asked = Request(sentences, words), Wishes(), TokenBounds(tokenizer.encode_summary)
    return [as_result(grounded_summary(model, tokenizer, tokenizer.encode_timeline(one), *asked)) for one in timelines]
