"""What each stage of the shipped timeline models is trained on."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from datasets import Dataset

from ..text.sentences import join_sentences
from ..text.words import HAN
from ..timeline.files import opened, text_lines
from .augmentation import vary

Record = dict[str, Any]

SHORTEST_BROAD, SHORTEST_FOCUSED = 10, {"en": 30, "zh": 18}  # words
BENCHMARK_REPEATS = 2
# With so few Chinese summaries the model overfits, so in the broad stage a page that has none lends its uncut lead.
LEARNS_FROM_LEADS = {"zh"}


def stage_records(
    train: Iterable[Record], extra: Iterable[Record], language: str, seed: int
) -> tuple[Dataset, Dataset]:
    """Return the broad stage's records and the focused stage's."""
    benchmark, summarized, leads, dice = with_summary(train, 1), [], [], random.Random(seed)
    for page in extra:
        if usable := with_summary([page], SHORTEST_BROAD):
            summarized += usable
        elif language in LEARNS_FROM_LEADS:
            leads += with_summary([page | {"summary": join_sentences(page.get("lead", []))}], SHORTEST_BROAD)
    long = with_summary(summarized, SHORTEST_FOCUSED[language])
    dated = [record for record in long if re.search(r"\d{4}", record["summary"])]
    broad, focused = (
        Dataset.from_list([vary(record, dice, language == "zh") for record in records])
        for records in (benchmark + summarized + leads, benchmark * BENCHMARK_REPEATS + dated)
    )
    return broad, focused


def with_summary(records: Iterable[Record], shortest: int) -> list[Record]:
    """Those whose summary has at least `shortest` words; two Chinese characters count as one."""
    return [
        {name: record[name] for name in ("title", "events", "summary")}
        for record in records
        if len(re.findall(rf"[{HAN}]{{1,2}}|[^\s{HAN}]+", record["summary"])) >= shortest
    ]


def read_split(folder: Path, split: str) -> Iterator[Record]:
    """Read SPLIT.parquet, as `mts dataset` writes it, or SPLIT.jsonl, compressed or not."""
    path = next(folder.glob(f"{split}.*"), folder / f"{split}.jsonl")
    if path.suffix == ".parquet":
        yield from Dataset.from_parquet(str(path))
    else:
        with opened(path) as stream:
            yield from map(json.loads, text_lines(stream))
