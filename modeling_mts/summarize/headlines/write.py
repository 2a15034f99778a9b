"""Sentences to headlines: batching around the search, and turning its tokens into text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ...abs.configuration import PLAIN_ABS
from ...abs.lattice import Lattice, vocabulary_lattice
from ...abs.search import FILLED, BeamSearch, Finished, SearchOptions
from ...errors import InputError
from ...text.tidy import tidy
from ...text.words import content_words
from ..batching import map_in_batches
from .clipping import clipped
from .source_lattice import source_lattice

LONGEST_SENTENCE = 1000  # characters
BATCH_HYPOTHESES, BATCH_TOKENS = 256, 4096


class Headline(NamedTuple):
    text: str
    features: list[float]


@torch.inference_mode()
def write_headlines(
    model: Any, tokenizer: Any, sentences: Sequence[str], options: SearchOptions, keep: int = 1
) -> list[list[Headline]]:
    """Return the best `keep` for each sentence; none for a blank one, or if no word fits under `max_bytes`."""
    if any(len(sentence) > LONGEST_SENTENCE for sentence in sentences):
        raise InputError(f"a sentence has more than {LONGEST_SENTENCE:,} characters, which is the limit")
    spaced = (" ".join(text.split()) for text in sentences)
    texts = spaced if tokenizer.copy_slots else map(tidy, spaced)  # whole words were learned on their own spacing
    encoded = {i: tokenizer.encode_timeline(text) for i, text in enumerate(texts) if text}
    found = map_in_batches(
        lambda batch: _search(model, tokenizer, [encoded[i] for i in batch], options, keep),
        {i: len(one.ids) for i, one in encoded.items()},
        BATCH_HYPOTHESES // options.num_beams,
        BATCH_TOKENS,
    )
    headlines: list[list[Headline]] = [[] for _ in sentences]
    for i, finished in found.items():
        passage = encoded[i].events[0]
        headlines[i] = [Headline(_text(one, passage, tokenizer, options), one.features) for one in finished]
        if options.max_bytes and options.mode == "safe":
            whole = headlines[i][0].text if finished else ""
            cut = clipped(passage.text, options.max_bytes) if len(whole) < FILLED * options.max_bytes else ""
            if len(content_words(cut)) > len(content_words(whole)):
                headlines[i] = [Headline(_capitalized(cut), [0.0] * len(PLAIN_ABS))]
    return headlines


def _search(model: Any, tokenizer: Any, encoded: list[Any], options: SearchOptions, keep: int) -> list[list[Finished]]:
    rows = [torch.tensor(one.ids) for one in encoded]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)
    if options.mode == "abstractive":
        lattice = vocabulary_lattice(tokenizer, len(rows), bool(options.max_bytes))
    else:
        lattice = source_lattice(encoded, options.mode, bool(options.max_bytes), model.config.eos_token_id)
    lattice = Lattice._make(x if x is None else x.to(model.device) for x in lattice)
    return BeamSearch(model, model.encoder(ids.to(model.device)).source, lattice, options).run(keep)


def _text(finished: Finished, passage: Any, tokenizer: Any, options: SearchOptions) -> str:
    """Source words are taken from the source's own characters, so even one outside the vocabulary comes out whole."""
    if options.mode == "abstractive":
        text = tokenizer.decode(finished.tokens).replace("\ufffd", "")
    else:
        ends = [0, *(end for _, end in passage.offsets)]
        text = "".join(" " * (pick == 0) + passage.text[ends[pick] : ends[pick + 1]] for pick in finished.picks)
    return _capitalized(text)


def _capitalized(text: str) -> str:
    text = re.sub(r"^[\s,;:.]+|[\s,;:]+$|(?<![A-Z.])\.$", "", text)
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b(?![-./@])", text) else text
