"""Sentences to headlines: batching around the search, and turning its tokens into text."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from transformers import PreTrainedTokenizerBase

from ...abs.configuration import PLAIN_ABS
from ...abs.lattice import Lattice, vocabulary_lattice
from ...abs.modeling import ABSForConditionalGeneration
from ...abs.search import BeamSearch, Finished, SearchOptions
from ...errors import InputError
from ...text.tidy import tidy
from ...text.words import content_words
from ..batching import map_in_batches
from .filling import filled
from .source_lattice import EncodedSentence, source_lattice
from .worth import UNFITTED

LONGEST_SENTENCE = 1000  # characters
BATCH_HYPOTHESES, BATCH_TOKENS = 256, 4096


class Headline(NamedTuple):
    text: str
    features: list[float]


@torch.inference_mode()
def write_headlines(
    model: ABSForConditionalGeneration,
    tokenizer: PreTrainedTokenizerBase,
    sentences: Sequence[str],
    options: SearchOptions,
    keep: int = 1,
) -> list[list[Headline]]:
    """Return the best `keep` for each sentence; none for a blank one, or if no word fits under `max_bytes`."""
    if any(len(sentence) > LONGEST_SENTENCE for sentence in sentences):
        raise InputError(f"a sentence has more than {LONGEST_SENTENCE:,} characters, which is the limit")
    spaced = (" ".join(text.split()) for text in sentences)
    texts = spaced if tokenizer.copy_slots else map(tidy, spaced)  # whole words were learned on their own spacing
    encoded = {i: _encoded(tokenizer, text) for i, text in enumerate(texts) if text}
    if options.fills_safely and (weights := model.config.keep_weights):
        return [_filled(encoded[i].text, options, weights) if i in encoded else [] for i in range(len(sentences))]
    found = map_in_batches(
        lambda batch: _search(model, tokenizer, [encoded[i] for i in batch], options, keep),
        {i: len(one.ids) for i, one in encoded.items()},
        BATCH_HYPOTHESES // options.num_beams,
        BATCH_TOKENS,
    )
    headlines: list[list[Headline]] = [[] for _ in sentences]
    for i, finished in found.items():
        headlines[i] = [Headline(_text(one, encoded[i], tokenizer, options), one.features) for one in finished]
        whole = headlines[i][0].text if finished else ""
        if options.fills_safely and len(whole) < options.length_range[0]:
            cut = _filled(encoded[i].text, options, UNFITTED)
            if cut and len(content_words(cut[0].text)) > len(content_words(whole)):
                headlines[i] = cut
    return headlines


def _encoded(tokenizer: PreTrainedTokenizerBase, text: str) -> EncodedSentence:
    timeline = tokenizer.encode_timeline(text)
    return EncodedSentence(timeline.ids, timeline.events[0].text, timeline.events[0].offsets)


def _filled(sentence: str, options: SearchOptions, weights: Mapping[str, float]) -> list[Headline]:
    text = _capitalized(filled(sentence, options.max_bytes or 0, weights))
    return [Headline(text, [0.0] * len(PLAIN_ABS))] if text else []


def _search(
    model: ABSForConditionalGeneration,
    tokenizer: PreTrainedTokenizerBase,
    encoded: list[EncodedSentence],
    options: SearchOptions,
    keep: int,
) -> list[list[Finished]]:
    rows = [torch.tensor(one.ids) for one in encoded]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)
    if options.mode == "abstractive":
        lattice = vocabulary_lattice(tokenizer, len(rows), bool(options.max_bytes))
    else:
        lattice = source_lattice(encoded, options.mode, bool(options.max_bytes), model.config.eos_token_id)
    lattice = Lattice._make(x if x is None else x.to(model.device) for x in lattice)
    return BeamSearch(model, model.encoder(ids.to(model.device)).source, lattice, options).run(keep)


def _text(
    finished: Finished, sentence: EncodedSentence, tokenizer: PreTrainedTokenizerBase, options: SearchOptions
) -> str:
    """Source words are taken from the source's own characters, so even one outside the vocabulary comes out whole."""
    if options.mode == "abstractive":
        text = tokenizer.decode(finished.tokens).replace("\ufffd", "")
    else:
        ends = [0, *(end for _, end in sentence.offsets)]
        text = "".join(" " * (pick == 0) + sentence.text[ends[pick] : ends[pick + 1]] for pick in finished.picks)
    return _capitalized(text)


def _capitalized(text: str) -> str:
    text = re.sub(r"^[\s,;:.]+|[\s,;:]+$|(?<![A-Z.])\.$", "", text)
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b(?![-./@])", text) else text
