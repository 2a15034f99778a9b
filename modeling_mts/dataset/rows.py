"""The rows of the dataset, in shards that `datasets` can spread over processes."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice

from datasets import Features, Value
from huggingface_hub import HfFileSystem

from ..timeline.reader import read_timelines
from .articles import files_under, read_articles
from .rule import DatedText, Row, to_timeline

FEATURES = Features(
    {
        "id": Value("string"),
        "title": Value("string"),
        "events": [{"date": Value("string"), "text": Value("string")}],
        "summary": Value("string"),
        "lead": [Value("string")],
    }
)
WIKIPEDIA = "datasets/wikimedia/wikipedia/20231101.{language}/*.parquet"
Shard = tuple[str, int, int]  # a file, and which of every n articles to take


def shards_of(source: str | None, language: str) -> list[Shard]:
    """With fewer files than cores, several shards take turns through each file."""
    if source:
        files = files_under(source)
    else:
        files = [f"hf://{path}" for path in sorted(HfFileSystem().glob(WIKIPEDIA.format(language=language)))]
    turns = -(-(os.cpu_count() or 1) // max(len(files), 1))
    return [(path, turn, turns) for turn in range(turns) for path in files]


def wikipedia_rows(shards: Sequence[Shard], language: str) -> Iterator[tuple[str, Row]]:
    for path, turn, turns in shards:
        yield from filter(
            None, (to_timeline(page, language) for page in islice(read_articles(path), turn, None, turns))
        )


def corpus_rows(path: str) -> Iterator[Row]:
    """Read a file of the paper's own corpus."""
    for number, timeline in enumerate(read_timelines(path)):
        events = [DatedText(date=one.date, text=one.text) for one in sorted(timeline.events, key=lambda one: one.row)]
        yield {
            "id": str(timeline.id or number),
            "title": timeline.title,
            "events": events,
            "summary": timeline.summary,
            "lead": [],
        }
