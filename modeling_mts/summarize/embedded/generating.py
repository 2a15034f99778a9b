"""Grounded decoding under `generate()`, from ids to ids."""

import warnings
from functools import partial
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor
from transformers import PreTrainedModel
from transformers.generation import GenerateEncoderDecoderOutput

from ...errors import InputError
from ...generation_options import LENGTH_OPTIONS, WholeDecoding, is_default, token_bounds
from ..bounds import TokenBounds
from ..request import Request
from ..wishes import Wishes
from .summarize import grounded_summary

if TYPE_CHECKING:
    from mts_tokenization import MTSTokenizer

# Grounded decoding searches no beams. These only tune a search, so they get a warning, and any other option an error.
BEAM_OPTIONS = frozenset("num_beams length_penalty early_stopping no_repeat_ngram_size repetition_penalty".split())


def grounded_generation(tokenizer: "MTSTokenizer", sentences: int | None, words: int | None) -> WholeDecoding:
    """Return grounded decoding in the form that `generate(custom_generate=...)` takes."""
    # Ids alone do not say what a copy slot holds, so each stands as a made-up word until it is an id again.
    stand_ins = [
        " Unknown" + "".join(chr(ord("a") + int(digit)) for digit in str(i)) for i in range(tokenizer.copy_slots)
    ]

    def decode(
        model: PreTrainedModel, input_ids: Tensor, asked: dict[str, Any]
    ) -> Tensor | GenerateEncoderDecoderOutput:
        mask, wants_dict = asked.pop("attention_mask", None), asked.pop("return_dict_in_generate", False)
        _check_grounded_options(asked)
        pad, start = model.config.pad_token_id, model.config.decoder_start_token_id
        source = input_ids if mask is None else input_ids.masked_fill(mask == 0, pad)
        timelines = [tokenizer.decode_timeline(row, stand_ins) for row in source.tolist()]
        encoded = [tokenizer.encode_timeline(timeline, unknown=stand_ins) for timeline in timelines]
        bounds = TokenBounds(partial(tokenizer.encode_summary, unknown=stand_ins), *token_bounds(asked))
        summaries = [
            grounded_summary(model, tokenizer, one, Request(sentences, words), Wishes(), bounds) for one in encoded
        ]
        rows = [input_ids.new_tensor([start, *bounds.ids_of(summary)]) for summary in summaries]
        sequences = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=pad)
        return GenerateEncoderDecoderOutput(sequences=sequences) if wants_dict else sequences

    return WholeDecoding(decode)


def _check_grounded_options(asked: dict[str, object]) -> None:
    changed = {name for name, value in asked.items() if not is_default(name, value)} - LENGTH_OPTIONS
    if refused := sorted(changed - BEAM_OPTIONS):
        raise InputError(f"{', '.join(refused)}: unknown, or not an option of grounded decoding")
    if changed:
        warnings.warn(f"{', '.join(sorted(changed))}: of no effect, as grounded decoding has no beams", stacklevel=2)
