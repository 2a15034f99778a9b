"""Timelines to summaries with one model, by grounded or free decoding."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .batching import batches_by_length
from .free_decoding import free_summaries
from .grounding.summarize import grounded_summaries
from .grounding.wording import Sentence
from .hub import shipped_model
from .text.sentences import join_sentences
from .text.tidy import tidy
from .text.words import language_of
from .timeline.events import Timeline

LANGUAGES = {"en": "English", "zh": "Chinese"}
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
    written: dict[int, list[Sentence]] = {}
    for batch in batches_by_length({i: len(one.ids) for i, one in enumerate(encoded)}, batch_size, BATCH_TOKENS):
        if free:
            rows = [encoded[i].ids for i in batch]
            results = free_summaries(model, tokenizer, [inputs[i] for i in batch], rows, generation)
        else:
            results = grounded_summaries(model, tokenizer, [encoded[i] for i in batch], sentences, words)
        written.update(zip(batch, results, strict=True))
    return [
        Summary(timeline, [event.text for event in encoded[i].events], written[i], model, tokenizer)
        for i, timeline in enumerate(timelines)
    ]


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
        languages = [language_of(" ".join(event.text for event in one.events)) for one in pool]
        done: dict[int, Summary] = {}
        for language in dict.fromkeys(languages):
            places = [i for i, found in enumerate(languages) if found == language]
            model, tokenizer = named or shipped_model(f"mts-{language or 'en'}", device)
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
