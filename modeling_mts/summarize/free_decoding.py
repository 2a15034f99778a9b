"""The paper's decoding, as sentences that point at events."""

from typing import TYPE_CHECKING

import torch

from mts_tokenization.timeline_encoding import PlainTimeline

from ..mts.beam_search import can_search_leanly, lean_beam_search
from ..text.chinese_script import in_script_of
from ..text.sentences import split_sentences
from ..text.words import content_words
from .sentence import Sentence

if TYPE_CHECKING:  # `--fast` uses this file, and must not import transformers
    from transformers import PreTrainedModel, PreTrainedTokenizerBase


@torch.inference_mode()
def free_summaries(
    model: "PreTrainedModel",
    tokenizer: "PreTrainedTokenizerBase",
    inputs: list[PlainTimeline],
    rows: list[list[int]],
    generation: dict[str, object],
) -> list[list[Sentence]]:
    """Summarize the timelines `inputs`, whose ids are `rows`, with the options `generation` of `generate()`."""
    batch = tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(model.device)
    if not generation and can_search_leanly(model.generation_config):
        generation = {"custom_generate": lean_beam_search}
    texts = tokenizer.batch_decode(model.generate(**batch, **generation), skip_special_tokens=True, source=inputs)
    results = []
    for text, timeline in zip(texts, inputs, strict=True):
        events = [event["text"] for event in timeline["events"]]
        text = text.replace("\ufffd", "")  # half of a character that was spelled in bytes
        parts = split_sentences(in_script_of("".join([timeline["title"] or "", *events]), text))
        topics = list(map(content_words, events))
        results.append([Sentence(part, [_closest(part, topics)], part, []) for part in parts])
    return results


def _closest(sentence: str, topics: list[set[str]]) -> int:
    """A free sentence has no source; point at the event that shares most words with it."""
    said = content_words(sentence)
    return max(range(len(topics)), key=lambda i: len(said & topics[i]))
