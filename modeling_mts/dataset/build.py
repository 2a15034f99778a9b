"""Building the dataset as Parquet with a card, and pushing it to the Hub."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow.compute
from datasets import Dataset, Features, Value
from datasets.exceptions import DatasetGenerationError
from huggingface_hub import HfApi
from jinja2 import Template
from pyarrow.parquet import ParquetWriter

from ..errors import InputError
from .rows import FEATURES, Shard, shards_of, wikipedia_rows
from .rule import SPLIT_BOUNDS, SPLITS

HERE = Path(__file__).parent
BATCH_ROWS = 200


def build_dataset(source: str | None, language: str, output: Path) -> dict[str, int]:
    """Write `output/LANGUAGE/SPLIT.parquet`, the card and the loader script. Returns the size of each split."""
    shards = shards_of(source, language)
    if not next(wikipedia_rows(shards, language), None):
        raise InputError(f"{source}: no page makes a timeline in the language {language!r} (see --language)")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            rows = Dataset.from_generator(
                _labelled_rows,
                Features(FEATURES | {"split": Value("string")}),
                cache_dir=scratch,
                gen_kwargs={"shards": shards, "language": language},
                num_proc=min(len(shards), os.cpu_count() or 1),
                writer_batch_size=BATCH_ROWS,
            )
        except DatasetGenerationError as error:
            raise InputError(
                str(error.__cause__ or f"{source}: a file is not Wikipedia text that we can read")
            ) from error
        sizes = _write_splits([part["filename"] for part in rows.cache_files], output / language)
    # Named after its repository, the script would hide the Parquet.
    shutil.copy(HERE / "wiki_timelines.py", output / "loader.py")
    built = {
        name: [split for split in SPLITS if (output / name / f"{split}.parquet").exists()] for name in SPLIT_BOUNDS
    }
    card = Template((HERE / "card.md.jinja").read_text(encoding="utf-8"), trim_blocks=True)
    (output / "README.md").write_text(
        card.render(built={name: one for name, one in built.items() if one}), encoding="utf-8"
    )
    return sizes


def _labelled_rows(shards: list[Shard], language: str) -> Iterator[dict[str, Any]]:
    for split, row in wikipedia_rows(shards, language):
        yield row | {"split": split}


def _write_splits(arrow_files: list[str], folder: Path) -> dict[str, int]:
    folder.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        (folder / f"{split}.parquet").unlink(missing_ok=True)
    sizes: Counter[str] = Counter()
    with ExitStack() as stack:
        writers = {}
        for batch in (batch for path in arrow_files for batch in pyarrow.ipc.open_stream(path)):
            for split in batch["split"].unique().to_pylist():
                part = batch.filter(pyarrow.compute.field("split") == split).drop_columns("split")
                if split not in writers:
                    writers[split] = stack.enter_context(
                        ParquetWriter(folder / f"{split}.parquet", FEATURES.arrow_schema)
                    )
                writers[split].write_batch(part)
                sizes[split] += len(part)
    return {split: sizes[split] for split in SPLITS}


def push_dataset(output: Path, repository: str, private: bool) -> str:
    api = HfApi()
    created = api.create_repo(repository, repo_type="dataset", private=private, exist_ok=True)
    files = ["README.md", "loader.py", *(f"{language}/*.parquet" for language in SPLIT_BOUNDS)]
    api.upload_folder(repo_id=created.repo_id, repo_type="dataset", folder_path=output, allow_patterns=files)
    return str(created)
