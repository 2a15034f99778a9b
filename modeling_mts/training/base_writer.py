"""Training the writer of mts-en-base, on labelled sentences that add nothing to their events."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..mts.writer import Writer
from ..summarize.check.claims import Draft
from ..summarize.check.words import invents_a_name_or_figure, new_terms
from ..summarize.lessons import Lesson, training_pair
from .stages import in_bf16_if_fast, train_stage

BATCH_SIZE = 12
MOST_NEW_WORDS = 2
USUAL_TOKENS = 30  # of a sentence

Pair = tuple[str, str]


def writer_pairs(writer: Writer, lessons: Iterable[Lesson], random: np.random.Generator) -> list[Pair]:
    """Half of the prompts state the sentence's length."""
    drafts = [Draft(text, brief) for lesson in lessons for brief, text in lesson.briefs()]
    return [
        training_pair(draft.brief, draft.text, random.random() < 0.5, writer.can_spell)
        for draft in drafts
        if not invents_a_name_or_figure(draft) and len(new_terms(draft)) <= MOST_NEW_WORDS
    ]


def train_writer(writer: Writer, lessons: Sequence[Lesson], state_file: Path, rate: float, last_rate: float) -> None:
    """One pass over `lessons`."""
    random = np.random.default_rng(len(lessons))
    batches = _of_like_lengths(writer, writer_pairs(writer, lessons, random), random)

    def loss_of(batch: list[Pair]) -> Tensor:
        with in_bf16_if_fast():
            return writer(*zip(*batch, strict=True)).sum() / BATCH_SIZE / USUAL_TOKENS

    optimizer = torch.optim.AdamW(writer.parameters(), rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    train_stage(writer, batches, loss_of, optimizer, state_file, last_rate)


def _of_like_lengths(writer: Writer, pairs: list[Pair], random: np.random.Generator) -> list[list[Pair]]:
    """Batches in random order, each with little padding on either side."""
    prompts, texts = (
        [len(ids) for ids in writer.tokenizer(list(side))["input_ids"]] for side in zip(*pairs, strict=True)
    )
    by_text, band = np.argsort(texts, kind="stable"), BATCH_SIZE * 30
    order = [i for at in range(0, len(pairs), band) for i in sorted(by_text[at : at + band], key=prompts.__getitem__)]
    starts = random.permutation(range(0, len(order), BATCH_SIZE))
    return [[pairs[i] for i in order[start : start + BATCH_SIZE]] for start in starts]
