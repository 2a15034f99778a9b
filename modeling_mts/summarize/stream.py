"""Timelines to summaries, each by the model for its language."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import compress, repeat
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeGuard

from mts_tokenization.timeline_encoding import TimelineEncoder

from ..errors import InputError
from ..generation_options import LENGTH_OPTIONS, is_default, token_bounds
from ..text.words import language_of
from ..timeline.events import Timeline
from ..timeline.reader import OnBadRow
from .batching import map_in_batches
from .bounds import TokenBounds
from .embedded.scales import EmbeddedModel
from .embedded.summarize import grounded_summary
from .free_decoding import free_summaries
from .generation import GenerateCall
from .request import Request
from .sentence import Sentence
from .steering import Steered, Steering
from .summary import Summary, events_in_words, model_input, summary_of

if TYPE_CHECKING:  # `--fast` uses this file, and must not import transformers
    from transformers import PreTrainedModel

    from mts_tokenization import MTSTokenizer

    from .base_model import MTSBaseForConditionalGeneration

LANGUAGES = {"en": "English", "zh": "Chinese"}
BATCH_SIZE = 32
POOLED_BATCHES = 8  # how many batches are read ahead and sorted by length
POOLED_CHARACTERS = 1_000_000
BATCH_TOKENS = 24_000  # padded; bounds the memory of a batch

Loaded = tuple["PreTrainedModel", "MTSTokenizer"]
Quoting = tuple[EmbeddedModel, TimelineEncoder]  # enough for all but free decoding and the page
ModelFor = Callable[[str | None], Loaded | Quoting]  # takes a language


def summarize_stream(
    timelines: Iterable[Timeline],
    model_for: ModelFor,
    batch_size: int | None = None,
    on_bad_row: OnBadRow = None,
    **decoding: Any,
) -> Iterator[Summary]:
    """Summarize any number of timelines in flat memory, and yield the results in input order.

    A bad timeline's error is raised after every result before it, or else is handed to `on_bad_row`.
    """
    if decoding.get("free") and (decoding.get("sentences") or decoding.get("words") or decoding.get("quote")):
        raise InputError("free decoding cannot quote, or keep to a length in sentences or words")
    for name in ("sentences", "words"):
        if (limit := decoding.get(name)) is not None and not (isinstance(limit, Integral) and int(limit) > 0):
            raise InputError(f"{name}={limit!r}: a summary needs a whole number of {name}, at least 1")
    steering = Steering(**{one.name: decoding.pop(one.name, None) for one in fields(Steering)})
    if decoding.get("free") and (steering.focus or steering.keep or steering.keep == 0):
        raise InputError("free decoding has no plan, so it cannot keep an event or follow a focus")
    size = batch_size or BATCH_SIZE
    for pool in _pools(_steered(timelines, steering, on_bad_row), size * POOLED_BATCHES):
        languages = [language_of(" ".join(event.text for event in one.events)) for one, _ in pool]
        results = {}
        for language in dict.fromkeys(languages):
            model, tokenizer = model_for(language)
            _check_language(model, language, decoding.get("free", False))
            own, steered = zip(*compress(pool, [found == language for found in languages]), strict=True)
            if is_base(model):
                options = decoding if language == "en" else decoding | {"quote": True}
                written = _by_a_base_model(model, tokenizer, steered, **options)
            else:
                written = _by_an_embedded_model(model, tokenizer, steered, size, **decoding)
            results[language] = map(summary_of, own, steered, written, repeat(model), repeat(tokenizer))
        yield from (next(results[language]) for language in languages)


def is_base(model: "PreTrainedModel | EmbeddedModel") -> TypeGuard["MTSBaseForConditionalGeneration"]:
    return model.config.model_type == "mts-base"


def _steered(
    timelines: Iterable[Timeline], steering: Steering, on_bad_row: OnBadRow
) -> Iterator[tuple[Timeline, Steered]]:
    for number, timeline in enumerate(timelines, 1):
        try:
            yield timeline, steering.apply(timeline)
        except InputError as cause:
            is_first = number == 1 and timeline.id is None
            error = cause if is_first else InputError(f"timeline {timeline.id or number}: {cause}")
            if on_bad_row is None:
                raise error from None
            on_bad_row(error)


def _pools(items: Iterator[tuple[Timeline, Steered]], size: int) -> Iterator[list[tuple[Timeline, Steered]]]:
    """What was read before an error comes before it."""
    pool, characters = [], 0
    try:
        for item in items:
            pool.append(item)
            characters += sum(len(event.text) for event in item[0].events)
            if len(pool) == size or characters > POOLED_CHARACTERS:
                yield pool
                pool, characters = [], 0
    except InputError:
        yield pool
        raise
    yield pool


def _by_a_base_model(
    model: "MTSBaseForConditionalGeneration",
    tokenizer: TimelineEncoder,
    timelines: Sequence[Steered],
    free: bool = False,
    **options: object,
) -> Iterator[list[Sentence]]:
    """A -base model's free decoding is its writer's first draft, unchecked."""
    call = GenerateCall.of(model.generation_config, options | {"checks": not free})
    for timeline, _, wishes in timelines:
        title, events = events_in_words(tokenizer.encode_timeline(model_input(timeline, tokenizer)))
        yield model.compose(title, events, call, wishes)


def _by_an_embedded_model(
    model: EmbeddedModel,
    tokenizer: TimelineEncoder,
    timelines: Sequence[Steered],
    batch_size: int,
    free: bool = False,
    quote: bool = False,  # an embedded model always does
    sentences: int | None = None,
    words: int | None = None,
    **generation: object,
) -> Iterator[list[Sentence]]:
    generation = {name: one for name, one in generation.items() if one is not None}
    changed = [name for name, one in generation.items() if name not in LENGTH_OPTIONS and not is_default(name, one)]
    if changed and not free:
        raise InputError(f"{', '.join(changed)}: unknown, or an option of free decoding, which needs free=True")
    inputs = [model_input(one.timeline, tokenizer) for one in timelines]
    encoded = [tokenizer.encode_timeline(one) for one in inputs]
    if not free:
        request, bounds = Request(sentences, words), TokenBounds(tokenizer.encode_summary, *token_bounds(generation))
        for one, steered in zip(encoded, timelines, strict=True):
            yield grounded_summary(model, tokenizer, one, request, steered.wishes, bounds)
        return

    def write(batch: list[int]) -> list[list[Sentence]]:
        return free_summaries(model, tokenizer, [inputs[i] for i in batch], [encoded[i].ids for i in batch], generation)

    written = map_in_batches(write, {i: len(one.ids) for i, one in enumerate(encoded)}, batch_size, BATCH_TOKENS)
    yield from (written[i] for i in range(len(timelines)))


def _check_language(model: "PreTrainedModel | EmbeddedModel", language: str | None, free: bool) -> None:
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
