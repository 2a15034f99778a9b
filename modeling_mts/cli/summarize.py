"""`mts summarize`."""

import warnings
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import Any

from tqdm import tqdm

from ..errors import InputError
from ..report import formats
from ..text.words import language_of
from ..timeline.events import Timeline
from .files import BadRows, timelines_of, write_output


def run(arguments: Namespace) -> None:
    if arguments.headlines and arguments.format != "timeline":
        raise InputError("--headlines needs --format timeline")
    bad_rows = BadRows(arguments)
    decoding = decoding_options(arguments) | {"on_bad_row": bad_rows.handler}
    timelines = timelines_of(arguments, bad_rows.handler)
    decoding |= {name: getattr(arguments, name) for name in ("since", "until", "focus", "keep", "drop")}
    if first := next(timelines, None):  # before torch is imported, so that a bad file is refused at once
        write_output(_render(chain([first], timelines), decoding, arguments), arguments)
    bad_rows.fail_if_any()


def decoding_options(arguments: Namespace) -> dict[str, Any]:
    if arguments.free and (arguments.sentences or arguments.words or arguments.quote):
        raise InputError("--free cannot keep to --sentences or --words, or --quote")
    return {name: getattr(arguments, name) for name in ("free", "quote", "sentences", "words")}


def _render(timelines: Iterator[Timeline], decoding: dict[str, Any], arguments: Namespace) -> Iterator[str]:
    """A generator, so that a bad --output is refused before a model is loaded."""
    from ..hub.choosing import ShippedModels
    from ..summarize.stream import ModelFor, summarize_stream
    from .models import device_of, load, models_for

    if arguments.fast and not arguments.free and arguments.format != "html":  # the page draws the decoder's attention
        model_for: ModelFor = ShippedModels(device_of(arguments)).quoting
    else:
        model_for = models_for(arguments, load(arguments.model, arguments, "mts") if arguments.model else None)
    summaries = tqdm(summarize_stream(timelines, model_for, **decoding), unit=" timelines", delay=3, disable=None)
    if arguments.headlines:
        model, tokenizer = load("abs-en", arguments)
        yield from formats.as_timeline(summaries, lambda texts: _headlines(model, tokenizer, texts))
    elif arguments.format == "html":
        from ..report.page import summary_page

        yield from summary_page(summaries)
    else:
        yield from getattr(formats, f"as_{arguments.format}")(summaries)


def _headlines(model: Any, tokenizer: Any, texts: list[str]) -> list[str]:
    from ..summarize.headlines.write import LONGEST_SENTENCE

    usable = [text if len(text) <= LONGEST_SENTENCE and language_of(text) == "en" else "" for text in texts]
    if not all(usable):
        warnings.warn("entries that are very long or not in English are left whole", stacklevel=2)
    return [headline or text for headline, text in zip(model.headlines(tokenizer, usable), texts, strict=True)]
