"""`mts summarize`."""

import warnings
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from tqdm import tqdm

from ..errors import InputError
from ..report import formats
from ..text.words import language_of
from ..timeline.events import Timeline
from ..timeline.reader import OnBadRow
from .files import BadRows, timelines_of, write_output

if TYPE_CHECKING:  # a bad file is refused before torch is imported, and `--fast` imports no transformers
    from mts_tokenization import MTSTokenizer

    from ..abs.modeling import ABSForConditionalGeneration
    from ..metrics.evaluation import Decoding


def run(arguments: Namespace) -> None:
    if arguments.headlines and arguments.format != "timeline":
        raise InputError("--headlines needs --format timeline")
    bad_rows = BadRows(arguments)
    decoding = decoding_options(arguments)
    timelines = timelines_of(arguments, bad_rows.handler)
    if first := next(timelines, None):  # before torch is imported, so that a bad file is refused at once
        write_output(_render(chain([first], timelines), decoding, bad_rows.handler, arguments), arguments)
    bad_rows.fail_if_any()


def decoding_options(arguments: Namespace) -> "Decoding":
    if arguments.free and (arguments.sentences or arguments.words or arguments.quote):
        raise InputError("--free cannot keep to --sentences or --words, or --quote")
    return {
        "free": arguments.free,
        "quote": arguments.quote,
        "sentences": arguments.sentences,
        "words": arguments.words,
    }


def _render(
    timelines: Iterator[Timeline], decoding: "Decoding", on_bad_row: OnBadRow, arguments: Namespace
) -> Iterator[str]:
    """A generator, so that a bad --output is refused before a model is loaded."""
    from ..hub.choosing import ShippedModels
    from ..summarize.stream import ModelFor, summarize_stream
    from .models import device_of, load, models_for

    if arguments.fast and not arguments.free and arguments.format != "html":  # the page draws the decoder's attention
        model_for: ModelFor = ShippedModels(device_of(arguments)).quoting
    else:
        model_for = models_for(arguments, load(arguments.model, arguments, "mts") if arguments.model else None)
    steering = {name: getattr(arguments, name) for name in ("since", "until", "focus", "keep", "drop")}
    stream = summarize_stream(timelines, model_for, on_bad_row=on_bad_row, **decoding, **steering)
    summaries = tqdm(stream, unit=" timelines", delay=3, disable=None)
    if arguments.headlines:
        model, tokenizer = load("abs-en", arguments)
        yield from formats.as_timeline(summaries, lambda texts: _headlines(model, tokenizer, texts))
    elif arguments.format == "html":
        from ..report.page import summary_page

        yield from summary_page(summaries)
    else:
        yield from getattr(formats, f"as_{arguments.format}")(summaries)


def _headlines(model: "ABSForConditionalGeneration", tokenizer: "MTSTokenizer", texts: list[str]) -> list[str]:
    from ..summarize.headlines.write import LONGEST_SENTENCE

    usable = [text if len(text) <= LONGEST_SENTENCE and language_of(text) == "en" else "" for text in texts]
    if not all(usable):
        warnings.warn("entries that are very long or not in English are left whole", stacklevel=2)
    return [headline or text for headline, text in zip(model.headlines(tokenizer, usable), texts, strict=True)]
