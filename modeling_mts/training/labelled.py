"""Labelled timelines (data/labelled/README.md gives the form) as lessons, and verdicts on draft sentences."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..summarize.brief import Brief
from ..summarize.excerpts import Excerpt, excerpts_of
from ..summarize.lessons import Lesson, Verdict, references_of
from ..summarize.summary import dates_in_words

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def labelled_rows(own: Path, more: Path, language: str) -> tuple[list[Row], list[Row]]:
    """The everyday timelines and those from Wikipedia. Both folders have one for each language."""
    everyday = [more / language / "train-everyday.jsonl", *sorted(own.glob(f"{language}/*.jsonl"))]
    return [row for path in everyday for row in read_rows(path)], read_rows(more / language / "train-wikipedia.jsonl")


def lesson_of(row: Row, apart: bool = False) -> Lesson:
    events = dates_in_words([(one["date"], one["text"]) for one in row["events"]])
    return Lesson(row["title"] or "", excerpts_of(events, apart), *references_of("", row))


def read_verdicts(path: Path) -> Iterator[Verdict]:
    for row in read_rows(path):
        events = [Excerpt(i, i, 0, one["date"], one["text"]) for i, one in enumerate(row["events"])]
        brief = Brief(row["title"], [row["before"]] if row["before"] else [], events, [])
        yield Verdict(row["text"], brief, row["verdict"] == "true")
