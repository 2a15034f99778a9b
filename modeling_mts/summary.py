"""Timelines to summaries with one model, by grounded or free decoding."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch

from .grounding.summarize import grounded_summaries, join_sentences
from .grounding.wording import Sentence
from .hub import shipped_model
from .mts.beam_search import can_search_leanly, lean_beam_search
from .text.sentences import split_sentences
from .text.tidy import tidy
from .text.words import content_words, language_of
from .timeline.events import Timeline

BATCH_SIZE = 32
POOLED_BATCHES = 8  # how many batches are read ahead and sorted by length
BATCH_TOKENS = 24_000  # padded; bounds the memory of a batch


@dataclass(frozen=True)
class Summary:
    """`texts` are the events as the model read them, which the sentences' spans point into."""

    timeline: Timeline
    texts: list[str]
    sentences: list[Sentence]
    model: Any
    tokenizer: Any

    @property
    def text(self) -> str:
        return join_sentences([sentence.text for sentence in self.sentences])

    def cited(self) -> list[dict[str, Any]]:
        return [{"text": sentence.text, "events": sentence.events} for sentence in self.sentences]

    def rows(self) -> list[int]:
        """The rows of the user's file that the summary drew on."""
        return list(dict.fromkeys(self.timeline.events[i].row for sentence in self.sentences for i in sentence.events))


def model_input(timeline: Timeline, tokenizer: Any) -> dict[str, Any]:
    """A whole-word vocabulary was learned on its corpus's own spacing, so that is left as it is."""
    events = [
        {"date": one.date, "text": one.text if tokenizer.copy_slots else tidy(one.text)} for one in timeline.events
    ]
    return {"title": timeline.title, "events": events}


def summarize_all(
    model: Any,
    tokenizer: Any,
    timelines: Sequence[Timeline],
    batch_size: int,
    free: bool = False,
    sentences: int | None = None,
    words: int | None = None,
    **generation: Any,
) -> list[Summary]:
    """Summarize in batches of similar length, and return the results in input order."""
    if generation and not free:
        raise ValueError(f"{', '.join(generation)}: unknown, or an option of free decoding, which needs free=True")
    if free and (sentences or words):
        raise ValueError("free decoding cannot keep to a length in sentences or words")
    inputs = [model_input(timeline, tokenizer) for timeline in timelines]
    encoded = [tokenizer.encode_timeline(one) for one in inputs]
    waiting = sorted(range(len(inputs)), key=lambda i: -len(encoded[i].ids))
    written: dict[int, list[Sentence]] = {}
    while waiting:
        size = max(1, min(batch_size, BATCH_TOKENS // len(encoded[waiting[0]].ids)))
        batch, waiting = waiting[:size], waiting[size:]
        if free:
            results = _write_freely(
                model, tokenizer, [inputs[i] for i in batch], [encoded[i].ids for i in batch], generation
            )
        else:
            results = grounded_summaries(model, tokenizer, [encoded[i] for i in batch], sentences, words)
        written.update(zip(batch, results, strict=True))
    return [
        Summary(timeline, [event.text for event in encoded[i].events], written[i], model, tokenizer)
        for i, timeline in enumerate(timelines)
    ]


@torch.inference_mode()
def _write_freely(
    model: Any, tokenizer: Any, inputs: list[dict[str, Any]], rows: list[list[int]], generation: dict[str, Any]
) -> list[list[Sentence]]:
    batch = tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(model.device)
    if not generation and can_search_leanly(model.generation_config):
        generation = {"custom_generate": lean_beam_search}
    texts = tokenizer.batch_decode(model.generate(**batch, **generation), skip_special_tokens=True, source=inputs)
    results = []
    for text, timeline in zip(texts, inputs, strict=True):
        events = [content_words(event["text"]) for event in timeline["events"]]
        parts = split_sentences(text.replace("\ufffd", ""))  # half of a character that was spelled in bytes
        results.append([Sentence(part, [_closest(part, events)], part, []) for part in parts])
    return results


def _closest(sentence: str, events: list[set[str]]) -> int:
    """A free sentence has no source; point at the event that shares most words with it."""
    said = content_words(sentence)
    return max(range(len(events)), key=lambda i: len(said & events[i]))


def summarize_stream(
    timelines: Iterable[Timeline],
    named: tuple[Any, Any] | None,
    device: Any,
    batch_size: int | None = None,
    **decoding: Any,
) -> Iterator[Summary]:
    """Summarize any number of timelines in flat memory, with the `named` model or the shipped one for each language."""
    waiting, size = iter(timelines), batch_size or BATCH_SIZE
    while pool := list(islice(waiting, size * POOLED_BATCHES)):
        languages = [language_of(" ".join(event.text for event in one.events[:200])[:20_000]) for one in pool]
        done: dict[int, Summary] = {}
        for language in dict.fromkeys(languages):
            places = [i for i, found in enumerate(languages) if found == language]
            model, tokenizer = named or shipped_model(f"mts-{language or 'en'}", device)
            if language is None and not named:
                warnings.warn(
                    "there is no model for this language: its sentences are quoted whole, and may be badly chosen",
                    stacklevel=2,
                )
            done.update(
                zip(places, summarize_all(model, tokenizer, [pool[i] for i in places], size, **decoding), strict=True)
            )
        yield from (done[i] for i in range(len(pool)))
