"""Grounded decoding, from timelines to cited sentences."""

import math
import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ...errors import InputError
from ...text.sentences import join_sentences
from ...text.words import language_of
from ..sentence import Sentence
from ..wishes import Wishes
from .candidates import source_sentences
from .choice import Chooser, word_count
from .salience import Salience, judge_salience
from .wording import write_sentences


def grounded_summaries(
    model: Any,
    tokenizer: Any,
    timelines: Sequence[Any],
    sentences: int | None = None,
    words: int | None = None,
    wishes: Sequence[Wishes] = (),
) -> list[list[Sentence]]:
    """Summarize `EncodedTimeline`s."""
    if any(limit is not None and limit < 1 for limit in (sentences, words)):
        raise InputError("a summary needs at least 1 sentence and 1 word")
    judged = judge_salience(model, [timeline.ids for timeline in timelines])
    return [
        _summarize(*row, tokenizer, sentences, words)
        for row in zip(timelines, judged, wishes or [Wishes()] * len(judged), strict=True)
    ]


def _summarize(
    timeline: Any, salience: Salience, wishes: Wishes, tokenizer: Any, sentences: int | None, words: int | None
) -> list[Sentence]:
    whole = " ".join(event.text for event in timeline.events)
    language = language_of(whole)
    source, subjects = source_sentences(timeline, salience.chances, language)
    if not source:
        raise ValueError("the timeline's events have no text")
    words_a_token = sum(len(one.words) for one in source) / sum(len(event.offsets) for event in timeline.events)
    shorten = language is not None  # the rules know the negations of two languages only
    chosen = Chooser(source, shorten, salience.length * words_a_token, sentences, words, wishes).choose()
    spare = words - sum(map(word_count, chosen)) if words else math.inf
    if spare < 0:
        warnings.warn(f"no sentence can be cut safely to {words} words, so the summary is longer", stacklevel=2)

    def is_common(word: str) -> bool:
        """Is it written in lower case elsewhere in the timeline, or, failing any sign there, in the vocabulary?"""
        if word in timeline.title.split() or re.search(rf"[a-z,] {re.escape(word)}\b", whole):
            return False
        lower, upper = (tokenizer.backend_tokenizer.token_to_id(f" {form}") for form in (word.lower(), word))
        return f" {word.lower()} " in whole or (lower is not None and upper is None)

    return write_sentences(chosen, subjects, language, is_common, spare)


def cited_summaries(
    model: Any, tokenizer: Any, timelines: Sequence[Any], sentences: int | None, words: int | None
) -> list[dict[str, Any]]:
    """Return grounded decoding in the form that `model.summarize` gives."""
    encoded = [tokenizer.encode_timeline(timeline) for timeline in timelines]
    return [
        {
            "summary_text": join_sentences([sentence.text for sentence in summary]),
            "sentences": [{"text": sentence.text, "events": sentence.events} for sentence in summary],
        }
        for summary in grounded_summaries(model, tokenizer, encoded, sentences, words)
    ]


def grounded_generation(tokenizer: Any, sentences: int | None, words: int | None) -> Callable[..., Tensor]:
    """Return grounded decoding in the form that `generate(custom_generate=...)` takes."""
    # Ids alone do not say what a copy slot holds, so each stands as a made-up word until it is an id again.
    stand_ins = [
        " Unknown" + "".join(chr(ord("a") + int(digit)) for digit in str(i)) for i in range(tokenizer.copy_slots)
    ]

    def decode(model: Any, input_ids: Tensor, inputs_tensor: Tensor, **kwargs: Any) -> Tensor:
        timelines = [tokenizer.decode_timeline(row, stand_ins) for row in inputs_tensor.tolist()]
        encoded = [tokenizer.encode_timeline(timeline, unknown=stand_ins) for timeline in timelines]
        rows = []
        for summary in grounded_summaries(model, tokenizer, encoded, sentences, words):
            ids = tokenizer.encode_summary(join_sentences([sentence.text for sentence in summary]), stand_ins)
            rows.append(input_ids.new_tensor([model.config.decoder_start_token_id, *ids]))
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)

    return decode
