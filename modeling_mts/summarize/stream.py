"""Timelines to summaries by grounded or free decoding."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ..text.words import language_of
from ..timeline.events import Timeline
from .batching import map_in_batches
from .embedded.summarize import grounded_summaries
from .free_decoding import free_summaries
from .sentence import Sentence
from .summary import Summary, model_input

LANGUAGES = {"en": "English", "zh": "Chinese"}
BATCH_SIZE = 32
POOLED_BATCHES = 8  # how many batches are read ahead and sorted by length
BATCH_TOKENS = 24_000  # padded; bounds the memory of a batch

ModelFor = Callable[[str | None], tuple[Any, Any]]  # a language to the model for it and its tokenizer


def _summarize_in_batches(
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

    def write(batch: list[int]) -> list[list[Sentence]]:
        if free:
            rows = [encoded[i].ids for i in batch]
            return free_summaries(model, tokenizer, [inputs[i] for i in batch], rows, generation)
        return grounded_summaries(model, tokenizer, [encoded[i] for i in batch], sentences, words)

    written = map_in_batches(write, {i: len(one.ids) for i, one in enumerate(encoded)}, batch_size, BATCH_TOKENS)
    return [
        Summary(timeline, [event.text for event in encoded[i].events], written[i], model, tokenizer)
        for i, timeline in enumerate(timelines)
    ]


def summarize_stream(
    timelines: Iterable[Timeline],
    model_for: ModelFor,
    batch_size: int | None = None,
    **decoding: Any,
) -> Iterator[Summary]:
    """Summarize any number of timelines in flat memory, each with the model for its language."""
    waiting, size = iter(timelines), batch_size or BATCH_SIZE
    while pool := list(islice(waiting, size * POOLED_BATCHES)):
        languages = [language_of(" ".join(event.text for event in one.events)) for one in pool]
        done: dict[int, Summary] = {}
        for language in dict.fromkeys(languages):
            places = [i for i, found in enumerate(languages) if found == language]
            model, tokenizer = model_for(language)
            _check_language(model, language, decoding.get("free", False))
            done.update(
                zip(
                    places,
                    _summarize_in_batches(model, tokenizer, [pool[i] for i in places], size, **decoding),
                    strict=True,
                )
            )
        yield from (done[i] for i in range(len(pool)))


def _check_language(model: Any, language: str | None, free: bool) -> None:
    trained_on = (model.config.provenance or {}).get("language")
    if trained_on not in LANGUAGES or trained_on == language:
        return
    if language:
        message = f"the text is in {LANGUAGES[language]}, and this model was trained on {LANGUAGES[trained_on]}"
    elif free:
        message = "there is no model for this language, so free decoding will garble it"
    else:
        message = "there is no model for this language: its sentences are quoted whole, and may be badly chosen"
    warnings.warn(message, stacklevel=3)
