"""`mts headline`."""

import warnings
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from typing import TypedDict

from mts_tokenization import MTSTokenizer

from ..abs.configuration import PLAIN_ABS
from ..abs.modeling import ABSForConditionalGeneration
from ..errors import InputError
from ..report.attention import headline_map
from ..report.page import heat_map_page
from ..summarize.headlines.write import LONGEST_SENTENCE
from ..text.words import language_of
from ..timeline.pairs import read_lines
from .files import read_options, write_output
from .models import load

POOLED_LINES = 2048


class SearchFlags(TypedDict):
    mode: str
    num_beams: int
    words: int | None
    max_bytes: int | None


def run(arguments: Namespace) -> None:
    model, tokenizer = load(arguments.model, arguments, "abs")
    if arguments.format == "html" and model.config.encoder_kind != "attention":
        raise InputError(f"{arguments.model} has no attention to draw")
    pairs = _with_headlines(model, tokenizer, arguments)
    if arguments.format == "html":
        write_output([heat_map_page(headline_map(model, tokenizer, *pair) for pair in pairs if pair[1])], arguments)
    else:
        write_output((headline + "\n" for _, headline in pairs), arguments)


def search_options(arguments: Namespace) -> SearchFlags:
    return {
        "mode": arguments.mode,
        "num_beams": arguments.beams,
        "words": arguments.words,
        "max_bytes": arguments.max_bytes,
    }


def _with_headlines(
    model: ABSForConditionalGeneration, tokenizer: MTSTokenizer, arguments: Namespace
) -> Iterator[tuple[str, str]]:
    options = search_options(arguments) | {"weights": PLAIN_ABS if arguments.plain else None}
    lines = enumerate(read_lines(arguments.file, read_options(arguments)), 1)
    while pool := dict(islice(lines, POOLED_LINES)):
        if long := next((row for row, line in pool.items() if len(line) > LONGEST_SENTENCE), None):
            raise InputError(
                f"{arguments.file}: row {long}: more than {LONGEST_SENTENCE:,} characters; give one sentence a line"
            )
        if arguments.model == "abs-en" and language_of(" ".join(pool.values())) != "en":
            warnings.warn("abs-en knows only English; check these headlines", stacklevel=2)
        for (row, line), headline in zip(
            pool.items(), model.headlines(tokenizer, list(pool.values()), **options), strict=True
        ):
            if line and not headline:
                warnings.warn(f"row {row}: no headline fits", stacklevel=2)
            yield line, headline
