"""A user's files, or a `datasets` corpus, as training records."""

import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from datasets import Dataset, Features, IterableDataset, Value, load_dataset
from datasets.exceptions import DatasetGenerationError

from ..errors import InputError
from ..timeline.objects import as_timelines
from ..timeline.options import ReadOptions
from ..timeline.pairs import read_pairs
from ..timeline.reader import read_timelines

TEXT = Value("string")
RECORD = {
    "mts": Features({"title": TEXT, "events": [{"date": TEXT, "text": TEXT}], "summary": TEXT, "label": TEXT}),
    "abs": Features({"text": TEXT, "summary": TEXT}),
}
MOST_HELD_OUT, HELD_OUT_OF_A_STREAM = 500, 100
HUB_PREFIX = "hf:"


def read_records(
    sources: Sequence[str],
    model_type: str,
    options: ReadOptions,
    splits: Sequence[str] = ("train",),
    config: str | None = None,
) -> Iterator[dict[str, Any]]:
    """A source is a file, a dataset's folder, or hf:org/name. Records without a summary are counted and left out."""
    kept = 0
    for source in sources:
        skipped = 0
        for record in _read_source(source, model_type, options, splits, config):
            if record["summary"] and record.get("text", True):
                kept += 1
                yield record
            else:
                skipped += 1
        if skipped and kept:
            warnings.warn(f"{source}: left out {skipped:,} records that have no summary", stacklevel=2)
    if not kept:
        raise InputError(f"{', '.join(sources)}: no record has a summary (see --summary-column and --group-by)")


def _read_source(
    source: str, model_type: str, options: ReadOptions, splits: Sequence[str], config: str | None
) -> Iterator[dict[str, Any]]:
    rows = (
        _dataset_rows(source, splits, config)
        if source.startswith(HUB_PREFIX) or Path(source).is_dir() or source.endswith(".parquet")
        else None
    )
    if model_type == "abs":
        yield from (
            read_pairs(source, options)
            if rows is None
            else ({name: row.get(name) for name in RECORD["abs"]} for row in rows)
        )
        return
    for timeline in read_timelines(source, **asdict(options)) if rows is None else as_timelines(rows, options):
        events = [{"date": event.date, "text": event.text} for event in timeline.events]
        label = json.dumps(timeline.label)
        yield {"title": timeline.title, "events": events, "summary": timeline.summary, "label": label}


def _dataset_rows(source: str, splits: Sequence[str], config: str | None) -> Iterator[dict[str, Any]]:
    try:
        if source.endswith(".parquet"):
            yield from load_dataset("parquet", data_files=source, split="train", streaming=True)
            return
        for split in splits:
            yield from load_dataset(source.removeprefix(HUB_PREFIX), config, split=split, streaming=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{source}: {error}") from error


def load_records(scratch: str | None, model_type: str, **reading: Any) -> Dataset | IterableDataset:
    """Return the records as a table on disk under `scratch`, or as a stream if that is None."""
    # A list would be sharded.
    reading = {name: tuple(one) if isinstance(one, list) else one for name, one in reading.items()}
    arguments = {"features": RECORD[model_type], "gen_kwargs": reading | {"model_type": model_type}}
    if scratch is None:
        return IterableDataset.from_generator(read_records, **arguments)
    try:
        return Dataset.from_generator(read_records, cache_dir=scratch, **arguments)
    except DatasetGenerationError as error:
        raise error.__cause__ or error from None


def hold_out(
    records: Dataset | IterableDataset, share: float, seed: int
) -> tuple[Dataset | IterableDataset, Dataset | None]:
    """Split off the validation records; of a stream, its first ones."""
    if not share:
        return records, None
    if isinstance(records, IterableDataset):
        if not list(records.skip(HELD_OUT_OF_A_STREAM).take(1)):
            raise InputError("this stream is too short to hold out validation records: leave out --stream")
        return records.skip(HELD_OUT_OF_A_STREAM), Dataset.from_list(list(records.take(HELD_OUT_OF_A_STREAM)))
    if len(records) < 2:
        raise InputError("training needs two records with summaries, one of them to validate on (see --group-by)")
    size = min(max(1, round(share * len(records))), MOST_HELD_OUT, len(records) - 1)
    parts = records.train_test_split(size, seed=seed)
    return parts["train"], parts["test"]
