"""Grounded decoding, from timelines to cited sentences."""

import math
import re
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from transformers.generation import GenerateEncoderDecoderOutput

from ...errors import InputError
from ...generation_options import LENGTH_OPTIONS, WholeDecoding, is_default, token_bounds
from ...text.sentences import join_sentences
from ...text.words import language_of
from ..bounds import TokenBounds
from ..sentence import Sentence
from ..wishes import Wishes
from .candidates import source_sentences
from .choice import Chooser, word_count
from .salience import Salience, judge_salience
from .wording import write_sentences

# Grounded decoding searches no beams. These only tune a search, so they get a warning, and any other option an error.
BEAM_OPTIONS = frozenset("num_beams length_penalty early_stopping no_repeat_ngram_size repetition_penalty".split())


def grounded_summaries(
    model: Any,
    tokenizer: Any,
    timelines: Sequence[Any],
    sentences: int | None = None,
    words: int | None = None,
    wishes: Sequence[Wishes] = (),
    bounds: TokenBounds | None = None,
) -> list[list[Sentence]]:
    """Summarize `EncodedTimeline`s."""
    if any(limit is not None and limit < 1 for limit in (sentences, words)):
        raise InputError("a summary needs at least 1 sentence and 1 word")
    judged = judge_salience(model, [timeline.ids for timeline in timelines])
    fit = (bounds or TokenBounds(tokenizer.encode_summary)).fit
    return [
        fit(partial(_summarize, *row, tokenizer, sentences), words)
        for row in zip(timelines, judged, wishes or [Wishes()] * len(judged), strict=True)
    ]


def _summarize(
    timeline: Any, salience: Salience, wishes: Wishes, tokenizer: Any, sentences: int | None, words: int | None
) -> list[Sentence]:
    whole = " ".join(event.text for event in timeline.events)
    language = language_of(whole)
    source, subjects = source_sentences(timeline, salience.chances, language)
    if not source:
        raise InputError("the timeline's events have no text")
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


def grounded_generation(tokenizer: Any, sentences: int | None, words: int | None) -> WholeDecoding:
    """Return grounded decoding in the form that `generate(custom_generate=...)` takes."""
    # Ids alone do not say what a copy slot holds, so each stands as a made-up word until it is an id again.
    stand_ins = [
        " Unknown" + "".join(chr(ord("a") + int(digit)) for digit in str(i)) for i in range(tokenizer.copy_slots)
    ]

    def decode(model: Any, input_ids: Tensor, asked: dict[str, Any]) -> Tensor | GenerateEncoderDecoderOutput:
        mask, wants_dict = asked.pop("attention_mask", None), asked.pop("return_dict_in_generate", False)
        _check_grounded_options(asked)
        pad, start = model.config.pad_token_id, model.config.decoder_start_token_id
        source = input_ids if mask is None else input_ids.masked_fill(mask == 0, pad)
        timelines = [tokenizer.decode_timeline(row, stand_ins) for row in source.tolist()]
        encoded = [tokenizer.encode_timeline(timeline, unknown=stand_ins) for timeline in timelines]
        bounds = TokenBounds(partial(tokenizer.encode_summary, unknown=stand_ins), *token_bounds(asked))
        summaries = grounded_summaries(model, tokenizer, encoded, sentences, words, bounds=bounds)
        rows = [input_ids.new_tensor([start, *bounds.ids_of(summary)]) for summary in summaries]
        sequences = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=pad)
        return GenerateEncoderDecoderOutput(sequences=sequences) if wants_dict else sequences

    return WholeDecoding(decode)


def _check_grounded_options(asked: dict[str, Any]) -> None:
    changed = {name for name, value in asked.items() if not is_default(name, value)} - LENGTH_OPTIONS
    if refused := sorted(changed - BEAM_OPTIONS):
        raise InputError(f"{', '.join(refused)}: unknown, or not an option of grounded decoding")
    if changed:
        warnings.warn(f"{', '.join(sorted(changed))}: of no effect, as grounded decoding has no beams", stacklevel=2)
