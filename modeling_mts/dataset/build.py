"""Building the dataset as Parquet with a card, and pushing it to the Hub."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pyarrow.compute
from datasets import Dataset, Features, Value
from datasets.exceptions import DatasetGenerationError
from huggingface_hub import HfApi
from jinja2 import Template
from pyarrow.parquet import ParquetWriter

from ..errors import InputError
from ..staging import staged_folder
from .rows import FEATURES, Shard, shards_of, wikipedia_rows
from .rule import SPLIT_BOUNDS, SPLITS

HERE = Path(__file__).parent
BATCH_ROWS = 200


def build_dataset(source: str | None, language: str, output: Path) -> dict[str, int]:
    """Write `output/LANGUAGE/SPLIT.parquet`, the card and the loader script. Returns the size of each split."""
    shards = shards_of(source, language)
    if not next(wikipedia_rows(shards, language), None):
        raise InputError(f"{source}: no page makes a timeline in the language {language!r} (see --language)")
    with staged_folder(output) as stage, tempfile.TemporaryDirectory() as scratch:
        sizes = _write_splits(_arrow_files(shards, language, source, scratch), stage / language)
        # Named after its repository, the script would hide the Parquet.
        shutil.copy(HERE / "wiki_timelines.py", stage / "loader.py")
        folders = {name: (stage if name == language else output) / name for name in SPLIT_BOUNDS}
        built = {name: [one for one in SPLITS if (at / f"{one}.parquet").exists()] for name, at in folders.items()}
        card = Template((HERE / "card.md.jinja").read_text(encoding="utf-8"), trim_blocks=True)
        text = card.render(built={name: splits for name, splits in built.items() if splits})
        (stage / "README.md").write_text(text, encoding="utf-8")
    return sizes


def _arrow_files(shards: list[Shard], language: str, source: str | None, scratch: str) -> list[str]:
    """The table itself is let go, since Windows cannot remove a file that is mapped."""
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
        raise InputError(str(error.__cause__ or f"{source}: a file is not Wikipedia text that we can read")) from error
    return [part["filename"] for part in rows.cache_files]


def _labelled_rows(shards: list[Shard], language: str) -> Iterator[dict[str, object]]:
    for split, row in wikipedia_rows(shards, language):
        yield {**row, "split": split}


def _write_splits(arrow_files: list[str], folder: Path) -> dict[str, int]:
    folder.mkdir()
    schema = FEATURES.arrow_schema.remove_metadata()  # which names a type that datasets 3 does not know
    sizes: Counter[str] = Counter()
    with ExitStack() as stack:
        writers = {}
        files = (stack.enter_context(pyarrow.OSFile(path)) for path in arrow_files)
        for batch in (batch for file in files for batch in pyarrow.ipc.open_stream(file)):
            for split in batch["split"].unique().to_pylist():
                part = batch.filter(pyarrow.compute.field("split") == split).drop_columns("split")
                if split not in writers:
                    writers[split] = stack.enter_context(ParquetWriter(folder / f"{split}.parquet", schema))
                writers[split].write_batch(part)
                sizes[split] += len(part)
    return {split: sizes[split] for split in SPLITS}


def push_dataset(output: Path, repository: str, private: bool) -> str:
    api = HfApi()
    created = api.create_repo(repository, repo_type="dataset", private=private, exist_ok=True)
    files = ["README.md", "loader.py", *(f"{language}/*.parquet" for language in SPLIT_BOUNDS)]
    api.upload_folder(repo_id=created.repo_id, repo_type="dataset", folder_path=output, allow_patterns=files)
    return str(created)
