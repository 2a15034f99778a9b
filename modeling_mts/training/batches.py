"""Records to training examples, in an order that wastes little padding.

The order is fixed here and Trainer reads it sequentially. Trainer's own length sampler draws from the global random
generator, so a resumed run would see other batches than the run that it continues.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from datasets import Dataset, IterableDataset, concatenate_datasets
from transformers import DataCollatorForSeq2Seq

from mts_tokenization import MTSTokenizer
from mts_tokenization.tokenization_mts import IGNORED

from .settings import Settings

POOLED_BATCHES = 50  # how many batches are sorted by length together


def encode_record(record: dict[str, Any], tokenizer: MTSTokenizer) -> dict[str, Any]:
    """Encode a timeline (`events`, `title`, and its `label` as JSON) or a sentence (`text`) with its `summary`."""
    encoded = tokenizer(record if "events" in record else record["text"], text_target=record["summary"])
    return {"input_ids": encoded["input_ids"], "labels": encoded["labels"], "citations": record.get("label", "null")}


@dataclass
class CitingCollator(DataCollatorForSeq2Seq):
    """Trainer leaves `citations` in the examples only for a model that takes them."""

    def __call__(self, features: list[dict[str, Any]], return_tensors: str | None = None) -> dict[str, Any]:
        ids = [{name: value for name, value in one.items() if name != "citations"} for one in features]
        batch = dict(super().__call__(ids, return_tensors))
        if "citations" in features[0]:
            batch["citations"] = [json.loads(one["citations"]) for one in features]
        return batch


def texts_of(record: dict[str, Any]) -> Iterator[str]:
    yield from (event["text"] for event in record.get("events") or [record])
    yield from filter(None, [record.get("title"), record["summary"]])


def encode_all(records: Dataset, tokenizer: MTSTokenizer) -> Dataset:
    return records.map(
        encode_record, fn_kwargs={"tokenizer": tokenizer}, remove_columns=records.column_names, desc="Tokenizing"
    )


def in_whole_batches(examples: Dataset, batch_size: int) -> Dataset:
    """Fill the last batch with rows that have no label to score; several processes would fill it with repeats."""
    blank = {"input_ids": examples[0]["input_ids"], "labels": [IGNORED], "citations": "null"}
    blanks = [blank] * (-len(examples) % batch_size)
    return concatenate_datasets([examples, Dataset.from_list(blanks, examples.features)]) if blanks else examples


def grouped_by_length(lengths: Sequence[int], batch_size: int, random: np.random.Generator) -> list[int]:
    """Return positions such that each run of `batch_size` has similar lengths, and the runs come in random order."""
    order: list[int] = []
    for start in range(0, len(lengths), batch_size * POOLED_BATCHES):
        pool = start + np.argsort(lengths[start : start + batch_size * POOLED_BATCHES], kind="stable")
        whole = len(pool) - len(pool) % batch_size
        order += [*random.permutation(pool[:whole].reshape(-1, batch_size)).flatten().tolist(), *pool[whole:].tolist()]
    return order


def in_training_order(records: Dataset, tokenizer: MTSTokenizer, settings: Settings, batch_size: int) -> Dataset:
    """Return all epochs, one after the other."""
    examples, random = encode_all(records, tokenizer), np.random.default_rng(settings.seed)
    lengths = np.array([len(ids) for part in examples.iter(1000) for ids in part["input_ids"]])
    order = np.concatenate([random.permutation(len(examples)) for _ in range(math.ceil(settings.epochs))])
    order = order[: math.ceil(settings.epochs * len(examples))]
    return examples.select(order[grouped_by_length(lengths[order].tolist(), batch_size, random)])


def stream_in_training_order(
    records: IterableDataset, tokenizer: MTSTokenizer, settings: Settings, batch_size: int
) -> IterableDataset:
    """Return the stream, again and again, holding only one pool of it in memory."""

    def examples() -> Iterator[dict[str, Any]]:
        random = np.random.default_rng(settings.seed)
        while True:
            for columns in records.iter(batch_size * POOLED_BATCHES):
                rows = (dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True))
                pool = [encode_record(row, tokenizer) for row in rows]
                yield from (pool[i] for i in grouped_by_length([len(x["input_ids"]) for x in pool], batch_size, random))

    return IterableDataset.from_generator(examples)
